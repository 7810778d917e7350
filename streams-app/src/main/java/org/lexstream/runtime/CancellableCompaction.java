package org.lexstream.runtime;

import java.util.concurrent.atomic.AtomicBoolean;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.RocksDBException;

/** Lets one thread compact a RocksDB that another may close. The closing thread must call {@link #close} first. */
final class CancellableCompaction implements AutoCloseable {
    interface Compaction {
        void run(CompactRangeOptions options) throws RocksDBException;
    }

    private final CompactRangeOptions options = new CompactRangeOptions().setCanceled(false);
    private final AtomicBoolean isClosed = new AtomicBoolean();

    /** Returns false if the database was closed before {@code compaction} completed. */
    synchronized boolean run(Compaction compaction) throws RocksDBException {
        try {
            if (!isClosed.get()) {
                compaction.run(options);
            }
        } catch (RocksDBException e) {
            if (!isClosed.get()) {
                throw e;
            }
        }
        return !isClosed.get();
    }

    /** Cancels a running compaction, and returns once it has ended. */
    @Override
    public void close() {
        if (isClosed.compareAndSet(false, true)) {
            options.setCanceled(true);
            synchronized (this) {
                options.close();
            }
        }
    }
}
