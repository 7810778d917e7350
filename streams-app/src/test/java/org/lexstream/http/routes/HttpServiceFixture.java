package org.lexstream.http.routes;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.apache.avro.specific.SpecificRecord;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.codec.TopicCodec;
import org.lexstream.protocol.Topic;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.OpenMode;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** An instance with its HTTP API, on an embedded broker. French has no built-in dictionary, so it starts quickly. */
public final class HttpServiceFixture implements AutoCloseable {
    public final LexiconInstance instance;
    private final HttpApi api = HttpApi.start(TopologyTestHarness.parseSettings("http.port=0"));
    private final HttpClient httpClient =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    public HttpServiceFixture(Path dataDirectory, String encoding) throws IOException, InterruptedException {
        var settings = TopologyTestHarness.parseSettings(
                "broker.port=0", "language=fr", "threshold=5", "store.memory.mb=64", "encoding=" + encoding);
        instance = LexiconInstance.start(
                new LexiconLocator(new DataDirectory(dataDirectory), null, settings), OpenMode.SERVE);
        api.attach(instance);
    }

    /** Sends {@code record}, or a tombstone if it is null. */
    public void sendRecord(Topic topic, String key, SpecificRecord record) {
        instance.getClient().send(topic, key, record == null ? null : new TopicCodec().encode("", record));
        instance.getClient().flush();
    }

    /** Sends a document in which {@code noun} shares its contexts with the synthetic nouns. */
    public void sendDocumentWithNoun(String noun, String url) {
        List<Sentence> sentences = SyntheticCorpus.createDocument(
                        new SyntheticCorpus(noun.hashCode()).generateSentencesWith(noun, 40))
                .getSentences();
        sendRecord(
                Topic.SENTENCES, noun, new Document(sentences, "<u>Times</u>", url, LocalDate.of(2020, 4, 2), false));
    }

    public void runFullRefresh() throws InterruptedException {
        instance.getAdmin().getRefreshes().runRefresh();
    }

    public URI resolveUri(String path) {
        return URI.create(api.getBaseUri() + path);
    }

    public String fetchBody(String path) throws IOException, InterruptedException {
        return fetchBody(HttpRequest.newBuilder(resolveUri(path)), HttpResponse.BodyHandlers.ofString());
    }

    <T> T fetchBody(HttpRequest.Builder request, HttpResponse.BodyHandler<T> bodyHandler)
            throws IOException, InterruptedException {
        return httpClient.send(request.build(), bodyHandler).body();
    }

    @Override
    public void close() {
        instance.close();
    }
}
