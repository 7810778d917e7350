package org.lexstream.synonyms;

import java.net.http.HttpClient;
import java.time.Duration;
import java.util.List;

/**
 * Keeps the configured targets current, for the sink connector and for {@code run}. A target's failure affects only its
 * own status. One thread updates; any thread may read the statuses.
 */
public final class SynonymDelivery implements AutoCloseable {
    private final HttpClient httpClient = EngineClient.createHttpClient();
    private final Duration interval;
    private final List<TargetUpdater> updaters;
    private long nextUpdateNanos = System.nanoTime();

    public SynonymDelivery(SynonymDeliveryConfig config) {
        interval = config.getInterval();
        updaters = config.createTargets(httpClient).stream()
                .map(target -> new TargetUpdater(target, config))
                .toList();
    }

    /** Updates the targets, unless {@code reader} lacks its snapshot or the last update was within the interval. */
    public void updateIfDue(SynonymTopicReader reader) {
        if (reader.hasSnapshot() && System.nanoTime() - nextUpdateNanos >= 0) {
            updateTargets(reader.getRules());
            nextUpdateNanos = System.nanoTime() + interval.toNanos();
        }
    }

    void updateTargets(SynonymRules rules) {
        updaters.forEach(updater -> updater.updateIfDue(rules));
    }

    public List<SynonymTargetStatus> getStatuses() {
        return updaters.stream().map(TargetUpdater::getStatus).toList();
    }

    @Override
    public void close() {
        httpClient.shutdownNow();
    }
}
