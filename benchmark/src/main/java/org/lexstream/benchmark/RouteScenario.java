package org.lexstream.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.lexstream.codec.Json;

/** Measures the latency of the HTTP routes. It changes the lexicon, so that must be a copy. */
final class RouteScenario {
    private static final int WORD_COUNT = 30;
    private static final int REPEAT_COUNT = 3;
    private static final int BATCH_SIZE = 1_000;

    /** Each is sent for the most frequent nouns and for the rarest. {@code OTHER} is the noun after {@code WORD}. */
    private static final List<String> WORD_REQUESTS = List.of(
            "GET /api/entries?word=WORD",
            "GET /api/search?prefix=WORD",
            "GET /api/similarity?word=WORD&other=OTHER",
            "GET /api/explain?word=WORD&other=OTHER",
            "GET /api/reasons?word=WORD",
            "GET /api/aliases?word=WORD",
            "GET /api/expand?text=WORD+OTHER",
            "GET /api/senses?word=WORD",
            "GET /api/disambiguate?word=WORD&sentence=The+WORD+is+here.",
            "GET /api/examples?word=WORD",
            "GET /api/concordance?word=WORD",
            "GET /api/collocations?word=WORD",
            "GET /api/compare?word=WORD&other=OTHER",
            "GET /api/frequency?word=WORD",
            "GET /api/concepts?word=WORD",
            "GET /api/antonyms?word=WORD",
            "GET /api/opposition?word=WORD&other=OTHER");

    /** Each is repeated, so the maximum is the time with empty caches. */
    private static final List<String> LEXICON_REQUESTS = List.of(
            "GET /",
            "GET /openapi.json",
            "GET /health",
            "GET /ready",
            "GET /metrics",
            "GET /api/status",
            "GET /api/trends",
            "GET /api/export?format=tsv",
            "GET /api/export?format=solr",
            "GET /api/queue",
            "GET /api/curation",
            "GET /api/curation/table",
            "GET /api/documents?id=DOCUMENT",
            "GET /api/documents/sources",
            "GET /api/rebuild");

    /** Each is sent once, in this order. */
    private static final List<String> WRITE_REQUESTS = List.of(
            "POST /api/curation?action=approve&word=WORD&other=OTHER&pos=noun&oneWay=true",
            "GET /api/curation/rules?key=verdict-one-way%7CNOUN%7CWORD%7COTHER",
            "DELETE /api/curation?key=verdict-one-way%7CNOUN%7CWORD%7COTHER",
            "POST /api/curation/definition?word=WORD&pos=noun&gloss=a+kind+of+OTHER",
            "POST /api/curation/term?word=WORD+OTHER&pos=noun",
            "DELETE /api/documents?id=DOCUMENT");

    private final String lexiconName;
    private final LexiconUnderTest lexicon;
    private final List<String> nouns;
    private final String documentId;
    private final HttpLoadGenerator http;

    RouteScenario(String lexiconName, LexiconUnderTest lexicon) throws IOException {
        this.lexiconName = lexiconName;
        this.lexicon = lexicon;
        nouns = lexicon.listNounsByFrequency();
        documentId = lexicon.findDocumentId();
        http = HttpLoadGenerator.forFreePort(nouns);
    }

    void run() throws Exception {
        MeasuredProcess service = lexicon.startIdleService(http);
        try (HttpClient client = HttpClient.newHttpClient()) {
            measureWordRoutes(client);
            for (String request : LEXICON_REQUESTS) {
                measureRequests(client, request, "", nouns.subList(0, REPEAT_COUNT), new byte[0]);
            }
            measureBatches(client);
            for (String request : WRITE_REQUESTS) {
                measureRequests(client, request, "", nouns.subList(0, 1), new byte[0]);
            }
            service.terminate();
        } finally {
            service.kill();
            lexicon.delete();
        }
    }

    private void measureWordRoutes(HttpClient client) throws IOException, InterruptedException {
        int count = Math.min(WORD_COUNT, nouns.size() / 3);
        // Other nouns warm up the JIT compiler, so that no measured request is answered from a cache.
        for (String request : WORD_REQUESTS) {
            for (String noun : nouns.subList(count, 2 * count)) {
                sendRequest(client, request, noun, new byte[0]);
            }
        }
        for (String request : WORD_REQUESTS) {
            measureRequests(client, request, ", most frequent nouns", nouns.subList(0, count), new byte[0]);
            measureRequests(client, request, ", rarest nouns", nouns.reversed().subList(0, count), new byte[0]);
        }
    }

    private void measureBatches(HttpClient client) throws IOException, InterruptedException {
        List<String> words = IntStream.range(0, BATCH_SIZE)
                .mapToObj(index -> nouns.get(index % nouns.size()))
                .toList();
        List<Map<String, String>> sentences = words.stream()
                .map(word -> Map.of("word", word, "sentence", "The " + word + " is here."))
                .toList();
        List<String> repeats = nouns.subList(0, REPEAT_COUNT);
        measureRequests(
                client, "POST /api/lookup?limit=10", ", 1,000 words", repeats, Json.encode(Map.of("words", words)));
        measureRequests(
                client,
                "POST /api/disambiguate",
                ", 1,000 sentences",
                repeats,
                Json.encode(Map.of("items", sentences)));
        byte[] table = "action,word,other\nreject,%s,%s\n"
                .formatted(nouns.getLast(), nouns.getFirst())
                .getBytes(UTF_8);
        measureRequests(client, "POST /api/curation/table", ", one row", nouns.subList(0, 1), table);
    }

    /** Sends {@code request} for each of {@code words}. A refusal is counted, and its latency is not. */
    private void measureRequests(HttpClient client, String request, String label, List<String> words, byte[] body)
            throws IOException, InterruptedException {
        DoubleStream.Builder results = DoubleStream.builder();
        for (String word : words) {
            sendRequest(client, request, word, body).ifPresent(results);
        }
        double[] latencies = results.build().toArray();
        if (latencies.length == 0) {
            throw new IllegalStateException(request + " was refused for each of " + words);
        }
        int refusalCount = words.size() - latencies.length;
        BenchmarkReport.printLatencies(
                lexiconName + ": " + request + label + (refusalCount == 0 ? "" : "; " + refusalCount + " refused"),
                latencies);
    }

    /** Returns the latency in milliseconds, or empty unless the status is 200. */
    private OptionalDouble sendRequest(HttpClient client, String request, String word, byte[] body)
            throws IOException, InterruptedException {
        String[] methodAndTarget = request.split(" ", 2);
        String target = methodAndTarget[1]
                .replace("DOCUMENT", URLEncoder.encode(documentId, UTF_8))
                .replace("WORD", URLEncoder.encode(word, UTF_8))
                .replace("OTHER", URLEncoder.encode(nouns.get((nouns.indexOf(word) + 1) % nouns.size()), UTF_8));
        return http.measureRequest(client, methodAndTarget[0], target, body);
    }
}
