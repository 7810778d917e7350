package org.lexstream.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdInputStream;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Measures {@code POST /api/articles}, with one article in a request and with a batch. */
final class ArticlePostScenario {
    private static final int REQUEST_COUNT = 40;
    private static final int BATCH_SIZE = 20;

    private ArticlePostScenario() {}

    /** Creates {@code lexicon}, and deletes it afterwards. {@code scratchFile} receives the articles. */
    static void run(LexiconUnderTest lexicon, BenchmarkCorpus corpus, Path scratchFile) throws Exception {
        lexicon.delete();
        lexicon.startCommand(
                        List.of(
                                "ingest",
                                corpus.writeFirstSentences(1_000, scratchFile).toString(),
                                "--format",
                                "conll"),
                        "")
                .awaitSuccess();
        List<String> articles;
        try (InputStream in = new ZstdInputStream(
                Files.newInputStream(corpus.writeRawArticles(REQUEST_COUNT * (1 + BATCH_SIZE), scratchFile)))) {
            articles = new String(in.readAllBytes(), UTF_8).lines().toList();
        }
        HttpLoadGenerator http = HttpLoadGenerator.forFreePort(lexicon.listNounLemmas());

        MeasuredProcess service = lexicon.startIdleService(http);
        try (HttpClient client = HttpClient.newHttpClient()) {
            measureRequests(client, http, articles, 0, 1);
            measureRequests(client, http, articles, REQUEST_COUNT, BATCH_SIZE);
            service.terminate();
        } finally {
            service.kill();
        }
        lexicon.delete();
        Files.delete(scratchFile);
    }

    private static void measureRequests(
            HttpClient client, HttpLoadGenerator http, List<String> articles, int firstIndex, int batchSize)
            throws Exception {
        double[] latencies = new double[REQUEST_COUNT];
        for (int request = 0; request < REQUEST_COUNT; request++) {
            int start = (firstIndex + request * batchSize) % articles.size();
            String body = String.join("\n", articles.subList(start, Math.min(articles.size(), start + batchSize)));
            latencies[request] = http.measureRequest(client, "POST", "/api/articles", body.getBytes(UTF_8))
                    .orElseThrow(() -> new IllegalStateException("POST /api/articles was refused"));
        }
        BenchmarkReport.printLatencies("POST /api/articles, " + batchSize + " in a request", latencies);
    }
}
