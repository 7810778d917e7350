package org.lexstream.lexicon;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.config.Settings;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.query.Example;
import org.lexstream.lexicon.query.PairExplainer;
import org.lexstream.lexicon.query.TrendReport;
import org.lexstream.lexicon.query.TrendReporter;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.DatedCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Tests the queries that need profiles and stored sentences, on a lexicon that the topology has built. */
class LexiconReaderTest {
    private static final LocalDate FIRST_ATTESTATION = LocalDate.of(2020, 12, 20);

    @TempDir
    static Path tempDirectory;

    private static TopologyTestHarness harness;
    private static LexiconReader reader;

    @BeforeAll
    static void ingestCorpus() {
        harness = new TopologyTestHarness(tempDirectory, "language=fr", "reservoir=8");
        DatedCorpus.createDocuments().forEach((id, document) -> harness.send(Topic.SENTENCES, id, document));
        harness.runRefresh();
        reader = LexiconReader.forCommand(harness.getLexicon().getReplica(), new Settings(Map.of()), tempDirectory);
    }

    @AfterAll
    static void closeHarness() {
        harness.close();
    }

    private static TrendReport createReport(LocalDate from, LocalDate to) {
        return reader.getTrends().createReport(new TrendReporter.Query(from, to, null, null, true, false, 10));
    }

    @Test
    void examplesContainTheWordAndAreOrderedNewestFirst() {
        List<Example> examples = reader.getExamples().findExamples(new Word("nounaa", WordClass.NOUN), 3);

        assertThat(examples).hasSize(3).allSatisfy(example -> {
            assertThat(example.text()).contains("nounaa");
            assertThat(example.document()).isEqualTo("doc-" + example.date());
        });
        assertThat(examples).extracting(Example::date).isSortedAccordingTo(Comparator.reverseOrder());
    }

    @Test
    void channelCosinesAreSymmetricAndOneForIdenticalWords() {
        PairExplainer explainer = reader.getPairExplainer();
        List<PairExplainer.ChannelEvidence> forward =
                explainer.explain("nounaa", "nounab", null).channels();
        List<PairExplainer.ChannelEvidence> backward =
                explainer.explain("nounab", "nounaa", null).channels();

        assertThat(forward).isNotEmpty().zipSatisfy(backward, (evidence, reversed) -> {
            assertThat(evidence.cosine()).isBetween(0.01, 0.99).isCloseTo(reversed.cosine(), within(1e-9));
        });
        assertThat(explainer.explain("nounaa", "nounaas", null).channels())
                .isNotEmpty()
                .allSatisfy(evidence -> assertThat(evidence.cosine()).isCloseTo(1, within(1e-9)));
    }

    @Test
    void wordsOfDifferentClassesCannotBeExplained() {
        assertThatThrownBy(() -> reader.getPairExplainer().explain("nounaa", "verbaa", null))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no entries in the same word class");
    }

    @Test
    void trendReportCitesFirstAttestationOfNewWord() {
        assertThat(createReport(null, null).newWords()).singleElement().satisfies(word -> {
            assertThat(word.lemma()).isEqualTo("coinage");
            assertThat(word.first().date()).isEqualTo(FIRST_ATTESTATION.toString());
            assertThat(word.first().text()).contains("coinage");
        });
    }

    @Test
    void emptyTrendReportGivesReason() {
        assertThat(createReport(LocalDate.of(2010, 1, 1), LocalDate.of(2010, 2, 1))
                        .reason())
                .isEqualTo("no document is dated in this period");
        assertThat(createReport(LocalDate.of(2010, 1, 1), FIRST_ATTESTATION).reason())
                .contains("no baseline");
    }
}
