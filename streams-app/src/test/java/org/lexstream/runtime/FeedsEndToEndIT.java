package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Article;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.config.Settings;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.FeedStatus;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Keys;
import org.lexstream.testing.TopologyTestHarness;

/** Covers the path from a changing, failing feed to the neighbors topic, with a real broker and Connect worker. */
@Timeout(300)
class FeedsEndToEndIT {
    private static final String DRINK =
            "The waiter poured the hot %1$s. She drank a cup of %1$s. We brewed fresh %1$s. ";
    private static final String VEHICLE =
            "The driver parked the old %1$s. He repaired a broken %1$s. They rented a big %1$s. ";
    private static final String THRESHOLD = "threshold=3";

    @TempDir
    Path tempDirectory;

    private volatile String feed = "";
    private volatile int status = 200;

    @Test
    void changingFeedProducesNeighborsOfLatestArticles() throws Exception {
        HttpServer feedServer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        feedServer.createContext("/feed", this::handleRequest);
        feedServer.start();
        String url = "http://127.0.0.1:" + feedServer.getAddress().getPort() + "/feed";
        try (EmbeddedBroker broker = EmbeddedBroker.start(tempDirectory.resolve("broker"), 0)) {
            Settings settings = TopologyTestHarness.parseSettings(
                    THRESHOLD,
                    "store.memory.mb=64",
                    "feeds.interval.ms=100",
                    "feeds.timeout.ms=1000",
                    "feeds.host.delay.ms=0",
                    "feeds.pages=never");
            LexiconLocator locator =
                    new LexiconLocator(new DataDirectory(tempDirectory.resolve("data")), broker.getAddress(), settings);
            publishFeed(
                    buildItem(1, DRINK, "coffee"),
                    buildItem(2, VEHICLE, "truck"),
                    buildItem(2, VEHICLE, "truck"),
                    buildItem(3, DRINK, "cider"));
            try (LexiconInstance instance = startInstance(locator, url)) {
                awaitHealth(instance, "not modified (3 items)");
                status = 429;
                awaitHealth(instance, "HTTP 429: too many requests");
                status = 0;
                awaitHealth(instance, "request timed out after 1000 ms");
                publishFeed(
                        buildItem(4, VEHICLE, "car"),
                        buildItem(3, DRINK, "tea"),
                        buildItem(2, VEHICLE, "truck"),
                        buildItem(1, DRINK, "coffee"));
                awaitHealth(instance, "not modified (4 items)");
            }
            publishFeed(buildItem(5, DRINK, "cocoa"), buildItem(4, VEHICLE, "car"));
            try (LexiconInstance instance = startInstance(locator, url)) {
                awaitHealth(instance, "not modified (2 items)");
                LexiconClient client = instance.getClient();
                List<String> sent = new ArrayList<>();
                readTopic(
                        client.getCluster(),
                        Topic.ARTICLES,
                        (key, value) -> sent.add(value == null ? "" : key.substring(key.indexOf('/'))));
                assertThat(sent)
                        .filteredOn(key -> !key.isEmpty())
                        .containsExactlyInAnyOrder("/1", "/2", "/3", "/3", "/4", "/5");

                withdrawOnAnotherPartition(client.getCluster());
                client.awaitPublished(client.requestRefresh(), () -> {});
                Map<String, List<String>> lists = readPublishedNeighbors(client.getCluster());
                assertThat(lists.get("truck|NOUN")).startsWith("car");
                assertThat(lists.get("coffee|NOUN").subList(0, 2)).containsExactlyInAnyOrder("tea", "cocoa");
                assertThat(lists).doesNotContainKeys("cider|NOUN", "wagon|NOUN").isEqualTo(computeExpectedNeighbors());
            }
        } finally {
            feedServer.stop(0);
        }
    }

    private static LexiconInstance startInstance(LexiconLocator locator, String url)
            throws IOException, InterruptedException {
        LexiconInstance instance = LexiconInstance.start(locator, OpenMode.LOAD);
        instance.startFeedWorker(FeedWorker.buildConnectorConfig(locator.userSettings(), List.of(url)));
        return instance;
    }

