package org.lexstream.protocol;

import java.util.List;
import java.util.stream.Stream;

/**
 * The phases of a full refresh, in order. They start once all earlier input is counted. Every task of the owner runs
 * the phase when its replica holds the prerequisites, and then writes the phase's watermark.
 *
 * <p>To add a phase, add a constant here and register a handler with the owner's {@code PhaseRunner}.
 */
@SuppressWarnings("ImmutableEnumChecker") // Watermark is a record, and the list is unmodifiable.
public enum RefreshPhase {
    /** Sums the context marginals, and rebuilds incomplete reservoirs. */
    MARGINALS(
            2,
            "totals",
            ProcessorId.WORD_COUNT,
            Topic.SHARED,
            List.of(Watermark.DOCUMENTS, Watermark.REFERENCES, Watermark.TEMPLATES)),
    /** Weights every word against the new marginals. */
    PROFILES(3, "profiles", ProcessorId.WORD_COUNT, Topic.SHARED, MARGINALS),
    /** Searches the index for every entry. */
    INITIAL_NEIGHBORS(4, "first lists", ProcessorId.RANKING, Topic.SHARED, PROFILES),
    /** Reranks and publishes every entry. */
    FINAL_LISTS(5, "final lists", ProcessorId.RANKING, Topic.ENTRY_STORE, INITIAL_NEIGHBORS),
    /** Derives all alias links, and publishes the groups. */
    ALIASES(20, "aliases", ProcessorId.ALIASES, Topic.SHARED, FINAL_LISTS),
    /** Indexes the documents, and trains the context model of each word class. */
    SENSE_MODELS(30, "sense models", ProcessorId.RANKING, Topic.SHARED, FINAL_LISTS),
    /** Induces and publishes the senses of every word. */
    SENSES(31, "senses", ProcessorId.RANKING, Topic.ENTRY_STORE, SENSE_MODELS);

    private final Watermark watermark;
    private final String displayName;
    private final Topic output;
    private final List<Watermark> prerequisites;

    /**
     * Inherits the prerequisites of {@code predecessor}. Its watermark alone does not imply them, since a replica reads
     * each partition at its own pace.
     */
    RefreshPhase(int code, String displayName, ProcessorId owner, Topic output, RefreshPhase predecessor) {
        this(
                code,
                displayName,
                owner,
                output,
                Stream.concat(predecessor.prerequisites.stream(), Stream.of(predecessor.watermark))
                        .toList());
    }

    RefreshPhase(int code, String displayName, ProcessorId owner, Topic output, List<Watermark> prerequisites) {
        this.watermark = new Watermark(code, owner);
        this.displayName = displayName;
        this.output = output;
        this.prerequisites = prerequisites;
    }

    /** The processors that own at least one phase. */
    public static List<ProcessorId> listOwners() {
        return Stream.of(values()).map(RefreshPhase::getOwner).distinct().toList();
    }

    /** Its value is the last round in which a task completed the phase. */
    public Watermark getWatermark() {
        return watermark;
    }

    /** The name that {@code status} and progress lines show. */
    public String getDisplayName() {
        return displayName;
    }

    public ProcessorId getOwner() {
        return watermark.writer();
    }

    /** The replicated topic that carries the phase's rows, and therefore its watermark. */
    public Topic getOutput() {
        return output;
    }

    /** The watermarks that all their tasks must have brought to the current round before the phase starts. */
    public List<Watermark> getPrerequisites() {
        return prerequisites;
    }
}
