package org.lexstream.concordance.index;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * One state of the index. Immutable.
 *
 * @param sequence the last journal entry that it covers
 * @param segments oldest first; each current record is live in exactly one of them
 */
record IndexManifest(long sequence, long nextSegmentId, List<SegmentState> segments) {
    /**
     * A segment, and those of its records that were replaced or withdrawn since it was built.
     *
     * @param deletedRecords indexes in the segment's records; never modified
     */
    record SegmentState(Segment segment, int recordCount, int tokenCount, BitSet deletedRecords) {
        SegmentState deleteRecords(Set<String> recordKeys) {
            BitSet deleted = (BitSet) deletedRecords.clone();
            List<IndexedRecord> records = segment.getHeader().records();
            for (int index = 0; index < records.size(); index++) {
                if (recordKeys.contains(records.get(index).key())) {
                    deleted.set(index);
                }
            }
            return new SegmentState(segment, recordCount, tokenCount, deleted);
        }

        double getDeletedShare() {
            return (double) deletedRecords.cardinality() / recordCount;
        }

        List<IndexedRecord> listLiveRecords() {
            List<IndexedRecord> records = segment.getHeader().records();
            return IntStream.range(0, recordCount)
                    .filter(index -> !deletedRecords.get(index))
                    .mapToObj(records::get)
                    .toList();
        }
    }

    static IndexManifest read(byte[] bytes, IndexStorage storage) {
        if (bytes.length == 0) {
            return new IndexManifest(0, 0, List.of());
        }
        ByteSource in = new ByteSource(bytes);
        long sequence = in.readVarlong();
        long nextSegmentId = in.readVarlong();
        List<SegmentState> segments = new ArrayList<>();
        while (in.hasRemaining()) {
            Segment segment = Segment.open(in.readVarlong(), storage);
            int recordCount = in.readVarint();
            int tokenCount = in.readVarint();
            ByteSource bits = in.readSection();
            BitSet deleted = BitSet.valueOf(ByteBuffer.wrap(bits.array(), bits.position(), bits.remaining()));
            segments.add(new SegmentState(segment, recordCount, tokenCount, deleted));
        }
        return new IndexManifest(sequence, nextSegmentId, segments);
    }

    byte[] encode() {
        ByteSink out = new ByteSink().writeVarint(sequence).writeVarint(nextSegmentId);
        for (SegmentState state : segments) {
            out.writeVarint(state.segment.getId())
                    .writeVarint(state.recordCount)
                    .writeVarint(state.tokenCount);
            out.writeSection(state.deletedRecords.toByteArray());
        }
        return out.toArray();
    }
}
