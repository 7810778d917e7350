package org.lexstream.replica;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.protocol.KeyValueReader;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;

/**
 * Numbers the writes of documents to a replica, in the same atomic batch, so that the {@link CorpusIndex} can catch up
 * at any later time. Only the thread that copies records into the replica may write documents.
 */
public final class DocumentJournal {
    private DocumentJournal() {}

    /** Returns {@code writes} with a journal entry for each document among them. */
    public static List<ReplicaStore.Write> addEntries(List<ReplicaStore.Write> writes, KeyValueReader replica) {
        List<String> recordKeys = writes.stream()
                .filter(write -> Tables.DOCUMENTS.ownsKey(write.key()))
                .map(write -> Tables.DOCUMENTS.decodeKey(write.key()).recordKey())
                .toList();
        if (recordKeys.isEmpty()) {
            return writes;
        }
        List<ReplicaStore.Write> batch = new ArrayList<>(writes);
        long sequence = replica.getTable(Tables.DOCUMENT_JOURNAL_END).getOrDefault(SingletonKey.KEY, 0L);
        for (String recordKey : recordKeys) {
            batch.add(ReplicaStore.Write.of(Tables.DOCUMENT_JOURNAL, ++sequence, recordKey));
        }
        batch.add(ReplicaStore.Write.of(Tables.DOCUMENT_JOURNAL_END, SingletonKey.KEY, sequence));
        return batch;
    }
}
