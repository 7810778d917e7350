package org.lexstream.runtime;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.commons.io.FileUtils;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.Json;
import org.lexstream.config.Manifest;
import org.lexstream.kafka.DurableFiles;
import org.lexstream.kafka.ServiceException;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.synonyms.SynonymTargetStatus;

/**
 * The layout and the lock of a data directory.
 *
 * <pre>
 * lexicon.json   the {@link Connection}
 * service.json   the {@link LockOwner}
 * format.json    the {@link StoreFormat} of stores/ and replica/
 * manifest.bin   a copy of the {@link Manifest}, for a recovery
 * inventory.json a copy of the custom concept inventory, likewise
 * synonyms.json  the state of the synonym targets of the process that holds the lock
 * caught-up.json when the replica last held everything that was committed
 * kafka/         the log of the embedded broker
 * stores/        the state stores of Kafka Streams
 * replica/       the replica
 * </pre>
 */
public record DataDirectory(Path path) {
    private static final String CONNECTION_FILE = "lexicon.json";
    private static final String LOCK_OWNER_FILE = "service.json";
    private static final String FORMAT_FILE = "format.json";
    private static final String MANIFEST_FILE = "manifest.bin";
    private static final String INVENTORY_FILE = "inventory.json";
    private static final String CATCH_UP_FILE = "caught-up.json";
    private static final String SYNONYM_TARGETS_FILE = "synonyms.json";
    private static final int MAX_LOCK_ATTEMPTS = 10;
    private static final Duration LOCK_RETRY_DELAY = Duration.ofMillis(20);
    /** The disk space reserved for a clean shutdown. */
    private static final long MIN_FREE_BYTES = 32L << 20;

    /**
     * The location of the lexicon.
     *
     * @param bootstrapServers null for the embedded broker
     * @param instanceId the static member id of this directory in the consumer group
     */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record Connection(
            @JsonProperty("bootstrapServers") @Nullable String bootstrapServers,
            @JsonProperty("prefix") String prefix,
            @JsonProperty("instance") String instanceId) {
        @JsonIgnore
        public boolean isEmbedded() {
            return bootstrapServers == null;
        }
    }

    /** The process that holds the lock. Other commands attach to it if {@code isLongRunning}. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    public record LockOwner(
            @JsonProperty("pid") long pid,
            @JsonProperty("staysUp") boolean isLongRunning,
            @JsonProperty("bootstrapServers") String bootstrapServers,
            @JsonProperty("requiresToken") boolean requiresToken) {}

    /** The stored format of the local stores, and the lexicon that they belong to. Format 1 had no such file. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record StoreFormat(
            @JsonProperty("format") int format,
            @JsonProperty("lexiconId") String lexiconId) {}

    private record SavedInventory(@JsonProperty("rows") Map<String, byte[]> rows) {}

    public Path getReplicaDirectory() {
        return path.resolve("replica");
    }

    Path getBrokerDirectory() {
        return path.resolve("kafka");
    }

    Path getStateDirectory() {
        return path.resolve("stores");
    }

    /** Returns null if no lexicon was ever opened in this directory. */
    public @Nullable Connection readConnection() {
        return readJson(CONNECTION_FILE, Connection.class);
    }

    void writeConnection(Connection connection) {
        writeJson(CONNECTION_FILE, connection);
    }

    /** Whether the local stores are in the format of this release. */
    boolean hasCurrentFormat() {
        return findStoresId() != null;
    }

    /** Returns the id of the lexicon that the local stores belong to, or null unless they are in the format of this release. */
    @Nullable
    String findStoresId() {
        StoreFormat stored = readJson(FORMAT_FILE, StoreFormat.class);
        return stored != null && stored.format == Manifest.FORMAT ? stored.lexiconId : null;
    }

    @Nullable
    Manifest readSavedManifest() {
        byte[] bytes = DurableFiles.read(path.resolve(MANIFEST_FILE));
        return bytes == null ? null : Manifest.read(bytes);
    }

    /** Returns the rows of {@link Tables#INVENTORY_FILES} that were saved with the manifest. */
    Map<String, byte[]> readSavedInventory() {
        SavedInventory saved = readJson(INVENTORY_FILE, SavedInventory.class);
        return saved == null ? Map.of() : saved.rows;
    }

    /** Saves what a recovery cannot take from the input topics: {@code manifest}, and the inventory in {@code replica}. */
    void saveManifest(Manifest manifest, ReplicaReader replica) {
        if (!manifest.equals(readSavedManifest())) {
            Map<String, byte[]> rows = new TreeMap<>();
            replica.getTable(Tables.INVENTORY_FILES).forEach(rows::put);
            writeJson(INVENTORY_FILE, new SavedInventory(rows));
            DurableFiles.write(path.resolve(MANIFEST_FILE), manifest.encode());
        }
    }

