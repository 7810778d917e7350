package org.lexstream.distributional.counting;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * One record of a {@link WordDeltaBatch}, which may exceed the record size limit. It is encoded as {@code sender isLast:1
 * tokenCount bytes}.
 *
 * @param sender the partition that counted the sentences. Its fragments arrive in order, among those of other senders
 * @param tokenCount the number of tokens in those sentences if {@code isLast}, and otherwise 0
 */
record DeltaFragment(int sender, boolean isLast, int tokenCount, ByteSource bytes) {
    private static final int MAX_BYTES = 512 * 1024;

    /** Passes the encoded fragments of {@code batch} to {@code sink}. */
    static void splitBatch(int sender, int tokenCount, ByteSink batch, Consumer<byte[]> sink) {
        for (int start = 0; start < batch.size(); start += MAX_BYTES) {
            int end = Math.min(batch.size(), start + MAX_BYTES);
            boolean isLast = end == batch.size();
            ByteSink header =
                    new ByteSink().writeVarint(sender).writeByte(isLast ? 1 : 0).writeVarint(isLast ? tokenCount : 0);
            sink.accept(ByteBuffer.allocate(header.size() + end - start)
                    .put(header.array(), 0, header.size())
                    .put(batch.array(), start, end - start)
                    .array());
        }
    }

    static DeltaFragment read(byte[] record) {
        ByteSource in = new ByteSource(record);
        return new DeltaFragment(in.readVarint(), in.readByte() == 1, in.readVarint(), in);
    }
}
