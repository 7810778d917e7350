package org.lexstream.lexicon.query;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.CorpusSize;
import org.lexstream.protocol.IngestionStats;
import org.lexstream.protocol.RankingStats;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;

/**
 * The committed counts and state of a lexicon. The component names are the JSON field names of {@code status}.
 *
 * @param sentences number of distinct sentences; only those are counted
 * @param tokens number of tokens in the distinct sentences
 * @param receivedSentences number of sentences in all current documents, including duplicates
 * @param tokensNeeded the tokens still needed until the lists of common words are useful without the dictionary's
 * @param replaced number of records that ever replaced a different record with the same key
 * @param skippedArticles number of articles skipped because they are in another language
 * @param expired number of documents that retention has ever removed
 * @param strayDates number of documents that are dated too long after all others to move the retention window
 * @param exact whether the last full refresh covers all input that was read
 * @param pendingChanges number of tokens, definitions and decisions added or removed since that refresh
 * @param nextRefresh when the next full refresh starts if no more input arrives; null if none is scheduled
 * @param refresh display name of the running refresh phase, or else of the coordinator's state
 * @param liveRetrainings number of entries reranked between full refreshes, each with a new classifier
 * @param queued number of distinct entries waiting to be reranked; 0 once a full refresh has covered their changes
 */
public record LexiconStatus(
        long documents,
        long sentences,
        long tokens,
        long receivedSentences,
        long receivedTokens,
        long entries,
        long tokensNeeded,
        long replaced,
        long rejected,
        long skippedArticles,
        long expired,
        long strayDates,
        boolean exact,
        long pendingChanges,
        @Nullable String nextRefresh,
        String refresh,
        long refreshes,
        @Nullable String lastRefresh,
        long liveRetrainings,
        long fullRetrainings,
        long queued,
        Map<String, String> settings,
        List<FeedStatus> feeds) {

    public static LexiconStatus of(LexiconView view) {
        ReplicaReader replica = view.getReplica();
        Settings settings = view.getSettings();

        List<IngestionStats> ingestion = readValues(replica, Tables.INGESTION_STATS);
        List<RankingStats> ranking = readValues(replica, Tables.RANKING_STATS);

        List<CorpusSize> corpusSizes = readValues(replica, Tables.CORPUS_SIZES);
        RefreshStatus refresh = replica.getRefreshStatus();
        long tokenCount = sum(corpusSizes, CorpusSize::tokens);
        return new LexiconStatus(
                sum(ingestion, IngestionStats::documents),
                sum(corpusSizes, CorpusSize::sentences),
                tokenCount,
                sum(ingestion, IngestionStats::sentences),
                sum(ingestion, IngestionStats::tokens),
                sum(ranking, RankingStats::entries),
                Math.max(0, WordAnswerer.MIN_CORPUS_TOKENS - tokenCount),
                sum(ingestion, IngestionStats::replaced),
                refresh.rejectedCount(),
                sum(readValues(replica, Tables.SKIPPED_ARTICLE_COUNTS), Long::longValue),
                sum(readValues(replica, Tables.EXPIRED_COUNTS), Long::longValue),
                replica.getTable(Tables.STRAY_DATE_COUNT).getOrDefault(SingletonKey.KEY, 0L),
                refresh.exact(),
                refresh.pendingChanges(),
                formatTime(refresh.dueMillis()),
                view.findRunningPhase(refresh)
                        .map(RefreshPhase::getDisplayName)
                        .orElse(refresh.state().name().toLowerCase(Locale.ROOT)),
                refresh.refreshCount(),
                formatTime(refresh.completedAtMillis()),
                sum(ranking, RankingStats::liveRetrainings),
                sum(ranking, RankingStats::fullRetrainings),
                refresh.exact() ? 0 : sum(ranking, RankingStats::queued),
                Manifest.of(settings).settings(),
                FeedStatus.readAll(replica, Instant.now()));
    }

    private static @Nullable String formatTime(long millis) {
        return millis == 0 ? null : Instant.ofEpochMilli(millis).toString();
    }

    private static <V> List<V> readValues(ReplicaReader replica, TableDefinition<Integer, V> table) {
        List<V> values = new ArrayList<>();
        replica.getTable(table).forEach((_, value) -> values.add(value));
        return values;
    }

    private static <V> long sum(List<V> values, ToLongFunction<V> getCount) {
        return values.stream().mapToLong(getCount).sum();
    }
}
