package org.lexstream.lexicon.query;

import java.util.Optional;
import java.util.function.BiFunction;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;

/** Reads profiles with the vocabularies that decode them. Thread-safe. */
public final class ProfileReader {
    private final LexiconView view;

    public ProfileReader(LexiconView view) {
        this.view = view;
    }

    /** Applies {@code decoder} to the profile of {@code word}, if it has one. */
    public <T> Optional<T> decodeProfile(Word word, BiFunction<Profile, Vocabulary, T> decoder) {
        return view.findProfile(word).map(profile -> decoder.apply(profile, profile.readVocabulary()));
    }

    public InitialNeighbors readInitialNeighbors(Word word) {
        return view.getReplica()
                .getTable(Tables.INITIAL_NEIGHBORS)
                .getOrDefault(word.computeId(), InitialNeighbors.EMPTY);
    }
}
