package org.lexstream.lexicon.query;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.Tables;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Word;

/** Selects documents by id, source or date. A filter without ids scans all documents. Thread-safe. */
public final class DocumentFinder {
    private final LexiconView view;

    public DocumentFinder(LexiconView view) {
        this.view = view;
    }

    /** Returns the matching documents in the current state of the replica, including skipped articles. */
    public DocumentSelection selectDocuments(DocumentFilter filter) {
        return selectDocuments(filter, Long.MAX_VALUE);
    }

    /** Like {@link #selectDocuments(DocumentFilter)}, without the documents that began after {@code maxTimestamp}. */
    public DocumentSelection selectDocuments(DocumentFilter filter, long maxTimestamp) {
        Map<String, Map<String, StoredDocument>> skippedArticles = readSkippedArticles();
        Set<String> documentIds = new TreeSet<>();
        Set<String> recordKeys = new TreeSet<>();
        List<String> unknownIds = new ArrayList<>();
        List<String> withdrawnIds = new ArrayList<>();
        long lastTimestamp = 0;
        boolean hasIds = !filter.ids().isEmpty();
        for (String id : hasIds ? filter.ids() : scanMatchingIds(filter, skippedArticles)) {
            Map<String, StoredDocument> parts = findParts(id, skippedArticles);
            if (hasIds) {
                // A user may also give an id before its escaping, or the key of one part.
                parts.putAll(findParts(Keys.documentId(id), skippedArticles));
                view.getReplica()
                        .getTable(Tables.DOCUMENTS)
                        .find(DocumentKey.of(id))
                        .ifPresent(part -> parts.putIfAbsent(id, part));
            }
            List<StoredDocument> activeParts =
                    parts.values().stream().filter(part -> !part.withdrawn()).toList();
            if (parts.isEmpty()) {
                unknownIds.add(id);
            } else if (activeParts.isEmpty()) {
                withdrawnIds.add(id);
            } else if (activeParts.stream()
                    .anyMatch(part ->
                            filter.matches(part.provenance()) && part.version().timestamp() <= maxTimestamp)) {
                // A part need not repeat the source and the date of its document, so one match selects all parts.
                recordKeys.addAll(parts.keySet());
                parts.keySet().forEach(recordKey -> documentIds.add(Keys.document(recordKey)));
                for (StoredDocument part : activeParts) {
                    lastTimestamp = Math.max(lastTimestamp, part.version().timestamp());
                }
            }
        }
        return new DocumentSelection(
                documentIds, recordKeys, unknownIds, withdrawnIds, SelectionToken.of(lastTimestamp, documentIds));
    }

    /** Describes the documents of {@code selection} that are still in force, newest first. */
    public List<DocumentPreview> previewDocuments(DocumentSelection selection) {
        Map<String, Map<String, StoredDocument>> skippedArticles = readSkippedArticles();
        List<DocumentPreview> previews = new ArrayList<>();
        for (String id : selection.documents()) {
            previews.add(DocumentPreview.of(
                    id,
                    findParts(id, skippedArticles).entrySet().stream()
                            .filter(part -> !part.getValue().withdrawn())
                            .sorted(Comparator.comparingInt((Map.Entry<String, StoredDocument> part) ->
                                            DocumentKey.parsePartNumber(part.getKey())
                                                    .orElse(Integer.MAX_VALUE))
                                    .thenComparing(Map.Entry::getKey))
                            .map(Map.Entry::getValue)
                            .toList()));
        }
        previews.sort(DocumentPreview.NEWEST_FIRST);
        return previews;
    }

    /** Returns each source with the documents that a filter on it selects, the largest first. */
    public List<SourceSummary> listSources() {
        Map<String, SourceCounter> counters = new HashMap<>();
        BiConsumer<String, StoredDocument> addPart = (recordKey, part) -> {
            String source = Objects.toString(part.provenance().source(), "");
            counters.computeIfAbsent(Word.normalize(source), _ -> new SourceCounter())
                    .addPart(recordKey, source, part.provenance().date());
        };
        view.forEachDocument(addPart);
        view.getReplica().getTable(Tables.SKIPPED_ARTICLES).forEach(addPart);
        // A part need not repeat the source of its document.
        SourceCounter unnamed = counters.getOrDefault("", new SourceCounter());
        counters.values().stream()
                .filter(counter -> !counter.equals(unnamed))
                .forEach(counter -> counter.documentIds.forEach(unnamed.documentIds::remove));
        return counters.values().stream()
                .filter(counter -> !counter.documentIds.isEmpty())
                .map(SourceCounter::toSummary)
                .sorted(Comparator.comparingInt(SourceSummary::documents)
                        .reversed()
                        .thenComparing(summary -> Objects.toString(summary.source(), "")))
                .toList();
    }

    private static final class SourceCounter {
        final Set<String> documentIds = new HashSet<>();
        private final SortedSet<String> spellings = new TreeSet<>();
        private final SortedSet<LocalDate> dates = new TreeSet<>();

        void addPart(String recordKey, String source, @Nullable LocalDate date) {
            documentIds.add(Keys.document(recordKey));
            spellings.add(source);
            if (date != null) {
                dates.add(date);
            }
        }

        SourceSummary toSummary() {
            return new SourceSummary(
                    spellings.first().isEmpty() ? null : spellings.first(),
                    documentIds.size(),
                    dates.isEmpty() ? null : dates.first().toString(),
                    dates.isEmpty() ? null : dates.last().toString());
        }
    }

    /** Returns the ids of the documents that have a matching part, active or withdrawn. */
    private Set<String> scanMatchingIds(
            DocumentFilter filter, Map<String, Map<String, StoredDocument>> skippedArticles) {
        Set<String> ids = new TreeSet<>();
        BiConsumer<String, StoredDocument> addIfMatching = (recordKey, part) -> {
            if (filter.matches(part.provenance())) {
                ids.add(Keys.document(recordKey));
            }
        };
        view.getReplica()
                .getTable(Tables.DOCUMENTS)
                .forEach((key, part) -> addIfMatching.accept(key.recordKey(), part));
        skippedArticles.values().forEach(parts -> parts.forEach(addIfMatching));
        return ids;
    }

    /** Returns a mutable map of the parts of {@code documentId}, withdrawn ones included, by record key. */
    private Map<String, StoredDocument> findParts(
            String documentId, Map<String, Map<String, StoredDocument>> skippedArticles) {
        Map<String, StoredDocument> parts = new HashMap<>();
        view.getReplica().getTable(Tables.DOCUMENTS).forEach(DocumentKey.prefixOfDocument(documentId), (key, part) -> {
            if (Keys.document(key.recordKey()).equals(documentId)) {
                parts.put(key.recordKey(), part);
            }
        });
        parts.putAll(skippedArticles.getOrDefault(documentId, Map.of()));
        return parts;
    }

    /**
     * Returns the articles that were skipped for their language, by document id and record key. They are not counted,
     * but Kafka holds their text, so they can be withdrawn.
     */
    private Map<String, Map<String, StoredDocument>> readSkippedArticles() {
        Map<String, Map<String, StoredDocument>> articles = new HashMap<>();
        view.getReplica().getTable(Tables.SKIPPED_ARTICLES).forEach((recordKey, part) -> {
            articles.computeIfAbsent(Keys.document(recordKey), _ -> new HashMap<>())
                    .put(recordKey, part);
        });
        return articles;
    }
}
