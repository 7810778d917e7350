package org.lexstream.http.routes;

import io.prometheus.metrics.expositionformats.PrometheusTextFormatWriter;
import io.prometheus.metrics.instrumentation.jvm.JvmBufferPoolMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmGarbageCollectorMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmMemoryMetrics;
import io.prometheus.metrics.instrumentation.jvm.JvmRuntimeInfoMetric;
import io.prometheus.metrics.instrumentation.jvm.JvmThreadsMetrics;
import io.prometheus.metrics.instrumentation.jvm.ProcessMetrics;
import io.prometheus.metrics.model.registry.PrometheusRegistry;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.util.List;
import java.util.Optional;
import org.lexstream.http.ApiResponse;
import org.lexstream.http.Route;
import org.lexstream.kafka.ServiceException;
import org.lexstream.runtime.InstanceMonitor;
import org.lexstream.runtime.LexiconInstance;

/** Liveness and readiness probes, and Prometheus metrics. */
record HealthRoutes(ServiceHolder service) {
    /** The body of a successful probe. A failed probe has status 503 and an error body. */
    record ProbeResponse(String status) {}

    List<Route> createRoutes() {
        return List.of(
                Route.get("/health", "Liveness: fails once the instance has failed permanently.")
                        .respondWithJson(ProbeResponse.class, _ -> checkLiveness()),
                Route.get(
                                "/ready",
                                "Readiness: fails during startup, and when records are pending and nothing commits.")
                        .respondWithJson(ProbeResponse.class, _ -> checkReadiness()),
                Route.get(
                                "/metrics",
                                "Metrics of the lexicon, the instance, Kafka Streams and the JVM, for Prometheus.")
                        .respondWith("text/plain", _ -> scrapeMetrics()));
    }

    private ProbeResponse checkLiveness() {
        if (service.isStarted()) {
            service.getInstance().checkHealthy();
        }
        return new ProbeResponse("alive");
    }

    private ProbeResponse checkReadiness() {
        LexiconInstance instance = service.getInstance();
        instance.checkHealthy();
        Optional<String> unreadyReason = instance.getMonitor().findUnreadyReason();
        if (unreadyReason.isPresent()) {
            throw new ServiceException(unreadyReason.get());
        }
        return new ProbeResponse("ready");
    }

    private ApiResponse scrapeMetrics() {
        InstanceMonitor monitor = service.getInstance().getMonitor();
        MetricSnapshots.Builder builder = MetricSnapshots.builder();
        LexiconMetrics.collect(
                service.getReader().getStatus(), service.getInstance().getSynonymTargets(), monitor, builder);
        StreamsMetrics.convert(monitor.getStreamsMetrics()).forEach(builder::metricSnapshot);
        collectJvmMetrics().forEach(builder::metricSnapshot);
        MetricSnapshots snapshots = builder.build();
        return ApiResponse.ofStream(
                "text/plain; version=0.0.4",
                out -> PrometheusTextFormatWriter.create().write(out, snapshots));
    }

    /** All these collectors read MXBeans on demand and register no listener, so each scrape can have its own registry. */
    private static MetricSnapshots collectJvmMetrics() {
        PrometheusRegistry registry = new PrometheusRegistry();
        JvmMemoryMetrics.builder().register(registry);
        JvmBufferPoolMetrics.builder().register(registry);
        JvmGarbageCollectorMetrics.builder().register(registry);
        JvmThreadsMetrics.builder().register(registry);
        JvmRuntimeInfoMetric.builder().register(registry);
        ProcessMetrics.builder().register(registry);
        return registry.scrape();
    }
}
