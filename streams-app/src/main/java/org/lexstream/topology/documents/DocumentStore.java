package org.lexstream.topology.documents;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.counting.SentenceDelta.Operation;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.IngestionStats;
import org.lexstream.protocol.Tables;
import org.lexstream.serde.Keys;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.SentencePointer;
import org.lexstream.text.StoredDocument;
import org.lexstream.topology.support.RateLimitedLogger;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskScheduler;

/** One task's stored records and their statistics. Each change forwards the sentences that it adds and removes. */
final class DocumentStore {
    /** From this many replacements of one key in a row, its producer probably sends one sentence in each record. */
    private static final int SUSPICIOUS_REPLACEMENT_COUNT = 5;

    private final TaskContext task;
    private final StateTable<DocumentKey, StoredDocument> documents;
    private final StateTable<String, Long> partCounts;
    private final StateTable<Integer, IngestionStats> statsTable;
    private final StateTable<Integer, long[]> sourceTable;
    private final long[] recordCountsBySource;
    private final DocumentDateHistogram dates;
    private final SentenceDeltaSender sender;
    private final AliasEvidenceSender aliasEvidence;
    private final RateLimitedLogger logger;
    private IngestionStats stats;
    private boolean dirty;
    private String lastReplacedKey = "";
    private int replacementCount;

    DocumentStore(TaskContext task) {
        this.task = task;
        documents = task.tables().open(Tables.DOCUMENTS);
        partCounts = task.tables().open(Tables.PART_COUNTS);
        statsTable = task.tables().open(Tables.INGESTION_STATS);
        sourceTable = task.tables().open(Tables.SOURCE_COUNTS);
        recordCountsBySource = sourceTable.getOrDefault(task.partition(), new long[SentencePointer.SOURCE_CODE_COUNT]);
        dates = new DocumentDateHistogram(task.tables());
        sender = new SentenceDeltaSender(task);
        logger = new RateLimitedLogger(DocumentStore.class, task.scheduler());
        aliasEvidence = new AliasEvidenceSender(task);
        stats = statsTable.getOrDefault(task.partition(), IngestionStats.ZERO);
    }

    static boolean isActive(@Nullable StoredDocument document) {
        return document != null && !document.withdrawn();
    }

    ControlMessage.InputProgress createProgressReport() {
        TaskScheduler scheduler = task.scheduler();
        return new ControlMessage.InputProgress(
                task.name(),
                stats.changes(),
                stats.tokens(),
                dates.findNewestDay(scheduler.getCurrentMillis()),
                scheduler.getLastInputMillis());
    }

    ControlMessage.DocumentDates createDateReport() {
        return dates.createReport(task.name(), task.scheduler().getCurrentMillis());
    }

    long getDocumentCount() {
        return stats.documents();
    }

    @Nullable
    StoredDocument find(String key) {
        return documents.get(DocumentKey.of(key));
    }

    /** Returns the keys of the active records of {@code documentId}, or none if it has no {@code id#part} record. */
    List<String> listPartKeys(String documentId) {
        List<String> keys = new ArrayList<>();
        if (partCounts.contains(documentId)) {
            documents.forEach(DocumentKey.prefixOfDocument(documentId), (key, document) -> {
                if (!document.withdrawn() && Keys.document(key.recordKey()).equals(documentId)) {
                    keys.add(key.recordKey());
                }
            });
        }
        return keys;
    }

    /** Forwards the buffered sentence deltas and writes the statistics. Must run before each commit and each barrier. */
    void flush() {
        if (dirty) {
            dirty = false;
            sender.flush();
            statsTable.put(task.partition(), stats);
            sourceTable.put(task.partition(), recordCountsBySource);
            dates.flush();
        }
    }

    /** Forwards the buffered alias evidence. Must run before each commit. */
    void flushAliasEvidence() {
        aliasEvidence.flush();
    }

    /** Replaces {@code previous}, the stored row of {@code key}, by {@code next}. Null stands for no row. */
    void replace(String key, @Nullable StoredDocument previous, @Nullable StoredDocument next) {
        DocumentKey storeKey = DocumentKey.of(key);
        documents.put(storeKey, next);
        SentenceBlock before = previous == null ? SentenceBlock.EMPTY : previous.block();
        SentenceBlock after = next == null ? SentenceBlock.EMPTY : next.block();
        int oldPointer = previous == null ? 0 : storeKey.toReference(previous);
        int newPointer = next == null ? 0 : storeKey.toReference(next);
        boolean isSamePointer = oldPointer == newPointer;
        long changedTokens =
                sender.sendDifference(newPointer, after, isSamePointer ? before : SentenceBlock.EMPTY, Operation.ADD)
                        + sender.sendDifference(
                                oldPointer, before, isSamePointer ? after : SentenceBlock.EMPTY, Operation.REMOVE);
        task.scheduler().recordTokens(changedTokens);
        if (changedTokens > 0) {
            aliasEvidence.addDifference(before, after);
        }
        recordCountsBySource[SentencePointer.getSourceCode(oldPointer)] -= isActive(previous) ? 1 : 0;
        recordCountsBySource[SentencePointer.getSourceCode(newPointer)] += isActive(next) ? 1 : 0;
        int recordDelta = (isActive(next) ? 1 : 0) - (isActive(previous) ? 1 : 0);
        boolean replaced = isActive(previous) && isActive(next) && changedTokens > 0;
        if (replaced) {
            recordReplacement(key);
        }
        stats = stats.plus(new IngestionStats(
                recordDelta == 0 ? 0 : updatePartCount(key, recordDelta),
                after.size() - before.size(),
                after.countTokens() - before.countTokens(),
                replaced ? 1 : 0,
                changedTokens));
        dates.add(key, previous, -1);
        dates.add(key, next, 1);
        dirty = true;
    }

    private void recordReplacement(String key) {
        replacementCount = key.equals(lastReplacedKey) ? replacementCount + 1 : 1;
        lastReplacedKey = key;
        if (replacementCount == SUSPICIOUS_REPLACEMENT_COUNT) {
            logger.logWarning(("the record '%.100s' was replaced %d times in a row, and only its last version counts."
                            + " To send one document in several records, use the keys ID#1, ID#2 and so on")
                    .formatted(key, replacementCount));
        }
    }

    /** Applies {@code recordDelta} (1: added, -1: removed), and returns the resulting change in the number of documents. */
    private int updatePartCount(String key, int recordDelta) {
        String documentId = Keys.document(key);
        long partCount = partCounts.getOrDefault(documentId, 0L);
        if (key.equals(documentId)) {
            return partCount > 0 ? 0 : recordDelta;
        }
        long newPartCount = partCount + recordDelta;
        partCounts.put(documentId, newPartCount == 0 ? null : newPartCount);
        boolean hasOtherRecords = Math.min(partCount, newPartCount) > 0 || isActive(find(documentId));
        return hasOtherRecords ? 0 : recordDelta;
    }
}
