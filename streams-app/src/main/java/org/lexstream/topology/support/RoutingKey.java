package org.lexstream.topology.support;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.streams.processor.StreamPartitioner;
import org.jspecify.annotations.Nullable;

/** A record's key, and its target: a partition number, {@link #ALL_PARTITIONS} or {@link #BY_KEY}. */
public record RoutingKey(int partition, byte @Nullable [] key) {
    static final int ALL_PARTITIONS = -1;
    static final int BY_KEY = -2;

    static final Serializer<RoutingKey> SERIALIZER = (_, routingKey) -> routingKey.key;

    @SuppressWarnings({"deprecation", "removal"}) // It is still the interface's only abstract method.
    static final StreamPartitioner<RoutingKey, Object> PARTITIONER =
            (_, routingKey, _, partitionCount) -> switch (routingKey.partition) {
                case BY_KEY -> Optional.empty();
                case ALL_PARTITIONS ->
                    Optional.of(IntStream.range(0, partitionCount).boxed().collect(Collectors.toSet()));
                default -> Optional.of(Set.of(routingKey.partition));
            };
}
