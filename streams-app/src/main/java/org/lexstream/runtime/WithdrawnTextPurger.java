package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.kafka.streams.KafkaStreams;
import org.apache.kafka.streams.StoreQueryParameters;
import org.apache.kafka.streams.errors.InvalidStateStoreException;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.state.QueryableStoreType;
import org.apache.kafka.streams.state.internals.RocksDBStore;
import org.apache.kafka.streams.state.internals.StateStoreProvider;
import org.apache.kafka.streams.state.internals.WrappedStateStore;
import org.lexstream.kafka.ServiceException;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Topic;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/**
 * Compacts the open stores and the replica once text has been withdrawn, at most once in each {@code segment.ms} of the
 * sentences topic. An idle RocksDB neither flushes its deletions nor compacts. Not thread-safe, except for {@link #close}.
 */
final class WithdrawnTextPurger implements AutoCloseable {
    static final String STATE_FILE = "purged.json";

    /** {@code removedCount} is the value of {@link #countRemovals} at the last compaction. */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record State(
            @JsonProperty("removed") long removedCount,
            @JsonProperty("at") long atMillis) {}

    /** Selects the stores of one name, of active and standby tasks, as Streams holds them. */
    private static final class RawStores implements QueryableStoreType<Object> {
        @Override
        public boolean accepts(StateStore store) {
            return true;
        }

        @Override
        public Object create(StateStoreProvider provider, String storeName) {
            return provider.stores(storeName, this);
        }
    }

    private final InstanceResources resources;
    private final KafkaStreams streams;
    private final Duration interval;
    private final CancellableCompaction replicaCompaction = new CancellableCompaction();
    private State state;

    WithdrawnTextPurger(InstanceResources resources, KafkaStreams streams) {
        this.resources = resources;
        this.streams = streams;
        interval = Duration.ofMillis(requireNonNull(resources
                .topics()
                .fetchLongConfig(List.of(Topic.SENTENCES), "segment.ms")
                .get(Topic.SENTENCES)));
        State saved = resources.dataDirectory().readJson(STATE_FILE, State.class);
        state = Objects.requireNonNullElse(saved, new State(0, System.currentTimeMillis()));
        if (saved == null) {
            resources.dataDirectory().writeJson(STATE_FILE, state);
        }
    }

    /** Blocks during the compaction. One that a rebalance interrupts is repeated at the next call. */
    void purgeIfDue() {
        long nowMillis = System.currentTimeMillis();
        if (nowMillis - state.atMillis < interval.toMillis() || streams.state() != KafkaStreams.State.RUNNING) {
            return;
        }
        long removedCount = countRemovals(resources.replica().getRefreshStatus());
        try {
            if (removedCount > state.removedCount && compactStores() && compactReplica()) {
                state = new State(removedCount, nowMillis);
                resources.dataDirectory().writeJson(STATE_FILE, state);
            }
        } catch (InvalidStateStoreException _) {
            // A rebalance has begun.
        } catch (RocksDBException e) {
            throw new ServiceException("cannot compact the stores: " + e.getMessage(), e);
        }
    }

    /** Grows with each token that is removed, and each change of a definition or decision, up to the last full refresh. */
    private static long countRemovals(RefreshStatus status) {
        return status.completedChanges() - status.completedTokens();
    }

    /** The corpus index holds the words of a withdrawn document until its segment is rebuilt. */
    private boolean compactReplica() throws RocksDBException {
        resources.replica().getCorpusIndex().purgeDeletedRecords();
        return replicaCompaction.run(resources.replica()::compact);
    }

    private boolean compactStores() throws RocksDBException {
        for (ProcessorId processor : ProcessorId.values()) {
            for (Object store : listLocalStores(processor)) {
                if (!compactStore(store)) {
                    return false;
                }
            }
        }
        return true;
    }

    private List<?> listLocalStores(ProcessorId processor) {
        String inputTopic = resources.cluster().getTopicName(processor.getControlTopic());
        boolean isLocal = streams.metadataForLocalThreads().stream()
                .flatMap(thread -> Stream.concat(thread.activeTasks().stream(), thread.standbyTasks().stream()))
                .flatMap(task -> task.topicPartitions().stream())
                .anyMatch(partition -> partition.topic().equals(inputTopic));
        return isLocal
                ? (List<?>)
                        streams.store(StoreQueryParameters.fromNameAndType(processor.getStoreName(), new RawStores())
                                .enableStaleStores())
                : List.of();
    }

    /** Streams has no API for this, so two fields of its {@code RocksDBStore} are read by reflection. */
    private static boolean compactStore(Object store) throws RocksDBException {
        if (store instanceof WrappedStateStore<?, ?, ?> wrapper) {
            return compactStore(wrapper.wrapped());
        }
        try {
            RocksDB db = (RocksDB) FieldUtils.readField((RocksDBStore) store, "db", true);
            return FieldUtils.readField(store, "configSetter", true) instanceof StreamsConfiguration configuration
                    && db != null
                    && configuration.getCompaction().run(options -> db.compactRange(null, null, null, options));
        } catch (IllegalAccessException e) {
            throw new LinkageError("cannot read the fields of " + store.getClass(), e);
        }
    }

    /** Cancels a compaction of the replica. Streams cancels that of a store when it closes it. */
    @Override
    public void close() {
        replicaCompaction.close();
    }
}
