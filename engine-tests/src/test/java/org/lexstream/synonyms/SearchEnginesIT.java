package org.lexstream.synonyms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Delivers rules to a real Solr and a real OpenSearch, which are set up with the JSON blocks of the manual. */
@Timeout(value = 6, unit = TimeUnit.MINUTES)
class SearchEnginesIT {
    private static final Path MANUAL_PAGE = Path.of("../docs/guide/search-engines.md");
    private static final Duration DELIVERY_TIMEOUT = Duration.ofMinutes(3);
    private static final String OLDER_ARTICLE =
            "The Office of Coastal Resilience said on Monday that the cease-fire would let it finish the sea wall.";
    private static final String UNRELATED_ARTICLE = "The office has no view of the coast.";
    private static final String DEFINING_ARTICLE =
            "The budget of the Office of Coastal Resilience (OCR) was cut by the council, and the staff is worried.";
    private static final String REFRESH_PATH = "/_plugins/_refresh_search_analyzers/news";

    @TempDir
    static Path directory;

    private static ServerProcess solr;
    private static ServerProcess openSearch;
    private static Path openSearchFile;

    @BeforeAll
    static void startEngines() throws IOException {
        openSearchFile = Files.createFile(Files.createDirectories(directory.resolve("opensearch/config/analysis"))
                .resolve("lexstream.txt"));
        openSearch = ServerProcess.startEngine("opensearch", "OpenSearchServer.java", directory.resolve("opensearch"));
        for (String core : List.of("news", "edited", "file")) {
            createSolrCore(core);
        }
        solr = ServerProcess.startEngine("solr", "SolrServer.java", directory.resolve("solr"));
    }

    @AfterAll
    static void stopEngines() {
        Stream.of(solr, openSearch).filter(Objects::nonNull).forEach(ServerProcess::close);
    }

    @Test
    void articleThatDefinesAcronymMakesBothEnginesFindOlderDocument() throws IOException {
        HttpServer refreshApi = startRefreshApi();
        setUpSolrCore("news", "Solr with managed synonyms");
        try (ServerProcess lexstream = ServerProcess.startLexstream(
                directory.resolve("lexstream"),
                "synonyms.url=" + getManagedUrl("news"),
                "synonyms.file=" + openSearchFile,
                "reload.url=http://127.0.0.1:" + refreshApi.getAddress().getPort() + REFRESH_PATH,
                "synonyms.interval.ms=200")) {
            openSearch.sendRequest("PUT", "/news", readJsonBlock("OpenSearch", 0));
            openSearch.sendRequest("PUT", "/news/_doc/unrelated", formatArticle("unrelated", UNRELATED_ARTICLE));
            openSearch.sendRequest("PUT", "/news/_doc/older?refresh=true", formatArticle("older", OLDER_ARTICLE));
            lexstream.sendRequest("POST", "/api/articles", formatArticle("older", OLDER_ARTICLE));
            awaitDelivery(lexstream, 0);
            assertThat(searchSolr("news", "OCR")).isEmpty();
            assertThat(searchOpenSearch("OCR")).isEmpty();

            lexstream.sendRequest("POST", "/api/articles", formatArticle("newer", DEFINING_ARTICLE));

            awaitDelivery(lexstream, 2);
            assertThat(searchSolr("news", "OCR")).containsExactly("older");
            assertThat(searchOpenSearch("OCR")).containsExactly("older");
        } finally {
            refreshApi.stop(0);
        }
    }

    @Test
    void managedSynonymsFollowAdditionsDeletionsAndRollback() throws IOException {
        setUpSolrCore("edited", "Solr with managed synonyms");
        Map<String, String> settings = Map.of("synonyms.url", getManagedUrl("edited"));
        solr.sendRequest(
                "PUT", URI.create(getManagedUrl("edited")).getPath(), "{\"truce\": [\"truce\", \"cease-fire\"]}");
        SynonymRule truce = createRule("truce", "cease-fire");
        assertThat(deliverRules(settings, truce).state()).isEqualTo("ok");
        assertThat(searchSolr("edited", "truce")).containsExactly("older");

        List<String> terms = List.of("9/11", "café crème", "c.i.a", "people's", "r&d", "e-mail");
        SynonymRule[] rules =
                terms.stream().map(term -> createRule(term, "wall")).toArray(SynonymRule[]::new);
        assertThat(deliverRules(settings, rules).message()).startsWith("6 rules");
        for (String term : terms) {
            assertThat(searchSolr("edited", term)).as(term).containsExactly("older");
        }
        assertThat(searchSolr("edited", "truce")).isEmpty();

        assertThat(deliverRules(settings, truce).message()).startsWith("1 rule;");
        assertThat(deliverRules(settings, createRule("dyke", "--")).message())
                .contains("the previous rules were restored");
        assertThat(solr.sendRequest("GET", URI.create(getManagedUrl("edited")).getPath(), "")
                        .at("/synonymMappings/managedMap")
                        .fieldNames())
                .toIterable()
                .containsExactly("truce");
        assertThat(searchSolr("edited", "truce")).containsExactly("older");
    }

