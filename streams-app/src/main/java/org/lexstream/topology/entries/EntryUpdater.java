package org.lexstream.topology.entries;

import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Optional;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.config.Settings;
import org.lexstream.curation.CurationRules;
import org.lexstream.distributional.counting.WordPartitioner;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.io.StateTable;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.ControlMessage.RankRequest;
import org.lexstream.protocol.RankingStats;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.protocol.Watermark;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.RankedEntry;
import org.lexstream.text.Word;
import org.lexstream.topology.senses.SenseQueue;
import org.lexstream.topology.support.TaskContext;

/** Runs the {@link EntryRanker} on the replica's views for the words of one task, and publishes the results. */
final class EntryUpdater {
    /** The number of a new entry's closest neighbors that are ranked again, so that it can enter their lists. */
    private static final int NEW_ENTRY_FAN_OUT = 10;
    /** Keeps a request below the record size limit. The next full refresh ranks any further words. */
    private static final int MAX_WORDS_PER_REQUEST = 20_000;

    private final TaskContext task;
    private final NeighborIndex index;
    private final EntryPublisher entryPublisher;
    private final VectorPublisher vectorPublisher;
    private final SenseQueue senseQueue;
    private final TableWriter<Long, InitialNeighbors> initialNeighborsWriter;
    private final StateTable<Integer, RankingStats> statsTable;
    private RankingStats savedStats;
    private long liveRetrainings;
    private long fullRetrainings;
    private MethodConfig rankerConfig;
    private EntryRanker ranker;

    EntryUpdater(TaskContext task, SenseQueue senseQueue) {
        this.task = task;
        this.senseQueue = senseQueue;
        index = task.views().getIndex();
        rankerConfig = task.views().getSettings().getMethodConfig();
        ranker = new EntryRanker(rankerConfig);
        entryPublisher = new EntryPublisher(task);
        vectorPublisher = new VectorPublisher(task);
        initialNeighborsWriter = task.tables().openReplicaWriter(Tables.INITIAL_NEIGHBORS);
        statsTable = task.tables().open(Tables.RANKING_STATS);
        savedStats = statsTable.getOrDefault(task.partition(), RankingStats.ZERO);
        liveRetrainings = savedStats.liveRetrainings();
        fullRetrainings = savedStats.fullRetrainings();
    }

    boolean hasEntry(long wordId) {
        return entryPublisher.isPublished(wordId);
    }

    boolean isOwned(long wordId) {
        return WordPartitioner.getPartition(wordId, task.partitionCount()) == task.partition();
    }

    /**
     * Returns the ids of this task's words that have a profile, initial neighbors or an entry, or are the target
     * of a correction.
     *
     * @param includesVectors whether to add the words that have a vector or a user's definition
     */
    long[] listOwnedWordIds(boolean includesVectors) {
        LongSet ids = new LongOpenHashSet(entryPublisher.getPublishedIds());
        try (IndexReader reader = index.openReader()) {
            ids.addAll(reader.getIds());
        }
        ids.addAll(getRules().getCorrectionTargetIds());
        if (includesVectors) {
            getSpace().getDefinedWords().stream()
                    .filter(word -> isOwned(word.computeId()))
                    .forEach(vectorPublisher::markPending);
            ids.addAll(vectorPublisher.getKnownIds());
        }
        return ids.longStream().filter(this::isOwned).toArray();
    }

    /**
     * Searches and ranks a word between full refreshes. If its entry appears or disappears, the affected lists are queued
     * with a cause that does not propagate further.
     */
    void rankLive(long wordId, RankRequest.Cause cause) {
        boolean wasPublished = entryPublisher.isPublished(wordId);
        InitialNeighbors neighbors = updateInitialNeighbors(wordId);
        boolean isCorrection = cause == RankRequest.Cause.LOST_NEIGHBOR || cause == RankRequest.Cause.DECISION;
        rankAndPublish(wordId, neighbors, isCorrection ? PublishReason.CORRECTION : PublishReason.LIVE);
        boolean isPublished = entryPublisher.isPublished(wordId);
        if (isPublished != wasPublished) {
            task.output().send(TypedTopic.BY_ALIAS, 0, null, new ControlMessage.EntryAddedOrRemoved(wordId));
        }
        if (isPublished
                && !wasPublished
                && (cause == RankRequest.Cause.PROFILE || cause == RankRequest.Cause.DECISION)) {
            int count = Math.min(NEW_ENTRY_FAN_OUT, neighbors.size());
            sendRankRequests(
                    RankRequest.Cause.NEW_NEIGHBOR,
                    LongList.of(neighbors.wordIds()).subList(0, count));
        } else if (wasPublished && !isPublished && cause == RankRequest.Cause.PROFILE) {
            sendRankRequests(RankRequest.Cause.LOST_NEIGHBOR, findReverseNeighbors(wordId));
        }
    }

