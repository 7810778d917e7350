package org.lexstream.protocol;

import com.fasterxml.jackson.annotation.JsonEnumDefaultValue;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.ChangeKind;
import org.lexstream.text.WordClass;

/**
 * What processors and clients send each other besides data. It travels as JSON in a header of a record with no value,
 * so on a public topic other readers see the tombstone of a key that no document has. Receivers ignore unknown types
 * and unknown fields.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type", defaultImpl = ControlMessage.Unknown.class)
@JsonSubTypes({
    @JsonSubTypes.Type(name = "barrier", value = ControlMessage.Barrier.class),
    @JsonSubTypes.Type(name = "retention-tombstone", value = ControlMessage.RetentionTombstone.class),
    @JsonSubTypes.Type(name = "backup", value = ControlMessage.BackupMarker.class),
    @JsonSubTypes.Type(name = "overwritten", value = ControlMessage.Overwritten.class),
    @JsonSubTypes.Type(name = "document-dates", value = ControlMessage.DocumentDates.class),
    @JsonSubTypes.Type(name = "segment-roll", value = ControlMessage.SegmentRoll.class),
    @JsonSubTypes.Type(name = "start-refresh", value = ControlMessage.StartRefresh.class),
    @JsonSubTypes.Type(name = "rank", value = ControlMessage.RankRequest.class),
    @JsonSubTypes.Type(name = "references-changed", value = ControlMessage.ReferencesChanged.class),
    @JsonSubTypes.Type(name = "entry-added-or-removed", value = ControlMessage.EntryAddedOrRemoved.class),
    @JsonSubTypes.Type(name = "input-progress", value = ControlMessage.InputProgress.class),
    @JsonSubTypes.Type(name = "task-completed", value = ControlMessage.TaskCompleted.class),
    @JsonSubTypes.Type(name = "refresh-request", value = ControlMessage.RefreshRequest.class),
    @JsonSubTypes.Type(name = "count-request", value = ControlMessage.CountRequest.class),
    @JsonSubTypes.Type(name = "refresh-advice", value = ControlMessage.RefreshAdvice.class),
    @JsonSubTypes.Type(name = "bulk-load-lease", value = ControlMessage.BulkLoadLease.class),
    @JsonSubTypes.Type(name = "settings-changed", value = ControlMessage.SettingsChanged.class),
    @JsonSubTypes.Type(name = "records-rejected", value = ControlMessage.RecordsRejected.class),
    @JsonSubTypes.Type(name = "trends-detected", value = ControlMessage.TrendsDetected.class)
})
public sealed interface ControlMessage {
    String HEADER = "lexstream.signal";

    /**
     * Ends the input of a full refresh. A task forwards it once it has received it from every upstream task.
     *
     * @param lexiconId tasks ignore the barriers of other lexicons
     * @param sender the partition of the sending task
     * @param expiredDay documents dated up to this day, in days since 1970, expire before the barrier passes
     */
    record Barrier(
            @JsonProperty("lexicon") String lexiconId,
            @JsonProperty("round") long round,
            @JsonProperty("sender") int sender,
            @JsonProperty("expiredDay") long expiredDay)
            implements ControlMessage,
                    Messages.Input,
                    Messages.ForArticles,
                    Messages.ForDocuments,
                    Messages.ForSentences,
                    Messages.ForWords {}

    /**
     * Marks a tombstone that lets compaction remove a record that is no longer in force from an input topic. It applies to
     * a record that is not newer than {@code timestamp} or is dated up to {@code expiredDay}, and to no other.
     */
    record RetentionTombstone(
            @JsonProperty("timestamp") long timestamp,
            @JsonProperty("expiredDay") long expiredDay) implements ControlMessage, Messages.Input {}

    /** The header of a {@link Messages.Backup}. */
    record BackupMarker() implements ControlMessage {}

    /**
     * On {@code partition} of the sentences topic, a record that holds no new version has followed the key of this message.
     *
     * @param tombstone that record, or null if it was rejected
     */
    record Overwritten(
            @JsonProperty("partition") int partition,
            @JsonProperty("tombstone") @Nullable RetentionTombstone tombstone)
            implements ControlMessage, Messages.ForDocuments {}

    /** The number of one task's documents for each day since 1970, as of a barrier. */
    record DocumentDates(
            @JsonProperty("task") String task,
            @JsonProperty("counts") Map<Long, Long> countsByDay) implements ControlMessage, Messages.ForCoordinator {}

    /**
     * Tells the owners of {@link RefreshPhase}s to run them.
     *
     * @param hasLaterInput whether input followed a barrier of this round, and may be counted already
     */
    record StartRefresh(
            @JsonProperty("round") long round,
            @JsonProperty("backfill") boolean backfill,
            @JsonProperty("laterInput") boolean hasLaterInput)
            implements ControlMessage, Messages.ForWords, Messages.ForEntries, Messages.ForAliases {}

    /** Work that a ranking task stores until its replica has caught up with the cause. */
    sealed interface RankingWork extends ControlMessage, Messages.ForEntries {}

    /** Ranks {@code wordIds} once {@link Watermark#LIVE_PROFILES} of partition {@code sender} is at {@code sequence}. */
    record RankRequest(
            @JsonProperty("cause") Cause cause,
            @JsonProperty("sender") int sender,
            @JsonProperty("sequence") long sequence,
            @JsonProperty("words") long[] wordIds)
            implements RankingWork {
        /** Why the words are ranked. */
        public enum Cause {
            /** Their own profiles changed. */
            @JsonProperty("profile")
            PROFILE,
            /** They are close to a new entry. */
            @JsonProperty("new-neighbor")
            NEW_NEIGHBOR,
            /** Their lists hold a word that no longer has an entry. */
            @JsonEnumDefaultValue
            @JsonProperty("lost-neighbor")
            LOST_NEIGHBOR,
            /** A decision about them, or about one of their neighbors, changed. */
            @JsonProperty("decision")
            DECISION
        }
    }

    /**
     * Definitions or decisions changed, up to {@code sequence} of {@link Watermark#LIVE_REFERENCES}.
     *
     * @param previousDecisions by key, the earlier value in {@link Tables#DECISIONS} of each decision that changed; an
     *     empty array where there was none
     */
    record ReferencesChanged(
            @JsonProperty("sequence") long sequence,
            @JsonProperty("previousDecisions") Map<String, byte[]> previousDecisions)
            implements RankingWork, Messages.ForAliases {}

    /** A word gained or lost its entry between full refreshes, which can change its aliases. */
    record EntryAddedOrRemoved(@JsonProperty("word") long wordId) implements ControlMessage, Messages.ForAliases {}

    /**
     * The current counts of one input task.
     *
     * @param changes the tokens or records that it has ever added or removed
     * @param tokens the tokens that it holds
     * @param newestDay its latest document date, or {@link RefreshStatus#NO_DAY}
     * @param inputMillis when its last input was produced
     */
    record InputProgress(
            @JsonProperty("task") String task,
            @JsonProperty("changes") long changes,
            @JsonProperty("tokens") long tokens,
            @JsonProperty("newestDay") long newestDay,
            @JsonProperty("inputAt") long inputMillis)
            implements ControlMessage, Messages.ForCoordinator {}

    /** A task has passed the barrier ({@code COUNTING}) or has run all its phases ({@code RANKING}). */
    record TaskCompleted(
            @JsonProperty("task") String task,
            @JsonProperty("round") long round,
            @JsonProperty("state") RefreshStatus.State state)
            implements ControlMessage, Messages.ForCoordinator {}

    /** A user requests a full refresh. The record's offset identifies the request. */
    record RefreshRequest() implements ControlMessage, Messages.ForCoordinator {}

    /** Like {@link RefreshRequest}, but the round ends once the input is counted, and ranks nothing. */
    record CountRequest() implements ControlMessage, Messages.ForCoordinator {}

    /** A burst has made so many words of one task stale that a full refresh costs less than ranking them live. */
    record RefreshAdvice() implements ControlMessage, Messages.ForCoordinator {}

    /** A client is sending files and will request a refresh, so an automatic one would be wasted. */
    record BulkLoadLease() implements ControlMessage, Messages.ForCoordinator {
        /** The lease ends after this time, unless it is renewed, or at the next {@link RefreshRequest}. */
        public static final int MILLIS = 30_000;
    }

    /** Carries the digest of the manifest. */
    record SettingsChanged(@JsonProperty("digest") long digest) implements ControlMessage, Messages.ForCoordinator {}

    /** Adds to the count of rejected records and sentences. */
    record RecordsRejected(@JsonProperty("count") long count) implements ControlMessage, Messages.ForCoordinator {}

    /** What a trend report found when {@link RefreshStatus#completedChanges} was {@code changes} and the newest date {@code day}. */
    record TrendsDetected(
            @JsonProperty("changes") long changes,
            @JsonProperty("day") long day,
            @JsonProperty("events") List<Event> events)
            implements ControlMessage, Messages.ForCoordinator {
        /** A new word with its neighbors, or a shift with the neighbors that it gained. */
        public record Event(
                @JsonProperty("kind") ChangeKind kind,
                @JsonProperty("lemma") String lemma,
                @JsonProperty("pos") WordClass pos,
                @JsonProperty("neighbors") List<String> neighbors) {}
    }

    /** Makes the broker close the active segment of an idle partition. No processor receives it. */
    record SegmentRoll() implements ControlMessage {}

    /** A message of another release. */
    record Unknown() implements ControlMessage {}

    /** The message in {@code headers}. Returns null if the header is missing or is not a JSON object. */
    static @Nullable ControlMessage of(Headers headers) {
        Header header = headers.lastHeader(HEADER);
        if (header == null || header.value() == null) {
            return null;
        }
        try {
            return Codecs.CONTROL_MESSAGE.decode(header.value());
        } catch (UncheckedIOException _) {
            return null;
        }
    }

    default Headers toHeaders() {
        return new RecordHeaders().add(HEADER, Codecs.CONTROL_MESSAGE.encode(this));
    }
}
