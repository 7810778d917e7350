package org.lexstream.topology.support;

import java.util.function.Consumer;
import org.lexstream.io.ByteSink;
import org.lexstream.protocol.Messages;

/** Joins encoded sentence deltas into records of about 128 KB. A larger delta gets a record of its own. */
public final class DeltaBatcher {
    private static final int MAX_BATCH_BYTES = 128 * 1024;

    private final ByteSink batch = new ByteSink();
    private final Consumer<Messages.DeltaBatch> sender;

    public DeltaBatcher(Consumer<Messages.DeltaBatch> sender) {
        this.sender = sender;
    }

    public void append(byte[] delta) {
        if (batch.size() + delta.length > MAX_BATCH_BYTES) {
            flush();
        }
        batch.writeBytes(delta);
    }

    public void flush() {
        if (batch.size() > 0) {
            sender.accept(new Messages.DeltaBatch(batch.toArray()));
            batch.clear();
        }
    }
}
