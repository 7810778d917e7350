package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.Tables;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.text.StoredDocument;

class DocumentFinderTest {
    private static final StoredDocument.RecordVersion VERSION = new StoredDocument.RecordVersion(0, 1);
    private static final LocalDate MARCH_1 = LocalDate.of(2020, 3, 1);

    private final InMemoryReplica replica = new InMemoryReplica();
    private final DocumentFinder finder = new DocumentFinder(new LexiconView(replica));

    private static StoredDocument createDocument(String source, LocalDate date) {
        return StoredDocument.createEmpty(VERSION, new StoredDocument.Provenance(source, null, date));
    }

    @BeforeEach
    void storeDocuments() {
        replica.put(Tables.DOCUMENTS, DocumentKey.of("long"), createDocument("Herald", MARCH_1));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("long#2"), createDocument("Herald", MARCH_1));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("long#3"), StoredDocument.createTombstone(VERSION));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("page%23top"), createDocument("Courier", MARCH_1.plusDays(1)));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("undated"), createDocument("Herald", null));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("withdrawn"), StoredDocument.createTombstone(VERSION));
        replica.put(Tables.SKIPPED_ARTICLES, "foreign", createDocument("Herald", MARCH_1.minusDays(1)));
    }

    private Set<String> selectIds(List<String> ids, String source, LocalDate from, LocalDate to) {
        return finder.selectDocuments(new DocumentFilter(ids, source, from, to)).documents();
    }

    @Test
    void idSelectsAllPartsIncludingSupersededOnes() {
        DocumentFilter filter =
                new DocumentFilter(List.of("long", "page#top", "withdrawn", "absent"), null, null, null);

        assertThat(ResultJson.toJson(finder.selectDocuments(filter)))
                .isEqualTo(
                        "{\"documents\":[\"long\",\"page%23top\"],\"keys\":[\"long\",\"long#2\",\"long#3\",\"page%23top\"],"
                                + "\"unknown\":[\"absent\"],\"gone\":[\"withdrawn\"]}");
    }

    @Test
    void sourceIsCaseInsensitiveAndIncludesSkippedArticles() {
        assertThat(selectIds(List.of(), "HERALD", null, null)).containsExactly("foreign", "long", "undated");
    }

    @Test
    void dateRangeIsInclusiveAndExcludesUndatedDocuments() {
        assertThat(selectIds(List.of(), null, MARCH_1, null)).containsExactly("long", "page%23top");
        assertThat(selectIds(List.of(), null, null, MARCH_1)).containsExactly("foreign", "long");
    }

    @Test
    void oneMatchingPartSelectsAllParts() {
        replica.put(Tables.DOCUMENTS, DocumentKey.of("a#b#1"), createDocument(null, null));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("a#b#2"), createDocument("Gazette", null));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("a#b"), createDocument("Other", null));
        assertThat(finder.selectDocuments(new DocumentFilter(List.of(), "gazette", null, null))
                        .keys())
                .containsExactly("a#b#1", "a#b#2");
    }

    @Test
    void repeatedWithdrawalByDateFindsWithdrawnDocuments() {
        LocalDate date = MARCH_1.minusYears(1);
        replica.put(
                Tables.DOCUMENTS,
                DocumentKey.of("old"),
                createDocument("Herald", date).toTombstone(VERSION));
        DocumentSelection selection = finder.selectDocuments(new DocumentFilter(List.of(), null, null, date));
        assertThat(selection.documents()).isEmpty();
        assertThat(selection.alreadyWithdrawn()).containsExactly("old");
    }

    @Test
    void tokenSelectsPreviewedDocumentsAndNoLaterOnes() {
        DocumentFilter filter = new DocumentFilter(List.of(), "Herald", null, null);
        DocumentSelection preview = finder.selectDocuments(filter);
        SelectionToken token = SelectionToken.parse(preview.token().format());

        replica.put(
                Tables.DOCUMENTS,
                DocumentKey.of("later"),
                StoredDocument.createEmpty(
                        new StoredDocument.RecordVersion(0, 2), new StoredDocument.Provenance("Herald", null, null)));

        assertThat(finder.selectDocuments(filter, token.lastTimestamp())).isEqualTo(preview);
        assertThat(finder.selectDocuments(filter).token().digest()).isNotEqualTo(token.digest());
    }

    @Test
    void previewsAreNewestFirst() {
        assertThat(finder.previewDocuments(finder.selectDocuments(new DocumentFilter(List.of(), "herald", null, null))))
                .containsExactly(
                        new DocumentPreview("long", null, "2020-03-01", "Herald", null),
                        new DocumentPreview("foreign", null, "2020-02-29", "Herald", null),
                        new DocumentPreview("undated", null, null, "Herald", null));
    }

    @Test
    void sourcesCountDocumentsAsTheFilterSelectsThem() {
        replica.put(Tables.DOCUMENTS, DocumentKey.of("long#4"), createDocument(null, null));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("lower"), createDocument("herald", null));
        replica.put(Tables.DOCUMENTS, DocumentKey.of("anonymous"), createDocument(null, null));

        assertThat(finder.listSources())
                .containsExactly(
                        new SourceSummary("Herald", 4, "2020-02-29", "2020-03-01"),
                        new SourceSummary(null, 1, null, null),
                        new SourceSummary("Courier", 1, "2020-03-02", "2020-03-02"));
    }

    @Test
    void documentMustSatisfyAllCriteria() {
        assertThat(selectIds(List.of("long", "foreign", "page#top"), "Herald", MARCH_1, null))
                .containsExactly("long");
    }

    @Test
    void emptyFilterAndReversedRangeAreRejected() {
        assertThatThrownBy(() -> selectIds(List.of(), null, null, null)).hasMessageContaining("no documents selected");
        assertThatThrownBy(() -> selectIds(List.of(), " ", null, null)).hasMessageContaining("must not be blank");
        assertThatThrownBy(() -> selectIds(List.of(), null, MARCH_1, MARCH_1.minusDays(1)))
                .hasMessage("invalid date range: to (2020-02-29) is before from (2020-03-01)");
    }
}