    /** Each call generates a new GUID and tracking parameter. */
    private static String buildItem(int number, String template, String word) {
        return "<item><guid isPermaLink='false'>%1$d</guid><link>/%2$d?utm_id=%1$d</link><description>%3$s</description></item>"
                .formatted(System.nanoTime(), number, template.formatted(word));
    }

    private void publishFeed(String... items) {
        feed = Stream.of(items).collect(joining("", "<rss><channel>", "</channel></rss>"));
        status = 200;
    }

    /** Sends no response if {@link #status} is 0. */
    private void handleRequest(HttpExchange exchange) throws IOException {
        int code = status;
        String body = feed;
        String etag = "\"" + body.hashCode() + "\"";
        if (code != 0) {
            try (exchange) {
                if (code == 200 && etag.equals(exchange.getRequestHeaders().getFirst("If-None-Match"))) {
                    code = 304;
                }
                exchange.getResponseHeaders().putAll(Map.of("ETag", List.of(etag), "Retry-After", List.of("1")));
                exchange.sendResponseHeaders(code, code == 200 ? 0 : -1);
                exchange.getResponseBody().write(code == 200 ? body.getBytes(UTF_8) : new byte[0]);
            }
        }
    }

    private static void awaitHealth(LexiconInstance instance, String message) {
        await().atMost(Duration.ofMinutes(2))
                .untilAsserted(
                        () -> assertThat(FeedStatus.readAll(instance.getClient().getReplica(), Instant.now()))
                                .map(FeedStatus::message)
                                .containsExactly(message));
    }

    /** Sends an article and its tombstone to different partitions, as producers with different partitioners do. */
    private static void withdrawOnAnotherPartition(KafkaCluster cluster) throws Exception {
        byte[] article = ("{\"text\": \"" + VEHICLE.formatted("wagon") + "\"}").getBytes(UTF_8);
        int ownerPartition = Keys.partition("wire", 2);
        try (KafkaProducer<byte[], byte[]> producer = cluster.createProducer()) {
            producer.send(new ProducerRecord<>(
                            cluster.getTopicName(Topic.ARTICLES), ownerPartition, "wire".getBytes(UTF_8), article))
                    .get();
            producer.send(new ProducerRecord<>(
                            cluster.getTopicName(Topic.ARTICLES), 1 - ownerPartition, "wire".getBytes(UTF_8), null))
                    .get();
        }
    }

    private static void readTopic(KafkaCluster cluster, Topic topic, BiConsumer<String, byte[]> action) {
        try (KafkaConsumer<byte[], byte[]> consumer = cluster.createConsumer()) {
            List<TopicPartition> partitions = cluster.getPartitions(List.of(topic));
            consumer.assign(partitions);
            consumer.endOffsets(partitions).forEach((partition, end) -> {
                while (consumer.position(partition) < end) {
                    consumer.poll(Duration.ofMillis(50))
                            .forEach(record -> action.accept(new String(record.key(), UTF_8), record.value()));
                }
            });
        }
    }

    private static Map<String, List<String>> readPublishedNeighbors(KafkaCluster cluster) {
        AvroSerde<Entry> serde = new AvroSerde<>(Entry.class);
        Map<String, List<String>> lists = new TreeMap<>();
        readTopic(
                cluster,
                Topic.NEIGHBORS,
                (key, value) ->
                        lists.compute(key, (_, _) -> value == null ? null : getNeighborLemmas(serde.decode(value))));
        return lists;
    }

    private Map<String, List<String>> computeExpectedNeighbors() {
        try (TopologyTestHarness harness = new TopologyTestHarness(tempDirectory.resolve("rig"), THRESHOLD)) {
            Map.of("coffee", DRINK, "tea", DRINK, "cocoa", DRINK, "truck", VEHICLE, "car", VEHICLE)
                    .forEach((word, template) -> harness.send(
                            Topic.ARTICLES,
                            word,
                            Article.newBuilder()
                                    .setText(template.formatted(word))
                                    .build()));
            harness.runRefresh();
            Map<String, List<String>> lists = new TreeMap<>();
            harness.getLexicon()
                    .forEachEntry(
                            entry -> lists.put(Keys.entry(entry.getLemma(), entry.getPos()), getNeighborLemmas(entry)));
            return lists;
        }
    }

    private static List<String> getNeighborLemmas(Entry entry) {
        return entry.getNeighbors().stream().map(Neighbor::getLemma).toList();
    }
}
