package org.lexstream.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.config.Settings;
import org.lexstream.kafka.ServiceException;

@Timeout(120)
class WebServerTest {
    static final StaticFiles STATIC_FILES = new StaticFiles("/org/lexstream/http/routes/page", Map.of());

    private static final Duration TIMEOUT = Duration.ofSeconds(60);
    private static final QueryParameter<String> WORD =
            QueryParameter.ofText("word", "A word.").asRequired();
    private static final Route ECHO = Route.get("/echo", "Returns its parameter.", WORD)
            .respondWithJson(Echo.class, request -> new Echo(request.getParameter(WORD)));

    record Echo(String word) {}

    private WebServer server;

    private void startServer(Route... routes) {
        startServer(TIMEOUT, routes);
    }

    /** Starts a server that allows one scan and one event stream. */
    private void startServer(Duration idleTimeout, Route... routes) {
        ServerLimits limits = new ServerLimits(idleTimeout, 100, 1, Duration.ZERO, 2, 1);
        server = WebServer.start(new Settings(Map.of("http.port", "0")), limits, List.of(routes), STATIC_FILES);
    }

    @AfterEach
    void stopServer() {
        server.close();
    }

    /** Sends a request over a plain socket, since HttpClient refuses malformed ones. */
    private Socket sendRequest(String methodAndPath, String... headers) throws IOException {
        StringBuilder request =
                new StringBuilder(methodAndPath).append(" HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n");
        for (String header : headers) {
            request.append(header).append("\r\n");
        }
        Socket socket =
                new Socket(server.getBaseUri().getHost(), server.getBaseUri().getPort());
        socket.getOutputStream().write(request.append("\r\n").toString().getBytes(UTF_8));
        return socket;
    }

