package org.lexstream.runtime;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.replica.StoreMemory;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.ColumnFamilyDescriptor;
import org.rocksdb.ColumnFamilyHandle;
import org.rocksdb.ColumnFamilyOptions;
import org.rocksdb.DBOptions;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Reclaims the disk space of withdrawn and expired documents when a process releases its data directory. A running
 * service has {@link WithdrawnTextPurger}.
 */
final class StoreCompactor implements AutoCloseable {
    static final String STATE_FILE = "compacted.json";
    /** Compaction runs once the tokens removed since the last one exceed this fraction of the retained tokens. */
    private static final double MIN_REMOVED_FRACTION = 0.05;

    private final DataDirectory dataDirectory;
    private final StoreMemory memory;
    private long removedTokens;
    private long retainedTokens;

    StoreCompactor(DataDirectory dataDirectory, StoreMemory memory) {
        this.dataDirectory = dataDirectory;
        this.memory = memory;
    }

    /** Must be called before {@code replica} is closed. */
    void readTokenCounts(ReplicaReader replica) {
        replica.getTable(Tables.INGESTION_STATS).forEach((_, stats) -> {
            removedTokens += (stats.changes() - stats.tokens()) / 2;
            retainedTokens += stats.tokens();
        });
    }

    /** Compacts the stores and the replica if that is due. They must all be closed. */
    @Override
    public void close() throws IOException, RocksDBException {
        long removedAtLastCompaction = Objects.requireNonNullElse(dataDirectory.readJson(STATE_FILE, Long.class), 0L);
        boolean isDue = removedTokens - removedAtLastCompaction > MIN_REMOVED_FRACTION * retainedTokens;
        if (!isDue || !Files.exists(dataDirectory.getStateDirectory())) {
            return;
        }
        try (Stream<Path> files = Files.walk(dataDirectory.getStateDirectory())) {
            // Every RocksDB directory has a file named CURRENT.
            for (Path marker : files.filter(file -> file.endsWith("CURRENT")).toList()) {
                compactDatabase(marker.resolveSibling(""));
            }
        }
        compactDatabase(dataDirectory.getReplicaDirectory());
        dataDirectory.writeJson(STATE_FILE, removedTokens);
    }

    private void compactDatabase(Path directory) throws RocksDBException {
        try (Options options = new Options()) {
            memory.configure(options, new BlockBasedTableConfig());
            List<ColumnFamilyHandle> handles = new ArrayList<>();
            try (DBOptions databaseOptions = new DBOptions(options);
                    ColumnFamilyOptions familyOptions = new ColumnFamilyOptions(options);
                    RocksDB db = RocksDB.open(
                            databaseOptions,
                            directory.toString(),
                            RocksDB.listColumnFamilies(options, directory.toString()).stream()
                                    .map(name -> new ColumnFamilyDescriptor(name, familyOptions))
                                    .toList(),
                            handles)) {
                db.compactRange();
            }
        }
    }
}
