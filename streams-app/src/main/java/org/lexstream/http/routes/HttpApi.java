package org.lexstream.http.routes;

import java.net.URI;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.config.Settings;
import org.lexstream.http.Route;
import org.lexstream.http.ServerLimits;
import org.lexstream.http.WebServer;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.query.Suggestion;
import org.lexstream.runtime.BackgroundRebuild;
import org.lexstream.runtime.LexiconInstance;

/**
 * The HTTP interface of a service: all routes and the page. Start it before the instance, so that a port conflict is
 * reported first and probes are answered during startup, and then call {@link #attach}.
 */
public final class HttpApi implements AutoCloseable {

    /** The warm-up looks up one entry in this many. */
    private static final int WARM_UP_STRIDE = 5;

    private static final Duration INDEX_POLL_INTERVAL = Duration.ofMillis(50);

    private final ServiceHolder service;
    private final WebServer server;

    private HttpApi(ServiceHolder service, WebServer server) {
        this.service = service;
        this.server = server;
    }

    /** Starts listening. The routes of the lexicon return status 503 until an instance is attached. */
    public static HttpApi start(Settings settings) {
        ServiceHolder service = new ServiceHolder();
        return new HttpApi(
                service,
                WebServer.start(settings, ServerLimits.DEFAULT, createRoutes(service), PageFiles.locateFiles()));
    }

    private static List<Route> createRoutes(ServiceHolder service) {
        return Stream.of(
                        new WordRoutes(service).createRoutes(),
                        new AliasRoutes(service).createRoutes(),
                        new SenseRoutes(service).createRoutes(),
                        new ConceptRoutes(service).createRoutes(),
                        new LexiconRoutes(service).createRoutes(),
                        new TrendRoutes(service).createRoutes(),
                        new ConcordanceRoutes(service).createRoutes(),
                        new EventRoutes(service).createRoutes(),
                        new CurationRoutes(service).createRoutes(),
                        new ArticleRoutes(service).createRoutes(),
                        new MaintenanceRoutes(service).createRoutes(),
                        new HealthRoutes(service).createRoutes())
                .flatMap(List::stream)
                .toList();
    }

    /** Serves {@code instance} and starts its trend events. Closing the instance stops the server before the stores. */
    public void attach(LexiconInstance instance) {
        instance.registerResource(instance.getAdmin().startTrendMonitor());
        BackgroundRebuild rebuild =
                instance.registerResource(new BackgroundRebuild(instance.getClient(), instance.getDataDirectory()));
        instance.registerResource(server);
        instance.getMonitor().setWarmingUp(true);
        service.set(instance, rebuild);
        server.runInBackground(() -> warmUp(instance));
    }

    /** Waits for the index first. While that loads, the JIT compiler's queue is so long that it postpones new methods. */
    private void warmUp(LexiconInstance instance) {
        try {
            while (!instance.getMonitor().isIndexLoaded()) {
                Thread.sleep(INDEX_POLL_INTERVAL);
            }
            server.warmUp(listLookupPaths(instance.getReader()));
        } catch (InterruptedException _) {
            // The server is closing.
        } finally {
            instance.getMonitor().setWarmingUp(false);
        }
    }

    private static List<String> listLookupPaths(LexiconReader reader) {
        List<Suggestion> entries = reader.getSuggestions().findByPrefix("", null, Integer.MAX_VALUE);
        return IntStream.range(0, entries.size() / WARM_UP_STRIDE)
                .mapToObj(index -> "/api/entries?word="
                        + URLEncoder.encode(entries.get(index * WARM_UP_STRIDE).lemma(), StandardCharsets.UTF_8))
                .toList();
    }

    /** Returns the URI of the page for a browser on this machine. */
    public URI getBaseUri() {
        return server.getBaseUri();
    }

    @Override
    public void close() {
        server.close();
    }
}
