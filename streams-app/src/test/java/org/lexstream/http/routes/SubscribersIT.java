package org.lexstream.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Definition;
import org.lexstream.avro.FeedHealth;
import org.lexstream.codec.Json;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.JsonSerde;
import org.lexstream.testing.SyntheticCorpus;

/** Tests each type of client against one instance with JSON topics. */
@Timeout(300)
class SubscribersIT {

    /** Entries admit no angle brackets, but a browser would decode these references if they were inserted as HTML. */
    private static final String LEMMA_WITH_MARKUP = "x&ltb&gt'c";

    @TempDir
    static Path temporaryDirectory;

    private static HttpServiceFixture fixture;

    @BeforeAll
    static void startService() throws Exception {
        fixture = new HttpServiceFixture(temporaryDirectory.resolve("data"), "json");
        fixture.sendRecord(
                Topic.SENTENCES, "news", SyntheticCorpus.createDocument(new SyntheticCorpus(1).generateSentences(900)));
        fixture.sendDocumentWithNoun(LEMMA_WITH_MARKUP, "javascript:alert(1)");
        fixture.sendDocumentWithNoun("linked", "https://news.example/1");
        sendDefinition("nounaa", "la vie", "nounab", "nounac");
        fixture.sendRecord(
                Topic.FEEDS,
                "feed",
                new FeedHealth("javascript:1", "<b>Daily</b>", 2, "timed out", 7L, Instant.now(), Instant.now()));
        fixture.runFullRefresh();
    }

    @AfterAll
    static void stopService() {
        fixture.close();
    }

    private static void sendDefinition(String lemma, String gloss, String synonym, String antonym) {
        byte[] json = Json.encode(Map.of(
                "lemma",
                lemma,
                "pos",
                "NOUN",
                "gloss",
                gloss,
                "synonyms",
                List.of(synonym),
                "antonyms",
                List.of(antonym)));
        fixture.sendRecord(Topic.DEFINITIONS, lemma, new JsonSerde<>(Definition.class).decode(json));
    }

    private static JsonNode fetchJson(String path) throws Exception {
        return Json.MAPPER.readTree(fixture.fetchBody("api/" + path));
    }

    @Test
    void wordRoutesReturnLexiconData() throws Exception {
        assertThat(fetchJson("entries?word=NounAAs&limit=3").at("/entries/0/neighbors"))
                .hasSize(3);
        assertThat(fetchJson("entries?word=unseen").get("reason").asText()).contains("has not been seen");
        List<JsonNode> suggestions = fetchJson("search?prefix=NounA&limit=50")
                .get("entries")
                .valueStream()
                .toList();
        assertThat(suggestions).allMatch(entry -> entry.get("lemma").asText().startsWith("nouna"));
        assertThat(suggestions.get(0).get("frequency"))
                .isEqualTo(fetchJson("entries?word=nounaa").at("/entries/0/frequency"));
        assertThat(fetchJson("explain?word=nounaa&other=nounab").at("/channels/0/contexts"))
                .isNotEmpty();
        assertThat(fetchJson("examples?word=linked&limit=2").findValuesAsText("url"))
                .containsExactly("https://news.example/1", "https://news.example/1");
        assertThat(fetchJson("reasons?word=nounaa").findValues("HUBNESS").stream()
                        .map(JsonNode::asDouble))
                .anyMatch(contribution -> contribution > 0)
                .anyMatch(contribution -> contribution < 0);
        assertThat(fetchJson("concepts?word=nounaa").at("/entries/0/concepts")).isNotEmpty();
        assertThat(fetchJson("antonyms?word=nounaa").findValuesAsText("lemma")).contains("mort");
        assertThat(fetchJson("opposition?word=nounaa&other=mort")
                        .get("antonyms")
                        .asBoolean())
                .isTrue();
        assertThat(fixture.fetchBody("api/export").lines())
                .allMatch(line -> line.split("\t").length == 8)
                .anyMatch(line -> line.startsWith(LEMMA_WITH_MARKUP));
    }

    @Test
    void metricsCoverLexiconStreamsAndJvm() throws Exception {
        assertThat(fixture.fetchBody("metrics"))
                .contains(
                        "\nlexstream_entries ",
                        "\nlexstream_feed_failures{",
                        "\nkafka_stream_thread_commit_total{thread_id=",
                        "\nkafka_stream_alive_stream_threads{",
                        "\njvm_gc_collection_seconds_count{",
                        "\nprocess_cpu_seconds_total ");
    }

    @Test
    void resumedEventStreamMatchesExport() throws Exception {
        fixture.sendDocumentWithNoun("withdrawn", null);
        fixture.runFullRefresh();
        Map<String, String> table = new TreeMap<>();
        String eventId = applyEventsUntil(null, table, () -> table.containsKey("NOUN withdrawn"));
        fixture.sendRecord(Topic.SENTENCES, "withdrawn", null);
        fixture.sendDocumentWithNoun("added", null);
        fixture.runFullRefresh();
        List<String> export =
                fixture.fetchBody("api/export?format=jsonl").lines().toList();
        applyEventsUntil(eventId, table, () -> List.copyOf(table.values()).equals(export));
        assertThat(table).containsKey("NOUN added").doesNotContainKey("NOUN withdrawn");

        try (var consumer = fixture.instance.getClient().getCluster().createConsumer()) {
            consumer.assign(fixture.instance.getClient().getCluster().getPartitions(List.of(Topic.NEIGHBORS)));
            Map<String, String> fromKafka = new HashMap<>();
            await().pollInSameThread().atMost(Duration.ofSeconds(60)).untilAsserted(() -> {
                for (var record : consumer.poll(Duration.ofMillis(100))) {
                    String entry = record.value() == null
                            ? null
                            : serializeWithoutVersion(Json.MAPPER.readTree(record.value()));
                    fromKafka.compute(new String(record.key(), UTF_8), (_, _) -> entry);
                }
                assertThat(fromKafka.values()).containsExactlyInAnyOrderElementsOf(export);
            });
        }
    }

