package org.lexstream.http.routes;

import io.prometheus.metrics.model.snapshots.CounterSnapshot;
import io.prometheus.metrics.model.snapshots.CounterSnapshot.CounterDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot;
import io.prometheus.metrics.model.snapshots.GaugeSnapshot.GaugeDataPointSnapshot;
import io.prometheus.metrics.model.snapshots.Labels;
import io.prometheus.metrics.model.snapshots.MetricSnapshots;
import java.time.Instant;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.lexstream.kafka.ConsumerLag;
import org.lexstream.lexicon.query.FeedStatus;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.runtime.InstanceMonitor;
import org.lexstream.synonyms.SynonymTargetStatus;

/**
 * Collects the {@code lexstream_*} metrics of one scrape. It keeps no state: the figures of the lexicon come from the
 * replica, so they survive a restart.
 */
final class LexiconMetrics {
    private static final String PREFIX = "lexstream_";

    private final MetricSnapshots.Builder snapshots;
    private final long nowMillis = System.currentTimeMillis();

    private LexiconMetrics(MetricSnapshots.Builder snapshots) {
        this.snapshots = snapshots;
    }

    /** Adds the metrics to {@code snapshots}. */
    static void collect(
            LexiconStatus status,
            List<SynonymTargetStatus> targets,
            InstanceMonitor monitor,
            MetricSnapshots.Builder snapshots) {
        LexiconMetrics metrics = new LexiconMetrics(snapshots);
        metrics.addLexiconMetrics(status);
        metrics.addFeedMetrics(status.feeds());
        metrics.addTargetMetrics(targets);
        metrics.addInstanceMetrics(monitor);
    }

    private void addLexiconMetrics(LexiconStatus status) {
        addGauge("documents", "Documents that are counted.", status.documents());
        addGauge("sentences", "Distinct sentences that are counted.", status.sentences());
        addGauge("tokens", "Tokens in the counted sentences.", status.tokens());
        addGauge("entries", "Words that have a neighbor list.", status.entries());
        addGauge("queued_entries", "Entries queued for reranking.", status.queued());
        addGauge("exact", "1 if the last full refresh covers all consumed input.", status.exact() ? 1 : 0);
        addCounter("live_retrainings", "Entries reranked between full refreshes.", status.liveRetrainings());
        addCounter("full_retrainings", "Entries ranked in full refreshes.", status.fullRetrainings());
        addCounter("rejections", "Rejected records and sentences.", status.rejected());
        addCounter("replacements", "Records that replaced a different one with the same key.", status.replaced());
        addCounter("full_refreshes", "Completed full refreshes.", status.refreshes());
        String lastRefresh = status.lastRefresh();
        addGauge(
                "full_refresh_age_seconds",
                "Time since the last full refresh completed; NaN before the first.",
                lastRefresh == null ? Double.NaN : computeAgeSeconds(lastRefresh));
    }

    private void addFeedMetrics(List<FeedStatus> feeds) {
        addFeedGauge(
                feeds,
                "up",
                "1 if the feed's last poll succeeded and the next is not overdue.",
                feed -> feed.state().equals("ok") ? 1 : 0);
        addFeedGauge(feeds, "failures", "Consecutive failed polls.", FeedStatus::failures);
        addFeedGauge(feeds, "articles", "Articles sent from the feed, including edits.", FeedStatus::articles);
        addFeedGauge(
                feeds,
                "poll_age_seconds",
                "Time since the feed's last poll.",
                feed -> computeAgeSeconds(feed.checkedAt()));
    }

    private void addTargetMetrics(List<SynonymTargetStatus> targets) {
        addTargetGauge(
                targets,
                "up",
                "1 if the last attempt to update the target succeeded.",
                target -> target.state().equals("ok") ? 1 : 0);
        addTargetGauge(targets, "failures", "Consecutive failed attempts.", SynonymTargetStatus::failures);
        addTargetGauge(targets, "rules", "Rules in the last successful delivery.", SynonymTargetStatus::rules);
        addTargetGauge(
                targets,
                "check_age_seconds",
                "Time since the last attempt; NaN before the first.",
                target -> target.checkedAt() == null ? Double.NaN : computeAgeSeconds(target.checkedAt()));
    }

    private void addTargetGauge(
            List<SynonymTargetStatus> targets,
            String name,
            String help,
            ToDoubleFunction<SynonymTargetStatus> toValue) {
        List<GaugeDataPointSnapshot> dataPoints = targets.stream()
                .map(target -> createDataPoint(
                        toValue.applyAsDouble(target), Labels.of("type", target.type(), "target", target.location())))
                .toList();
        addGauge("synonym_target_" + name, help, dataPoints);
    }

    private void addInstanceMetrics(InstanceMonitor monitor) {
        ConsumerLag lag = monitor.getLag();
        addGauge(
                "lag_records",
                "Approximate number of pending records on the input and internal topics.",
                lag.getRecordCount());
        addGauge(
                "freshness_seconds",
                "Age of the oldest pending record; 0 if there is none.",
                lag.getAge(nowMillis).toMillis() / 1e3);
        addGauge(
                "ready",
                "1 if this instance passes /ready.",
                monitor.findUnreadyReason().isEmpty() ? 1 : 0);
        addGauge(
                "kafka_up",
                "1 if Kafka was reachable at this instance's last sample.",
                monitor.isKafkaReachable() ? 1 : 0);
        addGauge(
                "restore_remaining_records",
                "Approximate number of changelog records left to restore.",
                monitor.getRemainingRestoreRecords());
        addGauge("store_memory_bytes", "Memory used by this instance's RocksDB stores.", monitor.getStoreMemoryBytes());
        addGauge("disk_free_bytes", "Free space on the file system of the data directory.", monitor.getFreeDiskBytes());
        Runtime jvm = Runtime.getRuntime();
        addGauge("heap_used_bytes", "Heap in use, including garbage.", jvm.totalMemory() - jvm.freeMemory());
        addGauge("heap_max_bytes", "Maximum heap size.", jvm.maxMemory());
    }

    private double computeAgeSeconds(String isoInstant) {
        return (nowMillis - Instant.parse(isoInstant).toEpochMilli()) / 1e3;
    }

    private void addGauge(String name, String help, Number value) {
        addGauge(name, help, List.of(createDataPoint(value.doubleValue(), Labels.EMPTY)));
    }

    private void addFeedGauge(List<FeedStatus> feeds, String name, String help, ToDoubleFunction<FeedStatus> toValue) {
        List<GaugeDataPointSnapshot> dataPoints = feeds.stream()
                .map(feed -> createDataPoint(toValue.applyAsDouble(feed), Labels.of("feed", feed.url())))
                .toList();
        addGauge("feed_" + name, help, dataPoints);
    }

    private void addGauge(String name, String help, List<GaugeDataPointSnapshot> dataPoints) {
        GaugeSnapshot.Builder gauge =
                GaugeSnapshot.builder().name(PREFIX + name).help(help);
        dataPoints.forEach(gauge::dataPoint);
        snapshots.metricSnapshot(gauge.build());
    }

    private static GaugeDataPointSnapshot createDataPoint(double value, Labels labels) {
        return GaugeDataPointSnapshot.builder().value(value).labels(labels).build();
    }

    private void addCounter(String name, String help, long value) {
        CounterDataPointSnapshot dataPoint =
                CounterDataPointSnapshot.builder().value((double) value).build();
        snapshots.metricSnapshot(CounterSnapshot.builder()
                .name(PREFIX + name)
                .help(help)
                .dataPoint(dataPoint)
                .build());
    }
}
