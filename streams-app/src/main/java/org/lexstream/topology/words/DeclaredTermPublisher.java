package org.lexstream.topology.words;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.TermDeclarations;
import org.lexstream.distributional.counting.TermScanner;
import org.lexstream.distributional.counting.WordPartitioner;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.distributional.weighting.ProfileBuilder;
import org.lexstream.io.KeyPrefix;
import org.lexstream.io.ReadOnlyTable;
import org.lexstream.io.StateTable;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.text.Word;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.TaskContext;

/**
 * Publishes the profiles of the declared terms that one task owns. They match no pattern when the stream is counted, so
 * each full refresh counts them in one scan of the replica's documents. After a restart the scan starts again.
 */
final class DeclaredTermPublisher {
    private final TaskContext task;
    private final TableWriter<Long, Profile> profiles;
    private final StateTable<Long, Boolean> publishedIdTable;
    private final LongSet publishedIds = new LongOpenHashSet();
    private @Nullable Scan scan;

    /** A running scan. */
    private static final class Scan {
        final Set<Word> terms;
        final TermScanner scanner;

        @Nullable
        DocumentKey lastDocument;

        boolean isComplete;

        Scan(Set<Word> terms, TermScanner scanner) {
            this.terms = terms;
            this.scanner = scanner;
        }
    }

    DeclaredTermPublisher(TaskContext task) {
        this.task = task;
        profiles = task.tables().openReplicaWriter(Tables.PROFILES);
        publishedIdTable = task.tables().open(Tables.DECLARED_TERM_IDS);
        publishedIdTable.forEach((wordId, _) -> publishedIds.add(wordId.longValue()));
    }

    /** Returns whether the profile of {@code wordId} comes from here, so that the stream's counts must not replace it. */
    boolean ownsProfile(long wordId) {
        return publishedIds.contains(wordId);
    }

    /** Returns whether the published terms are exactly the declared ones. */
    boolean isCurrent() {
        return publishedIds.equals(
                LongOpenHashSet.toSet(readOwnedTerms().stream().mapToLong(Word::computeId)));
    }

    /** Removes the profiles of the terms that are no longer declared. Call it before publishing the other words. */
    void removeUndeclaredTerms() {
        LongSet undeclaredIds = new LongOpenHashSet(publishedIds);
        readOwnedTerms().forEach(term -> undeclaredIds.remove(term.computeId()));
        undeclaredIds.forEach((long wordId) -> {
            profiles.delete(wordId);
            publishedIdTable.delete(wordId);
            publishedIds.remove(wordId);
        });
    }

    /** Scans until {@code deadline}, and returns whether the profiles are published. */
    boolean runSlice(Deadline deadline) {
        if (scan == null) {
            Set<Word> terms = readOwnedTerms();
            if (terms.isEmpty()) {
                return true;
            }
            scan = new Scan(
                    terms, new TermScanner(task.getSettings().getMethodConfig().counting(), terms));
        }
        Scan current = scan;
        scanDocuments(current, deadline);
        if (current.isComplete) {
            current.terms.forEach(term -> publishProfile(term, current.scanner));
            scan = null;
        }
        return current.isComplete;
    }

    private void scanDocuments(Scan current, Deadline deadline) {
        ReplicaReader replica = task.views().getReader();
        ReadOnlyTable<Long, Boolean> templateCopies = replica.getTable(Tables.TEMPLATE_COPIES);
        current.isComplete = true;
        replica.getTable(Tables.DOCUMENTS).scan(KeyPrefix.all(), current.lastDocument, (key, document) -> {
            current.scanner.scanDocument(
                    key.toReference(document), document.block(), sentenceId -> !templateCopies.contains(sentenceId));
            current.lastDocument = key;
            current.isComplete = deadline.hasTimeLeft();
            return current.isComplete;
        });
    }

    private void publishProfile(Word term, TermScanner scanner) {
        ProfileBuilder builder = new ProfileBuilder(
                task.views().getMarginals(),
                scanner.getVocabulary(),
                task.getSettings().getMethodConfig().weighting());
        long wordId = term.computeId();
        profiles.put(
                wordId,
                scanner.findRow(term)
                        .map(row -> builder.buildUnfilteredProfile(row, row.countOccurrences()))
                        .orElse(null));
        if (publishedIds.add(wordId)) {
            publishedIdTable.put(wordId, true);
        }
    }

    private Set<Word> readOwnedTerms() {
        Set<Word> terms = new TreeSet<>();
        if (task.getSettings().getMethodConfig().counting().contexts().findsTerms()) {
            task.views()
                    .getReader()
                    .getTable(Tables.DEFINITIONS)
                    .forEach((_, definition) -> TermDeclarations.findDeclaredWord(definition)
                            .filter(term -> WordPartitioner.getPartition(term.computeId(), task.partitionCount())
                                    == task.partition())
                            .ifPresent(terms::add));
        }
        return terms;
    }
}
