import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.serde.AvroSerde;

static final String TOPIC = "lexstream.neighbors";

/** Loads a lexicon into a map, then prints each update. {@code args[0]} is the bootstrap server. */
void main(String[] args) {
    Map<String, Object> config = Map.of("bootstrap.servers", args[0], "isolation.level", "read_committed");
    Map<String, Entry> lexicon = new HashMap<>();
    var valueDeserializer = new AvroSerde<>(Entry.class).deserializer();
    try (var consumer = new KafkaConsumer<>(config, new StringDeserializer(), valueDeserializer)) {
        List<TopicPartition> partitions = consumer.partitionsFor(TOPIC).stream()
                .map(info -> new TopicPartition(TOPIC, info.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.seekToBeginning(partitions);
        Map<TopicPartition, Long> endOffsets = consumer.endOffsets(partitions);
        boolean isLoaded = false;
        while (true) {
            for (var record : consumer.poll(Duration.ofSeconds(1))) {
                // A null value is a tombstone, for which compute removes the key.
                Entry entry = lexicon.compute(record.key(), (_, _) -> record.value());
                if (isLoaded) {
                    IO.println(record.key() + " " + (entry == null ? "deleted" : getTopNeighbors(entry)));
                }
            }
            if (!isLoaded && partitions.stream().allMatch(p -> consumer.position(p) >= endOffsets.get(p))) {
                isLoaded = true;
                IO.println("loaded " + lexicon.size() + " entries");
            }
        }
    }
}

List<String> getTopNeighbors(Entry entry) {
    return entry.getNeighbors().stream().limit(5).map(Neighbor::getLemma).toList();
}
