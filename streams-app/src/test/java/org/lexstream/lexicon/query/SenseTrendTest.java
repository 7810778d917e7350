package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Document;
import org.lexstream.concordance.TimeInterval;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.WordClass;
import org.lexstream.trends.ShiftKind;

/** One lexicon in which {@code planted} takes on a second topic in the period, and {@code shared} always had both. */
class SenseTrendTest {
    private static final LocalDate START = LocalDate.of(2019, 1, 1);
    private static final int PAST_DOCUMENTS = 90;
    private static final int PERIOD_DOCUMENTS = 30;
    private static final LocalDate PERIOD_START = START.plusDays(3 * PAST_DOCUMENTS);

    private static TopologyTestHarness harness;
    private static LexiconReader reader;

    @BeforeAll
    static void ingestDocuments(@TempDir Path directory) {
        harness = new TopologyTestHarness(directory, "language=fr");
        SyntheticCorpus corpus = new SyntheticCorpus(3);
        for (int index = 0; index < PAST_DOCUMENTS + PERIOD_DOCUMENTS; index++) {
            boolean isInPeriod = index >= PAST_DOCUMENTS;
            List<SyntheticCorpus.GeneratedSentence> sentences = new ArrayList<>(corpus.generateSentences(15));
            sentences.addAll(corpus.generateSentencesWith("planted", isInPeriod && index % 4 > 0 ? 3 : 0, 3));
            sentences.addAll(corpus.generateSentencesWith(
                    "shared", isInPeriod || index % 12 == 0 ? 4 : 1, isInPeriod || index % 3 == 0 ? 4 : 0));
            Document document = SyntheticCorpus.createDocument(sentences);
            document.setDate(START.plusDays(3L * index));
            harness.send(Topic.SENTENCES, "doc" + index, document);
        }
        harness.runRefresh();
        reader = LexiconReader.forInstance(harness.getViews());
    }

    @AfterAll
    static void closeHarness() {
        harness.close();
    }

    private static List<TrendReport.Shift> findShifts(WordClass pos, ShiftKind kind) {
        return reader.getTrends()
                .createReport(new TrendReporter.Query(PERIOD_START, null, pos, kind, false, false, 10))
                .shifts();
    }

    @Test
    void plantedSenseIsNewAndAKnownOneIsNot() {
        assertThat(findShifts(null, ShiftKind.SENSE_SHARE))
                .extracting(TrendReport.Shift::lemma)
                .contains("shared");
        assertThat(findShifts(WordClass.VERB, null)).allMatch(shift -> shift.pos() == WordClass.VERB);
        assertThat(findShifts(WordClass.NOUN, ShiftKind.NEW_SENSE))
                .singleElement()
                .satisfies(shift -> {
                    assertThat(shift.lemma()).isEqualTo("planted");
                    assertThat(shift.after().getFirst().formatMarkedText()).contains("[planted");
                    assertThat(shift.senses())
                            .filteredOn(TrendReport.SenseShare::isNew)
                            .singleElement()
                            .satisfies(sense -> {
                                assertThat(sense.periodShare()).isBetween(0.6, 0.9);
                                assertThat(sense.shares()).hasSameSizeAs(shift.rates());
                            });
                });
    }

    @Test
    void frequencyShowsTheShareOfEachSenseInEachStep() {
        ConcordanceFinder.Search search = new ConcordanceFinder.Search("shared", null, RecordFilter.ALL);

        List<ConcordanceFinder.SenseSeries> senses = reader.getConcordance()
                .computeFrequency(search, TimeInterval.MONTH, true)
                .senses();

        assertThat(senses).hasSize(2).anySatisfy(sense -> {
            assertThat(sense.shares()).hasSize(12);
            assertThat(sense.shares().getFirst()).isBetween(0.1, 0.5);
            assertThat(sense.shares().getLast()).isGreaterThan(0.8);
        });
    }
}
