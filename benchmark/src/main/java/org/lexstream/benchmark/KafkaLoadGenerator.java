package org.lexstream.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Document;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Token;
import org.lexstream.codec.Decisions;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Keys;

/**
 * Produces documents and consumes neighbor lists with plain Kafka clients.
 *
 * <p>A document can contain a <em>probe</em>: a unique noun that occurs often enough to become an entry. Its list is
 * ranked together with the other entries that the document made stale, so the time until it is published measures their
 * lag.
 */
final class KafkaLoadGenerator implements AutoCloseable {
    private static final int PROBE_OCCURRENCES = 12;
    private static final int MIN_PROBE_SENTENCE_TOKENS = 10;

    private final KafkaCluster clientFactory;
    private final KafkaProducer<byte[], byte[]> producer;
    private final KafkaConsumer<byte[], byte[]> consumer;
    private final AvroSerde<Document> serde = new AvroSerde<>(Document.class);
    private final Map<String, Long> sendNanosByProbeKey = new HashMap<>();
    private final List<Double> lagSeconds = new ArrayList<>();
    private long lastListNanos;
    private long listCount;
    private long listByteCount;

    KafkaLoadGenerator(String bootstrapServers) {
        clientFactory = new KafkaCluster(bootstrapServers, new Settings(Map.of("kafka.producer.linger.ms", "0")));
        producer = clientFactory.createProducer();
        consumer = clientFactory.createConsumer();
        List<TopicPartition> partitions = clientFactory.getPartitions(List.of(Topic.NEIGHBORS));
        consumer.assign(partitions);
        consumer.endOffsets(partitions).forEach(consumer::seek);
    }

    /**
     * Sends {@code document} synchronously and returns its token count. Inserting a probe modifies {@code document}.
     */
    int sendDocument(Document document, boolean insertProbe) {
        String probeLemma = "probe" + UUID.randomUUID().toString().replace("-", "");
        // Short sentences such as "Advertisement" would become identical and be deduplicated.
        List<Token> nouns = document.getSentences().stream()
                .filter(sentence -> sentence.getTokens().size() >= MIN_PROBE_SENTENCE_TOKENS)
                .distinct()
                .flatMap(sentence -> sentence.getTokens().stream()
                        .filter(token -> token.getUpos().equals("NOUN"))
                        .limit(1))
                .limit(PROBE_OCCURRENCES)
                .toList();
        boolean hasProbe = insertProbe && nouns.size() == PROBE_OCCURRENCES;
        if (hasProbe) {
            for (Token noun : nouns) {
                noun.setForm(probeLemma);
                noun.setLemma(probeLemma);
            }
        }
        clientFactory.awaitResult(producer.send(new ProducerRecord<>(
                clientFactory.getTopicName(Topic.SENTENCES), probeLemma.getBytes(UTF_8), serde.encode(document))));
        if (hasProbe) {
            sendNanosByProbeKey.put(Keys.entry(probeLemma, Pos.NOUN), System.nanoTime());
        }
        return BenchmarkCorpus.countTokens(document);
    }

    void sendBlockDecision(String lemma) {
        Decision block = Decisions.of(Action.BLOCK, lemma, null, null);
        clientFactory.awaitResult(producer.send(new ProducerRecord<>(
                clientFactory.getTopicName(Topic.CURATION),
                Decisions.createKey(block).getBytes(UTF_8),
                new AvroSerde<>(Decision.class).encode(block))));
    }

    /** Consumes lists until {@code deadlineNanos}, a value of {@link System#nanoTime}. */
    void consumeUntil(long deadlineNanos) {
        while (deadlineNanos - System.nanoTime() > 0) {
            Duration timeout = Duration.ofNanos(Math.max(0, deadlineNanos - System.nanoTime()));
            for (ConsumerRecord<byte[], byte[]> record : consumer.poll(timeout)) {
                lastListNanos = System.nanoTime();
                listCount++;
                listByteCount += record.serializedKeySize() + Math.max(0, record.serializedValueSize());
                Long sendNanos = sendNanosByProbeKey.remove(new String(record.key(), UTF_8));
                if (sendNanos != null) {
                    lagSeconds.add((lastListNanos - sendNanos) / 1e9);
                }
            }
        }
    }

    /** Consumes until no list has arrived for {@code quietTime}. */
    void consumeUntilQuiet(Duration quietTime) {
        long previousCount;
        do {
            previousCount = listCount;
            consumeUntil(System.nanoTime() + quietTime.toNanos());
        } while (listCount > previousCount);
    }

    /** Consumes until the list of every pending probe has arrived, then returns and clears the lags in seconds. */
    double[] awaitProbeLags() {
        long deadlineNanos = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        while (!sendNanosByProbeKey.isEmpty()) {
            if (System.nanoTime() > deadlineNanos) {
                throw new IllegalStateException(
                        "timed out after 1 minute waiting for the lists of probes " + sendNanosByProbeKey.keySet());
            }
            consumeUntil(System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(20));
        }
        double[] lags = lagSeconds.stream().mapToDouble(lag -> lag).toArray();
        lagSeconds.clear();
        return lags;
    }

    long getLastListNanos() {
        return lastListNanos;
    }

    long getListByteCount() {
        return listByteCount;
    }

    long getListCount() {
        return listCount;
    }

    @Override
    public void close() {
        producer.close();
        consumer.close();
    }
}
