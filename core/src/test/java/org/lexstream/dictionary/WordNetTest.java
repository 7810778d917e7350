package org.lexstream.dictionary;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.lexstream.text.WordClass;

class WordNetTest {
    @Test
    void readsMembersLinksDefinitionsAndExamples() {
        List<Synset> adjectives = WordNet.readSynsets(WordClass.ADJ);
        Synset abaxial = adjectives.get(2);

        assertThat(adjectives).hasSize(18_156);
        assertThat(abaxial.members()).containsExactly("abaxial", "dorsal");
        assertThat(abaxial.pointers()).contains(new Synset.Pointer("!", WordClass.ADJ, 2527, 1, 1));
        assertThat(abaxial.extractDefinition()).isEqualTo("facing away from the axis of an organ or organism");
        assertThat(abaxial.extractExamples()).singleElement().asString().startsWith("the abaxial surface");
        assertThat(adjectives).flatMap(Synset::members).contains("galore").doesNotContain("galore(ip)");
    }

    @Test
    void listsIrregularFormsAndSenseCounts() {
        assertThat(WordNet.readExceptions(WordClass.NOUN)).containsEntry("geese", List.of("goose"));
        assertThat(WordNet.readSenseIndex())
                .contains(new WordNet.SenseIndexEntry("hot", WordClass.ADJ, 1_247_240, 1, 50));
    }
}
