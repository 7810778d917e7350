package org.lexstream.distributional.weighting;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.ranking.InMemoryLexicon;
import org.lexstream.ranking.Preset;
import org.lexstream.text.Word;

class RealWordFilterTest {
    private final List<String> sentences = new ArrayList<>(TestSentences.generateSentences(1, 2_000));

    private void addSentences(int count, String sentence) {
        for (int index = 0; index < count; index++) {
            sentences.add("a%1$d/NUM b%1$d/NUM %2$s c%1$d/NUM".formatted(index, sentence));
        }
    }

    private List<String> findEntries() {
        return new InMemoryLexicon(InMemoryLexicon.createConfig(Preset.DEFAULT, "en", 5))
                .addSentences(sentences).buildProfiles().keySet().stream()
                        .map(Word::toString)
                        .toList();
    }

    @Test
    void partOfLongerNameNeedsOccurrencesOfItsOwn() {
        addSentences(20, "Mayor/PROPN Eric/PROPN Garcetti/PROPN");
        addSentences(10, "Garcetti/PROPN");
        addSentences(20, "Center/PROPN for/ADP Responsive/PROPN Politics/PROPN");
        assertThat(findEntries())
                .filteredOn(word -> word.endsWith("PROPN"))
                .containsExactlyInAnyOrder(
                        "eric garcetti|PROPN", "garcetti|PROPN", "center for responsive politics|PROPN");
    }

    @Test
    void coordinationOfFrequentNamesIsRejected() {
        addSentences(10, "House/PROPN and/CCONJ Senate/PROPN");
        addSentences(60, "House/PROPN ,/PUNCT Senate/PROPN");
        assertThat(findEntries()).contains("senate|PROPN").doesNotContain("house and senate|PROPN");
    }

    @Test
    void malformedNamesAreRejected() {
        addSentences(20, "Rand/PROPN Paul/PROPN");
        addSentences(20, "Navy/PROPN Capt/PROPN");
        addSentences(20, "then-Speaker/PROPN");
        addSentences(20, "then/ADV");
        addSentences(20, "Tom/PROPN CottonSenate/PROPN GOP/PROPN");
        addSentences(20, "Oversight/X and/CCONJ Reform/PROPN Committee/PROPN");
        addSentences(20, "n't/PROPN");
        addSentences(10, "Officials/PROPN");
        addSentences(200, "official/NOUN");
        assertThat(findEntries()).filteredOn(word -> word.endsWith("PROPN")).containsExactly("rand paul|PROPN");
    }

    @Test
    void namesWithExtraWordsAreRejected() {
        addSentences(60, "Ada/PROPN Marsh/PROPN");
        addSentences(12, "President-elect/PROPN Ada/PROPN Marsh/PROPN");
        addSentences(12, "Ada/PROPN Marsh/PROPN Foundation/PROPN");
        addSentences(12, "Ivo/PROPN Brandt/PROPN Ivo/PROPN");
        addSentences(30, "foundation/NOUN");

        assertThat(findEntries())
                .filteredOn(word -> word.endsWith("PROPN"))
                .containsExactlyInAnyOrder("ada marsh|PROPN", "ada marsh foundation|PROPN");
    }

    @Test
    void phraseFragmentsAreRejectedAsNames() {
        addSentences(20, "National/PROPN League/PROPN of/ADP rural/ADJ");
        addSentences(20, "Council/X on/ADP Loud/PROPN Music/PROPN");
        addSentences(20, "Ada/PROPN Marsh/PROPN of/ADP rural/ADJ");
        addSentences(10, "league/NOUN ,/PUNCT loud/ADJ");

        assertThat(findEntries()).filteredOn(word -> word.endsWith("PROPN")).containsExactly("ada marsh|PROPN");
    }

    @Test
    void boundWordsAndFalseLemmasAreRejected() {
        addSentences(10, "bona/NOUN fide/NOUN");
        addSentences(10, "slugfest=slugf/NOUN");
        addSentences(6, "nonvoters=nonvoter/NOUN");
        addSentences(10, "quieter/NOUN");
        addSentences(20, "quiet/ADJ");
        addSentences(10, "you're/NOUN");
        addSentences(10, "viral/ADJ tweetstorm/NOUN");

        assertThat(findEntries())
                .contains("nonvoter|NOUN", "tweetstorm|NOUN")
                .doesNotContain("bona|NOUN", "fide|NOUN", "slugf|NOUN", "quieter|NOUN", "you're|NOUN");
    }

    @Test
    void listedTermNeedsNoCohesion() {
        addSentences(5, "Labor/PROPN Party/PROPN");
        addSentences(5, "labor/NOUN union/NOUN");
        addSentences(5, "union/NOUN party/NOUN");
        addSentences(300, "labor/NOUN ,/PUNCT party/NOUN ,/PUNCT union/NOUN");
        assertThat(findEntries())
                .contains("labor party|PROPN", "labor union|NOUN")
                .doesNotContain("union party|NOUN");
    }

    @Test
    void fragmentOfNounPhraseIsRejected() {
        addSentences(20, "real/ADJ estate/NOUN magnate/NOUN");
        addSentences(20, "real/ADJ estate/NOUN");
        assertThat(findEntries()).contains("real estate|NOUN").doesNotContain("estate magnate|NOUN");
    }

    @Test
    void taggingErrorsAreRejected() {
        addSentences(10, "Sanders=sander/NOUN");
        addSentences(20, "Sanders/PROPN won=win/VERB");
        addSentences(200, "Biden/PROPN");
        addSentences(10, "citizenship/VERB");
        addSentences(100, "citizenship/NOUN");
        addSentences(10, "texted=texte/VERB");
        addSentences(10, "text/VERB");
        addSentences(200, "text/NOUN");
        assertThat(findEntries())
                .contains("sanders|PROPN", "text|VERB")
                .doesNotContain("sander|NOUN", "citizenship|VERB", "texte|VERB");
    }
}
