package org.lexstream.replica;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.protocol.TableDefinition;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.CompactRangeOptions;
import org.rocksdb.FlushOptions;
import org.rocksdb.InfoLogLevel;
import org.rocksdb.MutableColumnFamilyOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.RocksIterator;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;
import org.rocksdb.util.StdErrLogger;

/**
 * The replica on disk: one RocksDB that the service writes, and that other processes can read while it does. Close
 * waits for readers, after which every call fails.
 */
public final class ReplicaStore implements ReplicaReader, AutoCloseable {
    private static final int MAX_OPEN_ATTEMPTS = 5;
    private static final int LOOKUP_LEVEL0_FILES = 3;

    static {
        RocksDB.loadLibrary();
    }

    /** A record to write; a null value deletes. */
    public record Write(byte[] key, byte @Nullable [] value) {
        public static <K, V> Write of(TableDefinition<K, V> table, K key, @Nullable V value) {
            return new Write(table.encodeKey(key), table.encodeValue(value));
        }
    }

    private interface Operation<T extends @Nullable Object> {
        T run() throws RocksDBException;
    }

    private final ReadWriteLock closeLock = new ReentrantReadWriteLock();
    private final Options options;
    private final RocksDB db;
    private final boolean primary;
    private final CorpusIndex corpusIndex;

    private ReplicaStore(Options options, RocksDB db, boolean primary) {
        this.options = options;
        this.db = db;
        this.primary = primary;
        this.corpusIndex = new CorpusIndex(new ReplicaIndexStorage(this, primary ? this::write : null));
    }

    public static ReplicaStore openForWriting(Path directory, StoreMemory memory) {
        Options options = new Options().setCreateIfMissing(true).setInfoLogLevel(InfoLogLevel.WARN_LEVEL);
        memory.configure(options, new BlockBasedTableConfig());
        try {
            Files.createDirectories(directory);
            return new ReplicaStore(options, RocksDB.open(options, directory.toString()), true);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (RocksDBException e) {
            throw toUncheckedException(e);
        }
    }

    /** Opens a RocksDB secondary instance, which {@link #catchUp} updates. */
    public static ReplicaStore openForReading(Path directory) {
        Options options = new Options().setMaxOpenFiles(-1);
        options.setLogger(new StdErrLogger(InfoLogLevel.NUM_INFO_LOG_LEVELS, ""));
        for (int attempt = 1; ; attempt++) {
            try {
                return new ReplicaStore(
                        options, RocksDB.openAsSecondary(options, directory.toString(), directory.toString()), false);
            } catch (RocksDBException e) {
                // The writer may have deleted a file while it was being opened.
                if (attempt == MAX_OPEN_ATTEMPTS) {
                    throw toUncheckedException(e);
                }
            }
        }
    }

    /** Whether a replica was ever written in the directory. */
    public static boolean exists(Path directory) {
        return Files.exists(directory.resolve("CURRENT"));
    }

    @Override
    public Path getScratchDirectory() {
        return Path.of(db.getName());
    }

    /** Compacts flushed files sooner from now on. Every range scan seeks in each of them, and a look-up has several. */
    public void optimizeForLookups() {
        runWhileOpen(() -> {
            db.setOptions(MutableColumnFamilyOptions.builder()
                    .setLevel0FileNumCompactionTrigger(LOOKUP_LEVEL0_FILES)
                    .build());
            return this;
        });
    }

    /** Lets a reader see what the writer has added. */
    public void catchUp() {
        runWhileOpen(() -> {
            if (!primary) {
                db.tryCatchUpWithPrimary();
            }
            return this;
        });
    }

    @Override
    public CorpusIndex getCorpusIndex() {
        return corpusIndex;
    }

    /** Applies {@code writes} atomically, with their entries in the {@link DocumentJournal}. */
    public void write(List<Write> writes) {
        runWhileOpen(() -> {
            try (WriteBatch batch = new WriteBatch();
                    WriteOptions writeOptions = new WriteOptions()) {
                for (Write write : DocumentJournal.addEntries(writes, this)) {
                    if (write.value == null) {
                        batch.delete(write.key);
                    } else {
                        batch.put(write.key, write.value);
                    }
                }
                db.write(writeOptions, batch);
            }
            return this;
        });
    }

    /** Flushes and compacts the whole database, which removes deleted rows from its files. */
    public void compact(CompactRangeOptions compactOptions) throws RocksDBException {
        closeLock.readLock().lock();
        try {
            if (db.isOwningHandle()) {
                db.compactRange(null, null, null, compactOptions);
            }
        } finally {
            closeLock.readLock().unlock();
        }
    }

    void clear() {
        runWhileOpen(() -> {
            db.deleteRange(new byte[] {0}, new byte[] {-1});
            return this;
        });
    }

    @Override
    public byte @Nullable [] get(byte[] key) {
        return runWhileOpen(() -> Optional.ofNullable(db.get(key))).orElse(null);
    }

    @Override
    public void scan(byte[] prefix, byte[] from, BiPredicate<byte[], byte[]> visitor) {
        runWhileOpen(() -> {
            try (RocksIterator rows = db.newIterator()) {
                for (rows.seek(from); rows.isValid(); rows.next()) {
                    byte[] key = rows.key();
                    boolean matches = key.length >= prefix.length
                            && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
                    if (!matches || !visitor.test(key, rows.value())) {
                        break;
                    }
                }
                rows.status();
            }
            return this;
        });
    }

    private <T> T runWhileOpen(Operation<T> operation) {
        closeLock.readLock().lock();
        try {
            if (!db.isOwningHandle()) {
                throw new IllegalStateException("the lexicon is closed");
            }
            return operation.run();
        } catch (RocksDBException e) {
            throw toUncheckedException(e);
        } finally {
            closeLock.readLock().unlock();
        }
    }

    private static UncheckedIOException toUncheckedException(RocksDBException e) {
        return new UncheckedIOException("cannot access the replica: " + e.getMessage(), new IOException(e));
    }

    @Override
    public void close() {
        closeLock.writeLock().lock();
        try (options;
                db;
                FlushOptions flushOptions = new FlushOptions()) {
            // Each reader would otherwise replay the write-ahead log when it opens.
            if (primary && db.isOwningHandle()) {
                db.flush(flushOptions);
            }
        } catch (RocksDBException e) {
            throw toUncheckedException(e);
        } finally {
            closeLock.writeLock().unlock();
        }
    }
}
