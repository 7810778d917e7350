package org.lexstream.runtime;

import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.replica.ReplicaConsumer;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.replica.StoreMemory;

/** The replica of a data directory, open for writing, with its consumer and the memory that all local stores share. */
record LocalReplica(ResourceStack stack, StoreMemory memory, ReplicaStore store, ReplicaConsumer consumer)
        implements AutoCloseable {
    /** A record ends the wait at once, so a long one only saves the requests of an idle service. */
    private static final int FETCH_WAIT_MILLIS = 5_000;

    /** The replica has read records that the broker no longer has, so the internal topics may be inconsistent. */
    static final class AheadOfBrokerException extends Exception {
        private static final long serialVersionUID = 1L;

        /** The manifest that the replica holds. */
        final transient @Nullable Manifest manifest;

        AheadOfBrokerException(TopicPartition partition, @Nullable Manifest manifest) {
            super("the log of " + partition + " has lost its last records");
            this.manifest = manifest;
        }
    }

    /** Returns once the replica holds everything that is committed. */
    static LocalReplica open(DataDirectory directory, KafkaCluster cluster, TopicAdmin topics, String lexiconId)
            throws AheadOfBrokerException {
        ResourceStack stack = new ResourceStack();
        try {
            StoreMemory memory =
                    stack.register(new StoreMemory(cluster.settings().get(Settings.STORE_MEMORY)));
            StoreCompactor compactor = stack.register(new StoreCompactor(directory, memory));
            ReplicaStore store = stack.register(ReplicaStore.openForWriting(directory.getReplicaDirectory(), memory));
            checkPositions(store, topics);
            stack.register(() -> compactor.readTokenCounts(store));
            ReplicaConsumer consumer = stack.register(new ReplicaConsumer(
                    cluster.createConsumer(Map.of("fetch.max.wait.ms", FETCH_WAIT_MILLIS)),
                    cluster.getPartitions(Topic.REPLICATED),
                    lexiconId,
                    store));
            consumer.catchUp();
            return new LocalReplica(stack, memory, store, consumer);
        } catch (Throwable e) {
            stack.close();
            throw e;
        }
    }

    private static void checkPositions(ReplicaStore store, TopicAdmin topics) throws AheadOfBrokerException {
        for (var end : topics.fetchOffsets(Topic.REPLICATED, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED)
                .entrySet()) {
            if (store.getTable(Tables.REPLICA_POSITIONS)
                            .getOrDefault(end.getKey().toString(), 0L)
                    > end.getValue()) {
                throw new AheadOfBrokerException(end.getKey(), store.findManifest());
            }
        }
    }

    @Override
    public void close() {
        stack.close();
    }
}
