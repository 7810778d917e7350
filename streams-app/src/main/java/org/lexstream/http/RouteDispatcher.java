package org.lexstream.http;

import static java.util.Objects.requireNonNull;

import io.javalin.http.Context;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.lexstream.config.SettingException;
import org.lexstream.io.BadInputException;
import org.lexstream.kafka.ServiceException;
import org.lexstream.lexicon.admin.ConflictException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the handler of a route under the limit of its workload, and maps its exceptions to responses. Thread-safe. */
final class RouteDispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(RouteDispatcher.class);

    private final ServerLimits limits;
    private final BoundedTaskRunner scanRunner;
    private final BoundedTaskRunner eventStreamRunner;
    private final Semaphore downloadPermits;

    RouteDispatcher(ServerLimits limits) {
        this.limits = limits;
        downloadPermits = new Semaphore(limits.maxDownloads());
        scanRunner = new BoundedTaskRunner("lexstream-http-scan", limits.maxScans(), limits.maxScanWait());
        eventStreamRunner = new BoundedTaskRunner("lexstream-http-events", limits.maxEventStreams(), Duration.ZERO);
    }

    void dispatch(Route route, Context context) throws IOException, InterruptedException {
        Runnable task = () -> ResponseSender.send(context, callHandler(route.handler(), route, context));
        switch (route.workload()) {
            case LOOKUP -> task.run();
            case SCAN -> runScan(route, context);
            case EVENT_STREAM -> {
                context.disableCompression();
                if (!eventStreamRunner.tryRun(task)) {
                    rejectAsBusy(
                            context,
                            30,
                            "the limit of %d event streams is reached; further subscribers should read from Kafka"
                                    .formatted(limits.maxEventStreams()));
                }
            }
        }
    }

    /** The scan holds its permit only until its response is spooled. Sending that takes a download permit. */
    private void runScan(Route route, Context context) throws IOException, InterruptedException {
        if (!downloadPermits.tryAcquire()) {
            rejectAsBusy(
                    context,
                    5,
                    "the limit of %d concurrent downloads is reached; retry later".formatted(limits.maxDownloads()));
            return;
        }
        try (ResponseSpool spool = new ResponseSpool()) {
            AtomicReference<ApiResponse> response = new AtomicReference<>();
            Route.Handler<ApiResponse> handler = context.req().getMethod().equals("HEAD")
                    ? route.handler()
                    : request -> spool.storeBody(route.handler().handle(request));
            if (scanRunner.tryRun(() -> response.set(callHandler(handler, route, context)))) {
                ResponseSender.send(context, requireNonNull(response.get()));
            } else {
                rejectAsBusy(
                        context,
                        5,
                        "the limit of %d concurrent scans (exports, trends, documents, review queue) is reached; retry later"
                                .formatted(limits.maxScans()));
            }
        } finally {
            downloadPermits.release();
        }
    }

    private static void rejectAsBusy(Context context, int retryAfterSeconds, String message) {
        ResponseSender.send(
                context,
                ApiResponse.ofError(503, message).withHeader("Retry-After", Integer.toString(retryAfterSeconds)));
    }

    private static ApiResponse callHandler(Route.Handler<ApiResponse> handler, Route route, Context context) {
        try {
            return handler.handle(new ApiRequest(context, route.parameters()));
        } catch (IOException | InterruptedException | RuntimeException e) {
            return toErrorResponse(e, context);
        }
    }

    /** Maps {@code failure} to a response. The message of an unexpected exception is logged, and not sent. */
    static ApiResponse toErrorResponse(Exception failure, Context context) {
        String message = String.valueOf(failure.getMessage());
        return switch (failure) {
            case HttpException e
            when e.getStatus() == 401 -> ApiResponse.ofError(401, message).withHeader("WWW-Authenticate", "Bearer");
            case HttpException e
            when e.getStatus() == 503 -> ApiResponse.ofError(503, message).withHeader("Retry-After", "1");
            case HttpException e -> ApiResponse.ofError(e.getStatus(), message);
            case BadInputException _, SettingException _ -> ApiResponse.ofError(400, message);
            case ConflictException _ -> ApiResponse.ofError(409, message);
            case ServiceException _ -> ApiResponse.ofError(503, message);
            case InterruptedException _ -> ApiResponse.ofError(503, "the service is stopping");
            default -> {
                LOG.warn("request {} {} failed", context.req().getMethod(), context.path(), failure);
                yield ApiResponse.ofError(500, "internal error; the service's log has the cause");
            }
        };
    }
}
