package org.lexstream.lemmas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class DisplayFormsTest {
    @Test
    void nameHasItsMostFrequentCasing() {
        Map<String, Long> forms = Map.of("White House", 90L, "WHITE HOUSE", 20L, "white house", 15L);
        assertThat(DisplayForms.selectCasing(new Word("white house", WordClass.PROPN), forms))
                .isEqualTo("White House");
    }

    @Test
    void inflectedFormAttestsTheCasing() {
        assertThat(DisplayForms.selectCasing(new Word("ceo", WordClass.NOUN), Map.of("CEOs", 9L)))
                .isEqualTo("CEO");
    }

    @Test
    void commonWordThatOftenStartsSentencesStaysInLowerCase() {
        Map<String, Long> forms = Map.of("Critics", 60L, "critics", 30L, "critic", 10L);
        assertThat(DisplayForms.selectCasing(new Word("critic", WordClass.NOUN), forms))
                .isEqualTo("critic");
    }
}