    /** Returns 0 if {@link #recordCatchUp} was never called. */
    long readLastCatchUpMillis() {
        return Objects.requireNonNullElse(readJson(CATCH_UP_FILE, Long.class), 0L);
    }

    /** Records that the local stores hold everything that was committed before {@code epochMillis}. */
    void recordCatchUp(long epochMillis) {
        writeJson(CATCH_UP_FILE, epochMillis);
    }

    /** Syncs the local stores, which must be closed. Queries read the replica without comparing it with the topics. */
    void syncStores() throws IOException {
        DurableFiles.syncTree(getStateDirectory());
        DurableFiles.syncTree(getReplicaDirectory());
    }

    /** Deletes the local stores, which are then restored from the topics of {@code lexiconId}. Requires the lock. */
    void resetStores(String lexiconId) throws IOException {
        invalidateStores();
        FileUtils.deleteDirectory(getStateDirectory().toFile());
        FileUtils.deleteDirectory(getReplicaDirectory().toFile());
        Files.deleteIfExists(path.resolve(StoreCompactor.STATE_FILE));
        Files.deleteIfExists(path.resolve(WithdrawnTextPurger.STATE_FILE));
        writeJson(FORMAT_FILE, new StoreFormat(Manifest.FORMAT, lexiconId));
    }

    /** Makes the next process that opens this directory check the format of the topics, and reset the local stores. */
    void invalidateStores() throws IOException {
        Files.deleteIfExists(path.resolve(FORMAT_FILE));
    }

    /** Returns the live process that holds the lock and has finished starting, or null. */
    public @Nullable LockOwner findLockOwner() {
        LockOwner owner = readJson(LOCK_OWNER_FILE, LockOwner.class);
        return owner != null && isLocked() ? owner : null;
    }

    void writeLockOwner(LockOwner owner) {
        writeJson(LOCK_OWNER_FILE, owner);
    }

    /** Returns the state that the process which holds the lock has last saved. */
    public List<SynonymTargetStatus> readSynonymTargets() {
        SynonymTargetStatus[] targets = readJson(SYNONYM_TARGETS_FILE, SynonymTargetStatus[].class);
        return targets == null ? List.of() : List.of(targets);
    }

    void writeSynonymTargets(List<SynonymTargetStatus> targets) {
        writeJson(SYNONYM_TARGETS_FILE, targets);
    }

    long getFreeBytes() {
        return path.toFile().getUsableSpace();
    }

    /** Throws {@link ServiceException} if fewer than {@link #MIN_FREE_BYTES} are free. */
    void checkFreeDiskSpace() {
        long freeBytes = getFreeBytes();
        if (freeBytes < MIN_FREE_BYTES && Files.exists(path)) {
            throw new ServiceException(
                    "the disk of %s is full (%d MB are free). Free some space and start again; no acknowledged record is lost"
                            .formatted(path, freeBytes >> 20));
        }
    }

    /** Locks the directory exclusively until the returned lock is closed or the process ends. */
    DirectoryLock acquireLock() throws IOException, InterruptedException {
        for (int attempt = 0; attempt < MAX_LOCK_ATTEMPTS; attempt++) {
            DirectoryLock lock = DirectoryLock.tryAcquire(path);
            if (lock != null) {
                Files.deleteIfExists(path.resolve(LOCK_OWNER_FILE));
                Files.deleteIfExists(path.resolve(SYNONYM_TARGETS_FILE));
                return lock;
            }
            // Another process may hold the lock briefly, in isLocked().
            Thread.sleep(LOCK_RETRY_DELAY);
        }
        LockOwner owner = findLockOwner();
        throw new ServiceException(
                "%s is in use by another lexstream process%s. Wait for it or stop it, or give another --data directory"
                        .formatted(path, owner == null ? "" : " (pid " + owner.pid + ")"));
    }

    public boolean isLocked() {
        try {
            return DirectoryLock.isHeld(path);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns null if the directory has no file {@code fileName}. */
    <T> @Nullable T readJson(String fileName, Class<T> type) {
        byte[] bytes = DurableFiles.read(path.resolve(fileName));
        return bytes == null ? null : Json.read(bytes, type);
    }

    /** Replaces the file {@code fileName} atomically and durably. */
    void writeJson(String fileName, Object value) {
        DurableFiles.write(path.resolve(fileName), Json.encode(value));
    }
}
