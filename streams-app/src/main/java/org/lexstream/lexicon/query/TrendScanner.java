package org.lexstream.lexicon.query;

import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;
import org.lexstream.trends.DocumentArchive;
import org.lexstream.trends.IndexedArchive;
import org.lexstream.trends.ShiftKind;
import org.lexstream.trends.TrendDetector;
import org.lexstream.trends.TrendPeriod;
import org.lexstream.trends.TrendResults;

/**
 * Runs trend detection, for one period at a time, and caches its results. Live input may be missing from a result for
 * {@link #MAX_STALENESS}, but never input that a full refresh has covered. Thread-safe.
 */
final class TrendScanner {
    private static final int MAX_CACHED_PERIODS = 8;
    private static final Duration MAX_STALENESS = Duration.ofMinutes(1);

    private record DateRange(
            @Nullable LocalDate from, @Nullable LocalDate to) {}

    /** The results for one period, and the kinds of those shifts that a report has classified. */
    record Scan(TrendResults results, Map<Word, Optional<ShiftKind>> kinds) {
        @Nullable
        ShiftKind findKind(Word word, Function<Word, Optional<ShiftKind>> classifier) {
            return kinds.computeIfAbsent(word, classifier).orElse(null);
        }
    }

    private record CachedResults(Scan scan, long refreshVersion, long indexVersion, long startNanos) {}

    private final LexiconView view;
    private final Map<DateRange, CachedResults> cache = new LinkedHashMap<>();

    TrendScanner(LexiconView view) {
        this.view = view;
    }

    /** {@link TrendPeriod#of} defines the defaults for null dates. */
    synchronized Scan findTrends(@Nullable LocalDate from, @Nullable LocalDate to) {
        RefreshStatus status = view.getReplica().getRefreshStatus();
        // Both only grow. A refresh without changed input can still change the terms.
        long refreshVersion = status.refreshCount() + status.completedChanges();
        long startNanos = System.nanoTime();
        DateRange range = new DateRange(from, to);
        return view.getReplica().getCorpusIndex().runScan(snapshot -> {
            cache.values()
                    .removeIf(cached -> cached.refreshVersion != refreshVersion
                            || (cached.indexVersion != snapshot.getVersion()
                                    && startNanos - cached.startNanos > MAX_STALENESS.toNanos()));
            CachedResults cached = cache.get(range);
            if (cached == null) {
                DocumentArchive archive = new IndexedArchive(snapshot, Keys::document);
                TrendPeriod period = TrendPeriod.of(from, to, archive, LocalDate.now(ZoneOffset.UTC));
                TrendResults results = TrendDetector.findTrends(archive, new TermLister(view).listTerms(), period);
                cached = new CachedResults(
                        new Scan(results, new ConcurrentHashMap<>()),
                        refreshVersion,
                        snapshot.getVersion(),
                        startNanos);
                if (cache.size() == MAX_CACHED_PERIODS) {
                    cache.remove(cache.keySet().iterator().next());
                }
                cache.put(range, cached);
            }
            return cached.scan;
        });
    }
}