    @Test
    void solrReloadsFileAndKeepsLastValidVersion() throws IOException {
        setUpSolrCore("file", "Solr with a file");
        Path file = directory.resolve("solr/file/conf/lexstream.txt");
        Map<String, String> settings = Map.of(
                "synonyms.file",
                file.toString(),
                "reload.url",
                solr.awaitBaseUrl() + "/solr/admin/cores?action=RELOAD&core=file");
        assertThat(searchSolr("file", "truce")).isEmpty();

        deliverRules(
                settings,
                createRule("truce", "cease-fire"),
                createRule("ocr", "office coastal resilience"),
                new SynonymRule("sea wall", List.of()),
                createRule("sea", "coast"));
        assertThat(searchSolr("file", "sea wall")).containsExactly("older");
        assertThat(searchSolr("file", "truce")).containsExactly("older");
        assertThat(searchSolr("file", "OCR")).containsExactly("older");

        assertThat(deliverRules(settings, createRule("dyke", "--")).message())
                .contains("HTTP status 500", "the previous rules were restored");
        assertThat(file).content().startsWith("truce => truce, cease-fire");
    }

    private static void createSolrCore(String core) throws IOException {
        Path configDirectory =
                Files.createDirectories(directory.resolve("solr").resolve(core).resolve("conf"));
        Files.createFile(configDirectory.resolveSibling("core.properties"));
        Files.createFile(configDirectory.resolve("lexstream.txt"));
        Files.writeString(configDirectory.resolve("solrconfig.xml"), """
                <config>
                  <luceneMatchVersion>LATEST</luceneMatchVersion>
                  <requestHandler name="/select" class="solr.SearchHandler"/>
                </config>
                """);
        Files.writeString(configDirectory.resolve("managed-schema.xml"), """
                <schema name="test" version="1.7">
                  <fieldType name="string" class="solr.StrField"/>
                  <field name="id" type="string"/>
                  <uniqueKey>id</uniqueKey>
                </schema>
                """);
    }

    private static void setUpSolrCore(String core, String heading) throws IOException {
        solr.sendRequest("POST", "/solr/" + core + "/schema", readJsonBlock(heading, 0));
        solr.sendRequest(
                "POST",
                "/solr/" + core + "/update?commit=true",
                "[%s, %s]"
                        .formatted(
                                formatArticle("older", OLDER_ARTICLE), formatArticle("unrelated", UNRELATED_ARTICLE)));
    }

    /** Replaces the refresh API, whose plug-in is not published to Maven Central, by closing and opening the index. */
    private static HttpServer startRefreshApi() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext(REFRESH_PATH, exchange -> {
            try (exchange) {
                openSearch.sendRequest("POST", "/news/_close", "");
                openSearch.sendRequest("POST", "/news/_open?wait_for_active_shards=1", "");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody()
                        .write("{\"_shards\": {\"total\": 1, \"successful\": 1, \"failed\": 0}}".getBytes(UTF_8));
            }
        });
        server.start();
        return server;
    }

    private static void awaitDelivery(ServerProcess lexstream, int expectedRuleCount) {
        await().atMost(DELIVERY_TIMEOUT)
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> assertThat(
                                lexstream.sendRequest("GET", "/api/status", "").path("synonymTargets"))
                        .hasSize(2)
                        .allSatisfy(target -> {
                            assertThat(target.path("state").asText())
                                    .as(target.toString())
                                    .isEqualTo("ok");
                            assertThat(target.path("rules").asInt()).isEqualTo(expectedRuleCount);
                        }));
    }

    /** Returns the JSON block number {@code index} after {@code heading} in the manual. */
    private static String readJsonBlock(String heading, int index) throws IOException {
        String page = Files.readString(MANUAL_PAGE);
        return Pattern.compile("(?s)```json\n(.*?)```")
                .matcher(page.substring(page.indexOf("## " + heading + '\n')))
                .results()
                .toList()
                .get(index)
                .group(1);
    }

    private static String formatArticle(String id, String text) {
        return "{\"id\": \"%s\", \"text\": \"%s\"}".formatted(id, text);
    }

    private static String getManagedUrl(String core) {
        return solr.awaitBaseUrl() + "/solr/" + core + "/schema/analysis/synonyms/lexstream";
    }

    private static SynonymRule createRule(String text, String synonym) {
        return new SynonymRule(text, List.of(new Synonym(synonym, SynonymOrigin.ALIAS, 100)));
    }

    private static SynonymTargetStatus deliverRules(Map<String, String> settings, SynonymRule... rules) {
        try (SynonymDelivery delivery = new SynonymDelivery(new SynonymDeliveryConfig(settings))) {
            delivery.updateTargets(new SynonymRules(List.of(rules), Map.of()));
            return delivery.getStatuses().getFirst();
        }
    }

    private static List<String> searchSolr(String core, String query) throws IOException {
        String path = "/solr/" + core + "/select?defType=edismax&qf=text+text_synonyms%5E0.1&tie=1&q="
                + URLEncoder.encode(query, UTF_8);
        return solr.sendRequest("GET", path, "").path("response").findValuesAsText("id");
    }

    private static List<String> searchOpenSearch(String query) throws IOException {
        return openSearch
                .sendRequest(
                        "POST", "/news/_search", readJsonBlock("OpenSearch", 1).replace("OCR", query))
                .findValuesAsText("_id");
    }
}
