package org.lexstream.http.routes;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.kafka.common.Metric;
import org.apache.kafka.common.MetricName;

/**
 * Converts the metrics of Kafka Streams to Prometheus snapshots. For example, {@code commit-total} of the group {@code
 * stream-thread-metrics} becomes {@code kafka_stream_thread_commit_total}, with its tags as labels.
 */
final class StreamsMetrics {
    /** The client, topic, node and store groups are omitted: they have thousands of series. */
    private static final Set<String> EXPORTED_GROUPS =
            Set.of("stream-metrics", "stream-thread-metrics", "stream-task-metrics", "stream-state-updater-metrics");

    private static final String COUNTER_SUFFIX = "_total";

    private record Sample(MetricName name, double value) {}

    private StreamsMetrics() {}

    /** Skips metrics whose value is not a number, such as the topology description. */
    static List<MetricSnapshot> convert(List<Metric> metrics) {
        Map<String, List<Sample>> samplesByName = new TreeMap<>();
        for (Metric metric : metrics) {
            MetricName name = metric.metricName();
            if (EXPORTED_GROUPS.contains(name.group()) && metric.metricValue() instanceof Number value) {
                String exportedName = toSnakeCase("kafka-" + name.group().replace("-metrics", "") + '-' + name.name());
                samplesByName
                        .computeIfAbsent(exportedName, _ -> new ArrayList<>())
                        .add(new Sample(name, value.doubleValue()));
            }
        }
        List<MetricSnapshot> snapshots = new ArrayList<>();
        samplesByName.forEach((name, samples) ->
                snapshots.add(name.endsWith(COUNTER_SUFFIX) ? toCounter(name, samples) : toGauge(name, samples)));
        return snapshots;
    }

    private static MetricSnapshot toCounter(String name, List<Sample> samples) {
        CounterSnapshot.Builder counter = CounterSnapshot.builder()
                .name(name.substring(0, name.length() - COUNTER_SUFFIX.length()))
                .help(samples.getFirst().name().description());
        for (Sample sample : samples) {
            counter.dataPoint(CounterDataPointSnapshot.builder()
                    .value(Math.max(0, sample.value()))
                    .labels(toLabels(sample.name()))
                    .build());
        }
        return counter.build();
    }

    private static MetricSnapshot toGauge(String name, List<Sample> samples) {
        GaugeSnapshot.Builder gauge = GaugeSnapshot.builder()
                .name(name)
                .help(samples.getFirst().name().description());
        for (Sample sample : samples) {
            gauge.dataPoint(GaugeDataPointSnapshot.builder()
                    .value(sample.value())
                    .labels(toLabels(sample.name()))
                    .build());
        }
        return gauge.build();
    }

    private static Labels toLabels(MetricName name) {
        Labels.Builder labels = Labels.builder();
        name.tags().forEach((tag, value) -> labels.label(toSnakeCase(tag), value));
        return labels.build();
    }

    private static String toSnakeCase(String name) {
        return name.replace('-', '_');
    }
}