    @Test
    void eventIdOfAnotherLexiconStartsAfresh() throws Exception {
        for (String eventId : List.of("AAAAAAAAAAAAAAAAAAAAAg:1,1", "1,1")) {
            try (Stream<String> lines = fixture.fetchBody(
                    HttpRequest.newBuilder(fixture.resolveUri("api/neighbors?after=" + eventId)),
                    HttpResponse.BodyHandlers.ofLines())) {
                assertThat(lines.filter(line -> line.startsWith("data: ")).findFirst())
                        .contains("data: {\"resumed\":false}");
            }
        }
    }

    @Test
    void withdrawalOfMostDocumentsRequiresTheirNumber() throws Exception {
        for (String query : List.of("to=2091-01-01", "to=2091-01-01&expect=1")) {
            assertThat(fixture.fetchBody(
                            HttpRequest.newBuilder(fixture.resolveUri("api/documents?" + query))
                                    .DELETE(),
                            HttpResponse.BodyHandlers.ofString()))
                    .contains("nothing was withdrawn");
        }
        assertThat(fetchJson("documents?id=news").get("documents").asInt()).isEqualTo(1);
    }

    private static JsonNode postBody(String path, String contentType, String body) throws Exception {
        return Json.MAPPER.readTree(fixture.fetchBody(
                HttpRequest.newBuilder(fixture.resolveUri("api/" + path))
                        .header("Content-Type", contentType)
                        .POST(HttpRequest.BodyPublishers.ofString(body)),
                HttpResponse.BodyHandlers.ofString()));
    }

    @Test
    void postedArticlesAreAcknowledgedWithTheirErrors() throws Exception {
        JsonNode result = postBody("articles?columns=text=prose", "text/csv", "id,prose\nposted,Ahoy!\nempty,\n");

        assertThat(result.get("ids")).map(JsonNode::asText).containsExactly("posted");
        assertThat(result.get("notes").findValuesAsText("location")).containsExactly("request:2", "request:3");
        assertThat(postBody("articles", "application/json", "{}").get("error").asText())
                .startsWith("no article was accepted");
    }

    @Test
    void batchLookupAndFilteredStreamReturnOnlyTheGivenWords() throws Exception {
        String lemma = fetchJson("search").at("/entries/3/lemma").asText();

        JsonNode results = postBody("lookup?limit=1", "application/json", "{\"words\": [\"zzzz\", \"" + lemma + "\"]}")
                .get("results");

        assertThat(results.at("/0/reason").asText()).contains("zzzz");
        assertThat(results.at("/1/entries/0/lemma").asText()).isEqualTo(lemma);
        try (Stream<String> lines = fixture.fetchBody(
                HttpRequest.newBuilder(fixture.resolveUri("api/neighbors?word=zzzz," + lemma)),
                HttpResponse.BodyHandlers.ofLines())) {
            assertThat(lines.filter(line -> line.contains("\"lemma\""))
                            .findFirst()
                            .orElseThrow())
                    .startsWith("data: {\"lemma\":\"" + lemma + '"');
        }
    }

    private static String serializeWithoutVersion(JsonNode entry) {
        return ((ObjectNode) entry).without("version").toString();
    }

    /** Applies events to {@code table} until {@code isDone} holds, and returns the id of the last event. */
    private static String applyEventsUntil(String lastEventId, Map<String, String> table, BooleanSupplier isDone)
            throws Exception {
        HttpRequest.Builder request = HttpRequest.newBuilder(fixture.resolveUri("api/neighbors"));
        String eventId = lastEventId;
        try (Stream<String> lines = fixture.fetchBody(
                lastEventId == null ? request : request.header("Last-Event-ID", lastEventId),
                HttpResponse.BodyHandlers.ofLines())) {
            Iterator<String> values = lines.filter(line -> line.contains(": "))
                    .map(line -> line.split(": ", 2)[1])
                    .iterator();
            while (!isDone.getAsBoolean()) {
                String event = values.next();
                eventId = values.next();
                JsonNode data = Json.MAPPER.readTree(values.next());
                String key =
                        data.path("pos").asText() + ' ' + data.path("lemma").asText();
                switch (event) {
                    case "start" -> assertThat(data.get("resumed").asBoolean()).isEqualTo(lastEventId != null);
                    case "removed" -> table.remove(key);
                    default -> table.put(key, serializeWithoutVersion(data));
                }
            }
        }
        return eventId;
    }

    @Test
    void luceneMatchesDocumentAfterLiveSynonymUpdate() throws Exception {
        Path file = temporaryDirectory.resolve("synonyms.txt");
        try (SynonymSinkWorker _ =
                new SynonymSinkWorker(fixture.instance.getClient().getCluster(), file)) {
            await().atMost(Duration.ofSeconds(60)).until(() -> Files.exists(file));
            assertThat(Files.readAllLines(file)).contains("nounaa => nounaa, nounab");
            assertThat(LuceneSynonymSearch.matchesDocument(file, "nounbas", "The nounbbs were raised."))
                    .isFalse();

            sendDefinition("nounba", "un impôt", "nounbb", "nounbc");
            await().atMost(Duration.ofSeconds(60))
                    .until(() -> LuceneSynonymSearch.matchesDocument(file, "nounbas", "The nounbbs were raised."));
            await().untilAsserted(() ->
                    assertThat(Files.readString(file)).isEqualTo(fixture.fetchBody("api/export?format=solr")));
        }
    }
}
