package org.lexstream.topology.support;

import java.util.List;
import java.util.function.Function;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.streams.AutoOffsetReset;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.processor.TimestampExtractor;
import org.apache.kafka.streams.processor.api.ProcessorSupplier;
import org.apache.kafka.streams.state.KeyValueBytesStoreSupplier;
import org.apache.kafka.streams.state.Stores;
import org.lexstream.config.Settings;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.TypedTopic;

/** Adds processors to a {@link Topology}, each with its sources, its RocksDB store, its commit hook and its sinks. */
public final class TopologyAssembler {
    /** Streams drops a record with a negative timestamp, which a producer may send. */
    private static final TimestampExtractor NON_NEGATIVE_TIMESTAMP = (record, _) -> Math.max(0, record.timestamp());

    private final Topology topology = new Topology();
    private final ProcessorDependencies dependencies;
    private final String prefix;

    public TopologyAssembler(ProcessorDependencies dependencies) {
        this.dependencies = dependencies;
        this.prefix = dependencies.views().getSettings().get(Settings.PREFIX);
    }

    /** Adds a processor whose store and node are named by {@code id}. */
    public void addProcessor(
            ProcessorId id,
            Function<TaskContext, TaskProcessor> factory,
            List<TypedTopic<?>> inputs,
            List<TypedTopic<?>> outputs) {
        String name = id.getStoreName();
        String[] sources = inputs.stream().map(input -> addSource(name, input)).toArray(String[]::new);
        ProcessorSupplier<byte[], Object, RoutingKey, Object> supplier =
                () -> new StreamsProcessor(id, factory, dependencies);
        topology.addProcessor(name, supplier, sources);
        topology.addStateStore(
                Stores.keyValueStoreBuilder(createStoreSupplier(id), Serdes.ByteArray(), Serdes.ByteArray()), name);
        topology.addStateStore(CommitHook.createStoreBuilder(name), name);
        for (TypedTopic<?> output : outputs) {
            topology.addSink(
                    getSinkName(id, output.topic()),
                    output.topic().getName(prefix),
                    RoutingKey.SERIALIZER,
                    output.serde().serializer(),
                    RoutingKey.PARTITIONER,
                    name);
        }
    }

    private KeyValueBytesStoreSupplier createStoreSupplier(ProcessorId id) {
        return GuardedStore.createSupplier(
                id.getStoreName(),
                store -> id.hasReplicatedChangelog()
                        ? new ReplicaBackedStore(store, dependencies.views().getReader())
                        : new GuardedStore(store));
    }

    public Topology getTopology() {
        return topology;
    }

    static String getSinkName(ProcessorId id, Topic topic) {
        return id.getStoreName() + "-to-" + topic.getName("");
    }

    private String addSource(String processorName, TypedTopic<?> input) {
        String name = processorName + "-from-" + input.topic().getName("");
        topology.addSource(
                (AutoOffsetReset) null,
                name,
                NON_NEGATIVE_TIMESTAMP,
                new ByteArrayDeserializer(),
                input.serde().deserializer(),
                input.topic().getName(prefix));
        return name;
    }
}
