package org.lexstream.evaluation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.StringReader;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.lexstream.text.WordClass;

class ThesaurusScoresTest {
    private static final Set<String> WORDS = Set.of("a", "b", "c", "d", "e", "f");

    private static WordListFile createFile(String text) {
        return new WordListFile("file", () -> new StringReader(text));
    }

    @Test
    void measuresFollowTheirDefinitions() {
        GoldStandard goldStandard = GoldStandard.fromFile(createFile("a,b,c,d,unknown\nf,a\ne,unknown"), WORDS);
        Thesaurus thesaurus = new Thesaurus("t", Map.of("a", List.of("unknown", "b", "e", "f", "c")));
        ThesaurusScores scores = ThesaurusScores.of(thesaurus, goldStandard, WORDS);
        // "a" has hits at ranks 1 and 4 of three expected; "f" has no list; "e" is not judged.
        assertThat(scores.getEntries()).containsExactly("a", "f");
        assertThat(scores.computeValues(RankingMeasure.P1)).containsExactly(1, 0);
        assertThat(scores.computeValues(RankingMeasure.P5)).containsExactly(0.4, 0);
        assertThat(scores.computeValues(RankingMeasure.R_PRECISION)).containsExactly(1 / 3.0, 0);
        assertThat(scores.computeMean(RankingMeasure.AVERAGE_PRECISION)).isCloseTo(25, within(1e-9));
        assertThat(scores.computeRecall()).isCloseTo(50, within(1e-9));
    }

    @Test
    void goldStandardIsIndependentOfFileFormatting() {
        GoldStandard expected = GoldStandard.fromFile(createFile("a\tb\tc\n"), WORDS);
        assertThat(GoldStandard.fromFile(createFile("\uFEFF\"A\"; b \r\n\r\na,C,\r\n"), WORDS))
                .isEqualTo(expected);
    }

    @Test
    void mobyCapitalizationSeparatesProperNouns() {
        WordListFile moby = createFile("a,b,C\n");
        assertThat(GoldStandard.fromMoby(moby, WordClass.NOUN, WORDS).related().get("a"))
                .containsExactly("b");
        assertThat(GoldStandard.fromMoby(moby, WordClass.PROPN, WORDS).related().get("a"))
                .containsOnly("b", "c");
    }

    @Test
    void wordNetIncludesAllSensesAndOptionallyTerms() {
        Set<String> words = Set.of("car", "automobile", "railcar", "cable car", "banana");
        assertThat(GoldStandard.fromWordNet(WordClass.NOUN, words, false)
                        .related()
                        .get("car"))
                .containsOnly("automobile", "railcar");
        assertThat(GoldStandard.fromWordNet(WordClass.NOUN, words, true).related())
                .containsEntry("cable car", Set.of("car"))
                .doesNotContainKey("banana");
    }

    @Test
    void wilcoxonAgreesWithSciPyOnTiesAndZeros() {
        double[] after = {0.6, 0.2, 0, 0.4, -0.2, 0.6, 0, 0.2, -0.4, 0.8, 0.2, 0.4};
        double[] before = new double[after.length];
        before[0] = 0.4;
        assertThat(WilcoxonSignedRank.computePValue(before, after)).isCloseTo(0.0699504637544939, within(1e-9));
        assertThat(WilcoxonSignedRank.computePValue(after, after)).isEqualTo(1);
    }
}
