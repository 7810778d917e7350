package org.lexstream.synonyms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server in a child JVM, whose output goes to {@code server.log} in its home directory. */
final class ServerProcess implements AutoCloseable {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(4);
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final HttpClient HTTP = EngineClient.createHttpClient();

    private final Path home;
    private final Process process;
    private String baseUrl;

    private ServerProcess(Path home, String classPath, List<String> arguments) throws IOException {
        this.home = Files.createDirectories(home);
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "--enable-native-access=ALL-UNNAMED",
                "-Dlexstream.wordnet=" + System.getProperty("lexstream.wordnet"),
                "-cp",
                classPath));
        command.addAll(arguments);
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("server.log").toFile())
                .start();
    }

    /** Launches {@code sourceFile} on the class path of the nested Maven module {@code module}. */
    static ServerProcess startEngine(String module, String sourceFile, Path home) throws IOException {
        String classPath = Files.readString(Path.of(module, "target", "classpath.txt"));
        return new ServerProcess(
                home, classPath, List.of(Path.of(module, sourceFile).toString(), home.toString()));
    }

    /** Starts {@code lexstream run} with {@code settings}, each as KEY=VALUE. */
    static ServerProcess startLexstream(Path home, String... settings) throws IOException {
        List<String> arguments = new ArrayList<>(List.of(
                "org.lexstream.cli.Main",
                "run",
                "--data",
                home.resolve("data").toString(),
                "--port",
                "0",
                "--set",
                "broker.port=0"));
        Stream.of(settings).forEach(setting -> arguments.addAll(List.of("--set", setting)));
        return new ServerProcess(home, System.getProperty("java.class.path"), arguments);
    }

    /** Blocks until the server listens, and returns its URL without a path. */
    String awaitBaseUrl() {
        if (baseUrl == null) {
            baseUrl = await().atMost(START_TIMEOUT)
                    .until(this::findBaseUrl, Optional::isPresent)
                    .orElseThrow();
        }
        return baseUrl;
    }

    private Optional<String> findBaseUrl() throws IOException {
        String log = new String(Files.readAllBytes(home.resolve("server.log")), UTF_8);
        if (!process.isAlive()) {
            throw new IllegalStateException("the server exited: " + log);
        }
        Path portFile = home.resolve("port");
        String text = Files.exists(portFile) ? Files.readString(portFile) : log;
        return Pattern.compile("(?:\\A|the API are at http://[\\w.]+:)(\\d+)/?\n")
                .matcher(text)
                .results()
                .findFirst()
                .map(match -> "http://127.0.0.1:" + match.group(1));
    }

    /** Sends a JSON {@code body}, and returns the JSON response. Throws unless the status is 2xx. */
    JsonNode sendRequest(String method, String path, String body) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(URI.create(awaitBaseUrl() + path))
                .header("Content-Type", "application/json")
                .method(method, HttpRequest.BodyPublishers.ofString(body))
                .build();
        HttpResponse<String> response =
                HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofString()).join();
        if (response.statusCode() / 100 != 2) {
            throw new IOException(
                    "%s %s returned %d: %s".formatted(method, path, response.statusCode(), response.body()));
        }
        return JSON.readTree(response.body());
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
