package org.lexstream.http.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.lexstream.avro.Document;
import org.lexstream.codec.Json;
import org.lexstream.config.Settings;
import org.lexstream.http.routes.HttpApi;
import org.lexstream.protocol.Topic;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.OpenMode;
import org.lexstream.serde.AvroSerde;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** One service and one browser for all browser tests. The service can be restarted on the same port. */
final class PageFixture implements AutoCloseable {
    final HeadlessBrowser browser = HeadlessBrowser.open();
    final Path directory;

    private final HttpClient httpClient =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private LexiconInstance instance;
    private URI baseUri;
    private boolean hasCorpus;

    PageFixture(Path directory) {
        this.directory = directory;
    }

    void startService() throws IOException, InterruptedException {
        Settings settings = TopologyTestHarness.parseSettings(
                "http.port=" + (baseUri == null ? 0 : baseUri.getPort()),
                "broker.port=0",
                "partitions=1",
                "threshold=3",
                "store.memory.mb=64",
                "feeds.pages=never");
        HttpApi api = HttpApi.start(settings);
        baseUri = api.getBaseUri();
        instance = LexiconInstance.start(
                new LexiconLocator(new DataDirectory(directory.resolve("data")), null, settings), OpenMode.SERVE);
        api.attach(instance);
    }

    void stopService() {
        if (instance != null) {
            instance.close();
            instance = null;
        }
    }

    LexiconInstance getInstance() {
        return instance;
    }

    /** Sends the {@link PageCorpus} and waits for its entries, unless that was done before. */
    void loadCorpus() throws InterruptedException {
        if (!hasCorpus) {
            hasCorpus = true;
            sendDocuments(PageCorpus.createDocuments());
            runFullRefresh();
        }
    }

    void sendDocuments(Map<String, Document> documents) {
        AvroSerde<Document> serde = new AvroSerde<>(Document.class);
        documents.forEach((id, document) -> instance.getClient().send(Topic.SENTENCES, id, serde.encode(document)));
        instance.getClient().flush();
    }

    /** Sends a document in which {@code noun} shares its contexts with the synthetic nouns. */
    void sendDocumentWithNoun(String noun) {
        sendDocuments(Map.of(
                noun,
                PageCorpus.createDocument(
                        new SyntheticCorpus(noun.hashCode()).generateSentencesWith(noun, 30),
                        "The Daily",
                        LocalDate.of(2020, 5, 1))));
    }

    void runFullRefresh() throws InterruptedException {
        instance.getAdmin().getRefreshes().runRefresh();
    }

    /** Loads the page with {@code query}, such as {@code ?word=tariff}. */
    void openPage(String query) {
        browser.navigateTo(URI.create(baseUri + query));
    }

    /** Sends a request with no body to {@code /api/}, as another user would, and returns the body of its successful response. */
    String callApi(String method, String pathAndQuery) throws IOException, InterruptedException {
        HttpResponse<String> response = httpClient.send(
                HttpRequest.newBuilder(baseUri.resolve("api/" + pathAndQuery))
                        .method(method, HttpRequest.BodyPublishers.noBody())
                        .build(),
                HttpResponse.BodyHandlers.ofString());
        assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
        return response.body();
    }

    JsonNode fetchJson(String pathAndQuery) throws IOException, InterruptedException {
        return Json.MAPPER.readTree(callApi("GET", pathAndQuery));
    }

    List<JsonNode> listDecisions() throws IOException, InterruptedException {
        return fetchJson("curation").get("decisions").valueStream().toList();
    }

    List<String> listDecisionSummaries() throws IOException, InterruptedException {
        return listDecisions().stream()
                .map(decision -> decision.get("summary").asText())
                .toList();
    }

    void undoDecision(JsonNode decision) throws IOException, InterruptedException {
        callApi(
                "DELETE",
                "curation?key=" + URLEncoder.encode(decision.get("key").asText(), UTF_8));
    }

    @Override
    public void close() {
        try (browser;
                httpClient) {
            stopService();
        }
    }
}
