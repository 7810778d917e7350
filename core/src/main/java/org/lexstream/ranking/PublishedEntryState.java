package org.lexstream.ranking;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The last published version of an entry. It is kept after the entry is removed, so that versions never decrease.
 *
 * @param topNeighbors the first {@link #TOP_COUNT} lemmas according to the changes topic; empty for a removed entry
 */
public record PublishedEntryState(Word word, long version, List<String> topNeighbors) {
    public static final int TOP_COUNT = 10;
    /** A lemma stays in the top until it is this far below rank {@link #TOP_COUNT}, or one this far above displaces it. */
    private static final int HYSTERESIS_RANKS = 5;

    public PublishedEntryState {
        topNeighbors = List.copyOf(topNeighbors);
    }

    /** Returns the state of a word that has never been published. */
    public static PublishedEntryState createUnpublished(Word word) {
        return new PublishedEntryState(word, 0, List.of());
    }

    public static PublishedEntryState read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        Word word = new Word(in.readString(), WordClass.fromCode(in.readByte()));
        long version = in.readVarlong();
        List<String> topNeighbors = new ArrayList<>();
        while (in.hasRemaining()) {
            topNeighbors.add(in.readString());
        }
        return new PublishedEntryState(word, version, topNeighbors);
    }

    /** Encodes the state as {@code lemma classCode:1 version neighborLemma*}. */
    public byte[] encode() {
        ByteSink out = new ByteSink()
                .writeString(word.lemma())
                .writeByte(word.pos().getCode())
                .writeVarint(version);
        topNeighbors.forEach(out::writeString);
        return out.toArray();
    }

    public boolean isPublished() {
        return !topNeighbors.isEmpty();
    }

    /**
     * Returns the state of the next version. Hysteresis keeps near-ties around rank {@link #TOP_COUNT} from changing
     * the top.
     *
     * @param lemmas the new neighbors in final order; empty to remove the entry
     */
    public PublishedEntryState createNextVersion(List<String> lemmas) {
        List<String> eligible =
                lemmas.stream().limit(TOP_COUNT + HYSTERESIS_RANKS).toList();
        List<String> byPriority = new ArrayList<>(
                eligible.stream().limit(TOP_COUNT - HYSTERESIS_RANKS).toList());
        byPriority.addAll(eligible.stream().filter(topNeighbors::contains).toList());
        byPriority.addAll(eligible);
        Set<String> selected = byPriority.stream().distinct().limit(TOP_COUNT).collect(Collectors.toSet());
        return new PublishedEntryState(
                word, version + 1, eligible.stream().filter(selected::contains).toList());
    }
}
