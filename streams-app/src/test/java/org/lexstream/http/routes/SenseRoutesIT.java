package org.lexstream.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.codec.Json;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.AmbiguousCorpus;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.SyntheticCorpus;

/** Senses on a broker with two partitions, through the routes and the commands. */
@Timeout(300)
class SenseRoutesIT {
    private static final String SENTENCE = "the adjectiveda zorb verbda the noundb .";

    @TempDir
    Path directory;

    @Test
    void routesAndCommandsServeTheSensesOfOnePartition() throws Exception {
        Map<String, List<SyntheticCorpus.GeneratedSentence>> documents = AmbiguousCorpus.generateDocuments(3, 60);
        Path dataDirectory = directory.resolve("lexicon");
        try (HttpServiceFixture service = new HttpServiceFixture(dataDirectory, "json")) {
            documents.forEach((id, sentences) ->
                    service.sendRecord(Topic.SENTENCES, id, SyntheticCorpus.createDocument(sentences)));
            service.instance.getAdmin().getRefreshes().runRefresh();
            assertThat(AmbiguousCorpus.exportSenses(service.instance.getClient().getReplica()))
                    .containsExactlyElementsOf(AmbiguousCorpus.exportExpectedSenses(
                            documents, directory.resolve("expected"), "language=fr", "threshold=5"));

            String body = service.fetchBody("api/senses?word=zorbs&limit=2");
            JsonNode senses = Json.MAPPER.readTree(body).at("/entries/0/senses");
            assertThat(senses)
                    .as(body)
                    .hasSize(2)
                    .allMatch(sense -> sense.get("neighbors").size() == 2);
            String id = senses.at("/1/id").asText();
            assertThat(CommandResult.run("senses", "zorb", "--data", dataDirectory)
                            .requireSuccess())
                    .contains("zorb (NOUN), 2 senses", "[" + id + "]", "matches no dictionary sense");
            assertThat(service.fetchBody("api/disambiguate?word=zorb&sentence=" + URLEncoder.encode(SENTENCE, UTF_8)))
                    .contains(id);
            assertThat(postItems(
                                    service,
                                    Map.of("word", "zorb", "sentence", SENTENCE),
                                    Map.of("word", "qqq", "sentence", "qqq"))
                            .get("results"))
                    .extracting(result -> result.path("sense").textValue())
                    .containsExactly(id, null);
            assertThat(postItems(service, Map.of("word", "zorb")).toString())
                    .contains("items[0] must have a word and a sentence");

            InputStream originalInput = System.in;
            try {
                System.setIn(
                        new ByteArrayInputStream(("zorb\t" + SENTENCE + "\r\n\nzorb\nqqq\tqqq\n").getBytes(UTF_8)));
                CommandResult result = CommandResult.run("disambiguate", "--data", dataDirectory);
                assertThat(result.stdout()).startsWith("zorb\t" + id + "\t").endsWith("\n\t\t\nzorb\t\t\nqqq\t\t\n");
                assertThat(result.stderr()).contains("line 3: expected a word and a sentence", "line 4: ");
                assertThat(result.exitCode()).isEqualTo(1);
            } finally {
                System.setIn(originalInput);
            }
        }
    }

    private static JsonNode postItems(HttpServiceFixture service, Object... items) throws Exception {
        return Json.MAPPER.readTree(service.fetchBody(
                HttpRequest.newBuilder(service.resolveUri("api/disambiguate"))
                        .header("Content-Type", "application/json")
                        .POST(HttpRequest.BodyPublishers.ofByteArray(Json.encode(Map.of("items", items)))),
                HttpResponse.BodyHandlers.ofString()));
    }
}
