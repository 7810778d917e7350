package org.lexstream.replica;

import java.time.Duration;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompactionStyle;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.WriteBufferManager;

/** One bound on the memory of all of a process's RocksDB stores, and the tuning that they share. */
public final class StoreMemory implements AutoCloseable {
    private static final long MIB = 1024 * 1024;

    static {
        RocksDB.loadLibrary();
    }

    private final Cache cache;
    private final WriteBufferManager writeBuffers;
    private final BloomFilter filter = new BloomFilter(10);

    public StoreMemory(int megabytes) {
        cache = new LRUCache(megabytes * MIB, 2, false, 0.1);
        writeBuffers = new WriteBufferManager(megabytes * MIB * 2 / 3, cache);
    }

    /** The bytes in use, write buffers included. */
    public long getUsedBytes() {
        return cache.getUsage();
    }

    public void configure(Options options, BlockBasedTableConfig table) {
        table.setBlockCache(cache)
                .setBlockSize(16 * 1024)
                .setFilterPolicy(filter)
                .setCacheIndexAndFilterBlocks(true)
                .setPinL0FilterAndIndexBlocksInCache(true)
                .setCacheIndexAndFilterBlocksWithHighPriority(true);
        options.setTableFormatConfig(table);
        options.setWriteBufferManager(writeBuffers);
        options.setWriteBufferSize(32 * MIB);
        options.setMemtablePrefixBloomSizeRatio(0.02).setMemtableWholeKeyFiltering(true);
        options.setCompactionStyle(CompactionStyle.LEVEL).setCompressionType(CompressionType.NO_COMPRESSION);
        // Values are large and written once, so few compactions matter more than few files.
        options.setLevel0FileNumCompactionTrigger(16)
                .setLevel0SlowdownWritesTrigger(48)
                .setLevel0StopWritesTrigger(64);
        options.setMaxBytesForLevelBase(512 * MIB);
        // Files are otherwise rewritten only at the level-0 trigger, and would retain withdrawn text indefinitely.
        options.setPeriodicCompactionSeconds(Duration.ofDays(1).toSeconds());
        options.setKeepLogFileNum(2).setStatsDumpPeriodSec(0).setStatsPersistPeriodSec(0);
    }

    @Override
    public void close() {
        writeBuffers.close();
        cache.close();
        filter.close();
    }
}
