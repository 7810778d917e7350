package org.lexstream.http;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.javalin.Javalin;
import io.javalin.compression.CompressionStrategy;
import io.javalin.compression.Gzip;
import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.HttpResponseException;
import io.javalin.http.staticfiles.Location;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.eclipse.jetty.util.thread.QueuedThreadPool;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Settings;
import org.lexstream.http.AccessPolicy.RequestKind;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Serves a fixed list of routes, their OpenAPI document and the static files of the page. Every request passes the
 * {@link AccessPolicy} first, and has its own virtual thread, so a slow client delays only its own response.
 */
public final class WebServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WebServer.class);
    private static final Duration SHUTDOWN_TIMEOUT = Duration.ofSeconds(5);
    private static final int GZIP_LEVEL = 1;
    private static final Map<String, String> SECURITY_HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none';"
                            + " require-trusted-types-for 'script'; trusted-types lit-html",
            "Cross-Origin-Resource-Policy", "same-origin",
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "same-origin",
            "Cache-Control", "no-store");

    private final ExecutorService requestThreads = Executors.newThreadPerTaskExecutor(
            Thread.ofVirtual().name("lexstream-http").factory());
    private final List<Route> routes = new ArrayList<>();
    private final ConnectorFactory connectorFactory;
    private final AccessPolicy accessPolicy;
    private final RouteDispatcher dispatcher;
    private final Javalin javalin;

    private WebServer(Settings settings, ServerLimits limits, List<Route> apiRoutes, StaticFiles staticFiles) {
        connectorFactory = new ConnectorFactory(settings, limits);
        accessPolicy = new AccessPolicy(settings, connectorFactory.isLoopback());
        dispatcher = new RouteDispatcher(limits);
        AtomicReference<@Nullable ObjectNode> document = new AtomicReference<>();
        routes.add(Route.get("/openapi.json", "This description of the API.")
                .respondWithJson(
                        Object.class,
                        _ -> requireNonNull(document.updateAndGet(
                                cached -> cached == null ? OpenApiDocument.generate(routes) : cached))));
        routes.addAll(apiRoutes);
        javalin = Javalin.create(config -> {
            configureJetty(config);
            configureRoutes(config);
            configureStaticFiles(config, staticFiles);
        });
    }

    /** Returns a server that is listening. */
    public static WebServer start(Settings settings, ServerLimits limits, List<Route> routes, StaticFiles staticFiles) {
        WebServer server = new WebServer(settings, limits, routes, staticFiles);
        server.javalin.start();
        return server;
    }

    private void configureJetty(JavalinConfig config) {
        config.startup.showJavalinBanner = false;
        config.startup.showOldJavalinVersionWarning = false;
        config.startup.startupWatcherEnabled = false;

        // The pool's own threads only accept and select. Owning the executor lets close() interrupt the handlers.
        QueuedThreadPool threadPool = new QueuedThreadPool();
        threadPool.setName("lexstream-http-io");
        threadPool.setMinThreads(2);
        threadPool.setReservedThreads(0);
        threadPool.setVirtualThreadsExecutor(requestThreads);
        config.jetty.threadPool = threadPool;
        config.jetty.addConnector(connectorFactory::openConnector);

        config.jetty.modifyServer(server -> server.setErrorHandler(new JsonErrorHandler()));

        CompressionStrategy compression = new CompressionStrategy(null, new Gzip(GZIP_LEVEL));
        compression.setDefaultMinSizeForCompression(ResponseSender.MIN_COMPRESSED_BYTES);
        config.http.compressionStrategy = compression;
    }

    private void configureRoutes(JavalinConfig config) {
        config.router.ignoreTrailingSlashes = false;
        config.routes.before(this::checkAccess);
        for (Route route : routes) {
            io.javalin.http.Handler handler = context -> dispatcher.dispatch(route, context);
            config.routes.addHttpHandler(HandlerType.findOrCreate(route.method()), route.path(), handler);
            if (route.method().equals("GET")) {
                // Javalin's implicit HEAD handler returns 200 without calling the route, which would falsify probes.
                config.routes.head(route.path(), handler);
            }
        }
        config.routes.exception(
                HttpResponseException.class,
                (_, context) -> ResponseSender.send(context, describeRoutingFailure(context)));
        config.routes.exception(
                Exception.class,
                (failure, context) -> ResponseSender.send(context, RouteDispatcher.toErrorResponse(failure, context)));
    }

    private static void configureStaticFiles(JavalinConfig config, StaticFiles staticFiles) {
        config.staticFiles.add(files -> {
            files.location = Location.CLASSPATH;
            files.directory = staticFiles.directory();
            files.headers = SECURITY_HEADERS;
        });
        staticFiles
                .libraryScripts()
                .forEach((path, resource) -> config.routes.get(
                        path,
                        context -> context.contentType("text/javascript; charset=utf-8")
                                .result(requireNonNull(WebServer.class.getResourceAsStream(resource), resource))));
    }

    private void checkAccess(Context context) {
        SECURITY_HEADERS.forEach(context::header);
        accessPolicy.checkAccess(classifyRequest(context), context::header);
    }

    private RequestKind classifyRequest(Context context) {
        String method = context.req().getMethod();
        if (!method.equals("GET") && !method.equals("HEAD")) {
            boolean isRead = routes.stream()
                    .anyMatch(route -> !route.isWrite()
                            && route.method().equals(method)
                            && route.path().equals(context.path()));
            return isRead ? RequestKind.READ : RequestKind.WRITE;
        }
        return context.path().equals("/") ? RequestKind.PAGE : RequestKind.READ;
    }

    /** Returns the response to a request that matched neither a route nor a static file. */
    private ApiResponse describeRoutingFailure(Context context) {
        String allowedMethods = routes.stream()
                .filter(route -> route.path().equals(context.path()))
                .map(Route::method)
                .collect(Collectors.joining(", "));
        if (allowedMethods.isEmpty()) {
            return ApiResponse.ofError(404, "unknown path; /openapi.json lists the routes");
        }
        return ApiResponse.ofError(405, context.path() + " accepts only " + allowedMethods)
                .withHeader("Allow", allowedMethods);
    }

    /** Runs {@code task} on a request thread, which {@link #close} interrupts. */
    public void runInBackground(Runnable task) {
        requestThreads.execute(task);
    }

    /** Sends a GET of each of {@code paths}, as {@link RequestWarmUp} explains. */
    public void warmUp(List<String> paths) {
        RequestWarmUp.sendRequests(() -> connectorFactory.connectToSelf(javalin.port()), paths);
    }

    /** Returns the URI of the page for a browser on this machine. */
    public URI getBaseUri() {
        return connectorFactory.createBaseUri(javalin.port());
    }

    /** Closes all connections, interrupts the running handlers and waits up to 5 s for them to end. Idempotent. */
    @Override
    public synchronized void close() {
        if (requestThreads.isShutdown()) {
            return;
        }
        boolean wasInterrupted = Thread.interrupted();
        try {
            javalin.stop();
            requestThreads.shutdownNow();
            if (!requestThreads.awaitTermination(SHUTDOWN_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS)) {
                LOG.debug("HTTP handlers are still running {} s after shutdown", SHUTDOWN_TIMEOUT.toSeconds());
            }
        } catch (InterruptedException _) {
            wasInterrupted = true;
        } finally {
            if (wasInterrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
