package org.lexstream.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.io.BinaryCodec;

/**
 * A counter that each task of a processor writes after its rows, to the same partition. A replica that holds a value of
 * the counter holds the rows before it too, which is how one processor waits for another.
 *
 * @param code identifies it in stored keys. Each {@link RefreshPhase} has a watermark too, so codes are unique across both
 * @param writer the processor whose tasks write it
 */
public record Watermark(int code, ProcessorId writer) {
    private static final List<Watermark> CONSTANTS = new ArrayList<>();

    /** The last refresh round whose documents are all stored. */
    public static final Watermark DOCUMENTS = define(0, ProcessorId.DOCUMENT_DIFF);

    /** The last refresh round whose definitions and decisions are all stored. */
    public static final Watermark REFERENCES = define(1, ProcessorId.REFERENCE_DATA);

    /** The last refresh round whose template copies are all listed. */
    public static final Watermark TEMPLATES = define(40, ProcessorId.SENTENCE_DEDUPLICATION);

    /** The number of batches of profiles published between full refreshes. */
    public static final Watermark LIVE_PROFILES = define(6, ProcessorId.WORD_COUNT);

    /** The number of changes to definitions and decisions. */
    public static final Watermark LIVE_REFERENCES = define(7, ProcessorId.REFERENCE_DATA);

    /** The value of {@link #LIVE_REFERENCES} that a ranking task has applied to its entries. */
    public static final Watermark APPLIED_REFERENCES = define(8, ProcessorId.RANKING);

    /** The number of buckets of profiles that full refreshes have published. */
    public static final Watermark PROFILE_BUCKETS = define(9, ProcessorId.WORD_COUNT);

    /** The last refresh round in which a word task computed its marginals anew. */
    public static final Watermark CHANGED_MARGINALS = define(41, ProcessorId.WORD_COUNT);

    /** The value of {@link #LIVE_REFERENCES} that the alias task has applied to its groups. */
    public static final Watermark APPLIED_ALIAS_REFERENCES = define(21, ProcessorId.ALIASES);

    /** The key of one task's value. */
    public record Key(int code, int partition) {
        static final BinaryCodec<Key> CODEC = BinaryCodec.ofFields(
                (out, key) -> out.writeByte(key.code).writeVarint(key.partition),
                in -> new Key(in.readByte(), in.readVarint()));
    }

    private static Watermark define(int code, ProcessorId writer) {
        CONSTANTS.add(new Watermark(code, writer));
        return CONSTANTS.getLast();
    }

    /** Empty for a code that only a later release knows. */
    public static Optional<Watermark> findByCode(int code) {
        return Stream.concat(
                        CONSTANTS.stream(), Stream.of(RefreshPhase.values()).map(RefreshPhase::getWatermark))
                .filter(watermark -> watermark.code == code)
                .findAny();
    }

    public Key toKey(int partition) {
        return new Key(code, partition);
    }

    /** The keys of all tasks that write it, in a lexicon with {@code partitionCount} partitions. */
    public List<Key> listKeys(int partitionCount) {
        return IntStream.range(0, writer.getTaskCount(partitionCount))
                .mapToObj(this::toKey)
                .toList();
    }
}