    private void sendRankRequests(RankRequest.Cause cause, LongList wordIds) {
        long watermark = task.views().getWatermark(Watermark.LIVE_PROFILES, task.partition());
        for (int partition = 0; partition < task.partitionCount(); partition++) {
            int owner = partition;
            long[] ownedIds = wordIds.longStream()
                    .filter(id -> WordPartitioner.getPartition(id, task.partitionCount()) == owner)
                    .limit(MAX_WORDS_PER_REQUEST)
                    .toArray();
            if (ownedIds.length > 0) {
                RankRequest request = new RankRequest(cause, task.partition(), watermark, ownedIds);
                task.output().send(TypedTopic.BY_ENTRY, partition, null, request);
            }
        }
    }

    /** Searches a word's initial neighbors and writes them to the replica, whose index shows them after the commit. */
    InitialNeighbors updateInitialNeighbors(long wordId) {
        InitialNeighbors neighbors;
        try (IndexReader reader = index.openReader()) {
            neighbors = getRanker().findInitialNeighbors(reader, getRules(), wordId);
        }
        initialNeighborsWriter.put(wordId, neighbors.size() == 0 ? null : neighbors);
        return neighbors;
    }

    /** Ranks a word in a full refresh, from the initial neighbors that the previous phase published. */
    void rankForRefresh(long wordId, boolean isBackfill) {
        rankAndPublish(
                wordId, readInitialNeighbors(wordId), isBackfill ? PublishReason.BACKFILL : PublishReason.FULL_REFRESH);
    }

    /** Publishes or removes a word's entry and vector. */
    private void rankAndPublish(long wordId, InitialNeighbors neighbors, PublishReason reason) {
        if (reason == PublishReason.LIVE || reason == PublishReason.CORRECTION) {
            senseQueue.addIfStale(wordId, reason == PublishReason.CORRECTION);
        }
        ConceptSpace space = getSpace();
        if (task.views().getSettings().get(Settings.PRESET).mergesTemplates()) {
            getRanker().setEvidenceSpread(task.views().getEvidenceSpread());
        }
        Optional<RankedEntry> entry;
        try (IndexReader reader = index.openReader()) {
            entry = getRanker().rankEntry(reader, getRules(), space, wordId, neighbors);
        }
        if (entry.isEmpty()) {
            entryPublisher.removeEntry(wordId, reason);
            vectorPublisher.updateVector(wordId, InitialNeighbors.EMPTY, reason);
            return;
        }
        entryPublisher.publishEntry(wordId, entry.get(), reason);
        vectorPublisher.updateVector(wordId, neighbors, reason);
        switch (reason) {
            case LIVE, CORRECTION -> liveRetrainings++;
            case FULL_REFRESH, BACKFILL -> fullRetrainings++;
        }
    }

    /** Updates the vector of a word whose definitions changed. The word need not be in the index. */
    void updateVector(Word word) {
        vectorPublisher.markPending(word);
        updateVector(word.computeId());
    }

    private void updateVector(long wordId) {
        InitialNeighbors neighbors =
                entryPublisher.isPublished(wordId) ? readInitialNeighbors(wordId) : InitialNeighbors.EMPTY;
        vectorPublisher.updateVector(wordId, neighbors, PublishReason.CORRECTION);
    }

    /** Applies changed definitions of an entry or of its candidates. */
    void applyDefinitions(long wordId) {
        ConceptSpace space = getSpace();
        boolean isStale;
        try (IndexReader reader = index.openReader()) {
            IndexedWord word = reader.findWord(wordId);
            RankedEntry entry = word == null ? null : entryPublisher.findEntry(word.getWord());
            if (entry == null) {
                return;
            }
            isStale = getRanker().dependsOnChangedDefinitions(reader, space, entry);
        }
        if (isStale) {
            rankAndPublish(wordId, readInitialNeighbors(wordId), PublishReason.CORRECTION);
        } else {
            updateVector(wordId);
        }
    }

    /** Writes the task's statistics if they changed. */
    void saveStats(long queuedCount) {
        RankingStats stats = new RankingStats(
                entryPublisher.getPublishedIds().size(), liveRetrainings, fullRetrainings, queuedCount);
        if (!stats.equals(savedStats)) {
            savedStats = stats;
            statsTable.put(task.partition(), stats);
        }
    }

    private InitialNeighbors readInitialNeighbors(long wordId) {
        try (IndexReader reader = index.openReader()) {
            return reader.getInitialNeighbors(wordId);
        }
    }

    private LongList findReverseNeighbors(long wordId) {
        try (IndexReader reader = index.openReader()) {
            return reader.findReverseNeighbors(LongSet.of(wordId));
        }
    }

    /** Returns a ranker for the current settings, which can change while the task runs. */
    EntryRanker getRanker() {
        MethodConfig config = task.views().getSettings().getMethodConfig();
        if (!config.equals(rankerConfig)) {
            rankerConfig = config;
            ranker = new EntryRanker(config);
        }
        return ranker;
    }

    private CurationRules getRules() {
        return task.views().getCuration().getRules();
    }

    private ConceptSpace getSpace() {
        return task.views().getConcepts().getSpace();
    }
}
