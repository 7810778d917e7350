package org.lexstream.topology;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Document;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.DatedCorpus;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

class RetentionTest {
    private final Map<String, Document> documents = DatedCorpus.createDocuments();

    @TempDir
    Path tempDirectory;

    private TopologyTestHarness createHarness(String name, String retention) {
        return new TopologyTestHarness(
                tempDirectory.resolve(name), "language=fr", "reservoir=8", "retention=" + retention);
    }

    private void sendDocuments(TopologyTestHarness harness, Predicate<LocalDate> dateFilter) {
        documents.forEach((id, document) -> {
            if (dateFilter.test(document.getDate())) {
                harness.send(Topic.SENTENCES, id, document);
            }
        });
        harness.runRefresh();
    }

    @Test
    void oneYearWindowMatchesExportOfThatYearRegardlessOfArrivalOrder() {
        try (TopologyTestHarness reference = createHarness("reference", "none");
                TopologyTestHarness incremental = createHarness("incremental", "1y");
                TopologyTestHarness reconfigured = createHarness("reconfigured", "none")) {
            sendDocuments(reference, date -> date.getYear() == 2020);
            sendDocuments(incremental, date -> date.getYear() == 2019);
            sendDocuments(incremental, date -> date.getYear() == 2020);
            sendDocuments(reconfigured, date -> true);
            assertThat(reconfigured.getStatus().documents()).isEqualTo(documents.size());
            reconfigured.changeSetting("retention", "1y");
            reconfigured.runRefresh();

            assertThat(incremental.exportEntries())
                    .isNotEmpty()
                    .isEqualTo(reference.exportEntries())
                    .isEqualTo(reconfigured.exportEntries());
            sendDocuments(incremental, date -> date.getYear() == 2019);
            assertThat(incremental.exportEntries()).isEqualTo(reference.exportEntries());
            assertThat(incremental.getStatus().documents()).isEqualTo(18);
            assertThat(reconfigured.getStatus().expired()).isEqualTo(12);
            assertThat(incremental.getLexicon().findDocumentParts("doc-2019-12-31"))
                    .isEmpty();
        }
    }

    @Test
    void withdrawnDocumentDoesNotDetermineWindowEnd() {
        try (TopologyTestHarness harness = createHarness("misdated", "none")) {
            harness.send(Topic.SENTENCES, "misdated", documents.get("doc-2020-12-25"));
            sendDocuments(harness, date -> date.isBefore(LocalDate.of(2019, 7, 1)));
            harness.send(Topic.SENTENCES, "misdated", null);
            harness.changeSetting("retention", "1y");
            harness.runRefresh();
            assertThat(harness.getStatus().documents()).isEqualTo(6);
        }
    }

    @Test
    void misdatedDocumentExpiresNothingAndIsReported() {
        try (TopologyTestHarness harness = createHarness("stray", "1y")) {
            for (int part = 1; part <= 5; part++) {
                harness.send(Topic.SENTENCES, "misdated#" + part, documents.get("doc-2020-12-25"));
            }
            sendDocuments(harness, date -> date.isBefore(LocalDate.of(2019, 7, 1)));
            assertThat(harness.getStatus())
                    .extracting(LexiconStatus::documents, LexiconStatus::expired, LexiconStatus::strayDates)
                    .containsExactly(7L, 0L, 1L);
        }
    }

    @Test
    void undatedDocumentIsRetainedAndFutureDateExpiresNothing() {
        try (TopologyTestHarness harness = createHarness("outliers", "1y")) {
            Document undated = SyntheticCorpus.createDocument(new SyntheticCorpus(1).generateSentences(2));
            undated.setDate(null);
            harness.send(Topic.SENTENCES, "undated", undated);
            undated.setDate(LocalDate.of(2202, 1, 1));
            harness.send(Topic.SENTENCES, "mistyped", undated);
            sendDocuments(harness, date -> true);

            assertThat(harness.getStatus().documents()).isEqualTo(20);
        }
    }
}
