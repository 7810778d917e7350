package org.lexstream.distributional.counting;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.io.ByteSource;
import org.lexstream.io.StateTable;

/** The {@link DeltaFragment}s that a word task has received and not aggregated. Not thread-safe. */
public final class PendingDeltas {
    private final StateTable<Long, byte[]> table;
    private final List<byte[]> records = new ArrayList<>();

    /** The table holds the first {@code storedCount} of {@link #records}, by index. */
    private int storedCount;

    private long tokenCount;
    private long byteCount;

    PendingDeltas(StateTable<Long, byte[]> table) {
        this.table = table;
        for (byte[] record = table.get(0L); record != null; record = table.get((long) storedCount)) {
            add(record);
            storedCount++;
        }
    }

    /** Buffers a record that a {@link SentenceCounter} produced for this task. */
    public void add(byte[] record) {
        records.add(record);
        tokenCount += DeltaFragment.read(record).tokenCount();
        byteCount += record.length;
    }

    /** Returns the number of tokens in the sentences of the complete batches. */
    public long getTokenCount() {
        return tokenCount;
    }

    public long getByteCount() {
        return byteCount;
    }

    /** Writes the records that only the heap holds. Must be called before each commit. */
    public void save() {
        for (; storedCount < records.size(); storedCount++) {
            table.put((long) storedCount, records.get(storedCount));
        }
    }

    /** Removes and returns the complete batches, in order of arrival. The fragments of incomplete ones stay. */
    List<ByteSource> removeBatches() {
        List<ByteSource> batches = new ArrayList<>();
        Map<Integer, List<byte[]>> recordsBySender = new HashMap<>();
        for (byte[] record : records) {
            DeltaFragment fragment = DeltaFragment.read(record);
            List<byte[]> senderRecords = recordsBySender.computeIfAbsent(fragment.sender(), _ -> new ArrayList<>());
            senderRecords.add(record);
            if (fragment.isLast()) {
                batches.add(senderRecords.size() == 1 ? fragment.bytes() : joinFragments(senderRecords));
                senderRecords.clear();
            }
        }
        if (!batches.isEmpty()) {
            clear();
            recordsBySender.values().forEach(remaining -> remaining.forEach(this::add));
        }
        return batches;
    }

    private static ByteSource joinFragments(List<byte[]> senderRecords) {
        ByteBuffer batch = ByteBuffer.allocate(
                senderRecords.stream().mapToInt(record -> record.length).sum());
        for (byte[] record : senderRecords) {
            ByteSource bytes = DeltaFragment.read(record).bytes();
            batch.put(record, bytes.position(), bytes.remaining());
        }
        return new ByteSource(batch.array(), 0, batch.position());
    }

    private void clear() {
        while (storedCount > 0) {
            table.delete((long) --storedCount);
        }
        records.clear();
        tokenCount = 0;
        byteCount = 0;
    }
}