    private String fetchRawResponse(String methodAndPath, String... headers) throws IOException {
        try (Socket socket = sendRequest(methodAndPath, headers)) {
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }

    private HttpRequest.Builder createRequest(String path) {
        return HttpRequest.newBuilder(server.getBaseUri().resolve(path));
    }

    private static HttpResponse<byte[]> fetch(HttpRequest.Builder request) throws IOException, InterruptedException {
        try (HttpClient client = HttpClient.newHttpClient()) {
            return client.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
        }
    }

    @Test
    void accessPolicyAppliesToRoutesAndStaticFiles() throws IOException {
        startServer(ECHO);
        String foreignOrigin = "Origin: http://site.example";
        assertThat(fetchRawResponse("GET /echo?word=tax", foreignOrigin))
                .startsWith("HTTP/1.1 403")
                .doesNotContain("tax\"");
        assertThat(fetchRawResponse("GET /app.js", foreignOrigin))
                .startsWith("HTTP/1.1 403")
                .doesNotContain("import");
        assertThat(fetchRawResponse("GET /", foreignOrigin)).startsWith("HTTP/1.1 200");
    }

    @Test
    void queryIsDecodedAsUtf8() throws IOException {
        startServer(ECHO);
        assertThat(fetchRawResponse("GET /echo?word=caf%C3%A9+noir")).endsWith("{\"word\":\"café noir\"}");
        assertThat(fetchRawResponse("GET /echo?word=café")).endsWith("{\"word\":\"café\"}");
        assertThat(fetchRawResponse("GET /echo?word=a%2Bb=c;d&empty=&flag")).endsWith("{\"word\":\"a+b=c;d\"}");
    }

    @Test
    void invalidRequestReturnsSpecificJsonError() throws IOException {
        startServer(ECHO);
        assertError("GET /echo", 400, "word is missing");
        assertError("GET /echo?wrod=a", 400, "unknown parameter 'wrod'");
        assertError("GET /echo?word=a&word=b", 400, "more than one value");
        assertError("GET /echo?word=100%", 400, "percent-encoded");
        assertError("GET /echo?word=caf%E9", 400, "UTF-8");
        assertError(
                "GET /echo?word=" + "%C3%A9".repeat(1_001) + "&a=" + "b".repeat(4_000), 400, "unknown parameter 'a'");
        assertError("GET /echo?word=" + "a".repeat(1_001), 400, "at most 1000");
        assertError("POST /echo", 405, "only GET");
        assertError("GET /missing", 404, "/openapi.json");
        assertError("POST /app.js", 404, "/openapi.json");
        assertError("GET /views/", 404, "/openapi.json");
        assertError("GET /../HttpApi.class", 400, "");
    }

    private void assertError(String methodAndPath, int expectedStatus, String expectedMessage) throws IOException {
        assertThat(fetchRawResponse(methodAndPath))
                .startsWith("HTTP/1.1 " + expectedStatus)
                .contains("application/json", "{\"error\":", expectedMessage);
    }

    @Test
    void unexpectedExceptionIsNotDisclosed() throws IOException {
        startServer(Route.get("/failure", "Throws.").respondWithJson(Echo.class, _ -> {
            throw new IllegalStateException("internal detail");
        }));
        assertThat(fetchRawResponse("GET /failure")).startsWith("HTTP/1.1 500").doesNotContain("internal detail");
        assertThat(fetchRawResponse("HEAD /failure")).startsWith("HTTP/1.1 500").endsWith("\r\n\r\n");
    }

    @Test
    void staticFilesHaveMediaTypesAndSecurityHeaders() throws IOException {
        startServer();
        assertThat(fetchRawResponse("GET /?word=tax"))
                .contains("text/html", "<title>", "default-src 'self'", "no-store");
        assertThat(fetchRawResponse("GET /views/word.js")).contains("text/javascript", "nosniff", "“");
        assertThat(fetchRawResponse("HEAD /icon.svg"))
                .startsWith("HTTP/1.1 200")
                .contains("image/svg+xml");
    }

    @Test
    void requestBodyIsValidated() throws Exception {
        startServer(Route.post("/echo", "Returns its body.")
                .respondWithJson(Echo.class, request -> request.readJsonBody(Echo.class)));
        assertThat(postBody("{\"word\":\"é\"}").body()).asString(UTF_8).isEqualTo("{\"word\":\"é\"}");
        assertThat(postBody("{\"wrod\":\"a\"}").statusCode()).isEqualTo(400);
        assertThat(postBody("null").statusCode()).isEqualTo(400);
        assertThat(postBody(" ".repeat(8 * 1024 * 1024 + 1)).statusCode()).isEqualTo(413);
    }

    private HttpResponse<byte[]> postBody(String body) throws Exception {
        // The media type that curl sends by default must not make the server consume the body as a form.
        return fetch(createRequest("/echo")
                .header("Content-Type", "application/x-www-form-urlencoded")
                .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    @Test
    void onlyLongResponsesAreCompressed() throws Exception {
        String line = "ship\tboat\n";
        startServer(
                ECHO,
                Route.get("/long", "Writes many lines.")
                        .asScan()
                        .respondWith(
                                "text/plain",
                                _ -> ApiResponse.ofStream("text/plain", out -> {
                                    for (int i = 0; i < 50_000; i++) {
                                        out.write(line.getBytes(UTF_8));
                                    }
                                    out.flush();
                                })));
        HttpResponse<byte[]> response = fetch(createRequest("/long").header("Accept-Encoding", "gzip"));
        assertThat(response.headers().firstValue("Content-Encoding")).contains("gzip");
        assertThat(new GZIPInputStream(new ByteArrayInputStream(response.body())).readAllBytes())
                .isEqualTo(line.repeat(50_000).getBytes(UTF_8));
        assertThat(fetch(createRequest("/long")).body()).hasSize(line.length() * 50_000);
        assertThat(fetchRawResponse("GET /echo?word=tax", "Accept-Encoding: gzip"))
                .endsWith("{\"word\":\"tax\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"identity", "gzip"})
    void failedStreamIsDetectedByClient(String encoding) throws IOException {
        startServer(Route.get("/truncated", "Fails while writing.")
                .respondWith(
                        "text/plain",
                        _ -> ApiResponse.ofStream("text/plain", out -> {
                            out.write(new byte[ResponseSender.MIN_COMPRESSED_BYTES]);
                            out.flush();
                            throw new UncheckedIOException(new IOException("simulated read failure"));
                        })));
        assertThatThrownBy(() -> fetch(createRequest("/truncated").header("Accept-Encoding", encoding)))
                .isInstanceOf(IOException.class);
        // Without chunking, a client that sends "Connection: close" would take the closed socket for the end of the
        // body.
        assertThat(fetchRawResponse("GET /truncated", "Accept-Encoding: " + encoding))
                .contains("Transfer-Encoding: chunked")
                .doesNotEndWith("0\r\n\r\n");
    }

    @Test
    void excessScanIsRejectedWhileLookupsContinue() throws Exception {
        CountDownLatch scanStarted = new CountDownLatch(1);
        CountDownLatch scanReleased = new CountDownLatch(1);
        startServer(ECHO, Route.get("/scan", "Blocks.").asScan().respondWithJson(Echo.class, _ -> {
            scanStarted.countDown();
            scanReleased.await();
            return new Echo(Thread.currentThread().isVirtual() ? "virtual" : "platform");
        }));
        try (Socket firstScan = sendRequest("GET /scan")) {
            scanStarted.await();
            assertThat(fetchRawResponse("GET /scan")).startsWith("HTTP/1.1 503").contains("Retry-After");
            assertThat(fetchRawResponse("GET /echo?word=tax")).startsWith("HTTP/1.1 200");
            scanReleased.countDown();
            assertThat(firstScan.getInputStream().readAllBytes())
                    .asString(UTF_8)
                    .contains("platform");
        }
        assertThat(fetchRawResponse("GET /scan")).startsWith("HTTP/1.1 200");
    }

    @Test
    void slowClientHoldsNoScanAndExcessDownloadIsRejected() throws Exception {
        Semaphore completedScans = new Semaphore(0);
        startServer(Route.get("/export", "Writes more than the socket buffers hold.")
                .asScan()
                .respondWith(
                        "text/plain",
                        _ -> ApiResponse.ofStream("text/plain", out -> {
                            out.write(new byte[32 << 20]);
                            completedScans.release();
                        })));
        try (Socket first = sendRequest("GET /export")) {
            assertThat(first.getInputStream().readNBytes(12)).asString(UTF_8).isEqualTo("HTTP/1.1 200");
            assertThat(completedScans.availablePermits()).isEqualTo(1);
            try (Socket second = sendRequest("GET /export")) {
                assertThat(second.getInputStream().readNBytes(12))
                        .asString(UTF_8)
                        .isEqualTo("HTTP/1.1 200");
                assertThat(fetchRawResponse("GET /export"))
                        .startsWith("HTTP/1.1 503")
                        .contains("downloads");
            }
        }
    }

    @Test
    void handlerMayRunLongerThanIdleTimeout() throws IOException {
        Duration idleTimeout = Duration.ofSeconds(1);
        startServer(idleTimeout, Route.get("/slow", "Sleeps.").respondWithJson(Echo.class, _ -> {
            Thread.sleep(idleTimeout.multipliedBy(2));
            return new Echo("done");
        }));
        assertThat(fetchRawResponse("GET /slow")).endsWith("{\"word\":\"done\"}");
    }

    @Test
    void stalledSubscriberIsDisconnectedByWriteTimeout() throws IOException {
        startServer(
                Duration.ofSeconds(2),
                Route.get("/events", "Writes without end.").respondWithEvents(_ -> out -> {
                    while (true) {
                        out.write(new byte[1 << 16]);
                    }
                }));
        try (Socket stalled = sendRequest("GET /events")) {
            stalled.getInputStream().skipNBytes(1_000);
            await().atMost(TIMEOUT).until(() -> fetchRawResponse("HEAD /events").startsWith("HTTP/1.1 200"));
        }
    }

    @Test
    void eventsAreFlushedAndCloseInterruptsTheirStream() throws Exception {
        CountDownLatch streamEnded = new CountDownLatch(1);
        startServer(Route.get("/events", "Writes one event.").respondWithEvents(_ -> out -> {
            try {
                out.write("data: 1\n\n".getBytes(UTF_8));
                out.flush();
                Thread.sleep(Duration.ofDays(1));
            } finally {
                streamEnded.countDown();
            }
        }));
        try (Socket subscriber = sendRequest("GET /events", "Accept-Encoding: gzip")) {
            BufferedReader reader = new BufferedReader(new InputStreamReader(subscriber.getInputStream(), UTF_8));
            assertThat(reader.lines().anyMatch("data: 1"::equals)).isTrue();
            assertThat(fetchRawResponse("GET /events"))
                    .startsWith("HTTP/1.1 503")
                    .contains("Retry-After: 30");
            server.close();
            assertThat(streamEnded.getCount()).isZero();
        }
    }

    @Test
    void explicitPortInUseIsRejected() {
        startServer();
        Settings settings = new Settings(
                Map.of("http.port", Integer.toString(server.getBaseUri().getPort())));
        assertThatThrownBy(() -> WebServer.start(settings, ServerLimits.DEFAULT, List.of(), STATIC_FILES))
                .isInstanceOf(ServiceException.class)
                .hasMessageContaining("choose another with --port");
    }
}
