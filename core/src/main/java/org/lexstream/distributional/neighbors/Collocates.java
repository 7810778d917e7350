package org.lexstream.distributional.neighbors;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.Set;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.Hashes;

/**
 * The lemmas that describe a proper noun: those near it, in apposition to it or in a compound with it, and its
 * predicates.
 *
 * @param lemmaHashes their {@link Hashes#of} values, in ascending order
 * @param strengths the sum of each lemma's squared context weights, in which a syntactic context counts twice
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record Collocates(long[] lemmaHashes, int[] strengths) {
    static final Collocates EMPTY = new Collocates(new long[0], new int[0]);

    private static final int NOMINAL_FACTOR = 2;
    private static final Set<String> NOMINAL_KINDS =
            Set.of("s:appos<", "s:appos>", "s:compound<", "s:compound>", "s:nsubj<");

    static Collocates of(Profile profile, Vocabulary vocabulary) {
        Long2IntOpenHashMap strengths = new Long2IntOpenHashMap();
        profile.readVector(
                Channel.BAG,
                (context, weight) -> strengths.addTo(
                        vocabulary.getLemmas().getHash(Vocabulary.getLemma(context)), (int) (weight * weight)));
        profile.readVector(Channel.SYNTAX, (context, weight) -> {
            if (NOMINAL_KINDS.contains(vocabulary.getLabel(Vocabulary.getKind(context)))) {
                strengths.addTo(vocabulary.getLemmas().getHash(Vocabulary.getLemma(context)), (int)
                        (NOMINAL_FACTOR * weight * weight));
            }
        });
        long[] lemmaHashes = strengths.keySet().toLongArray();
        Arrays.sort(lemmaHashes);
        return new Collocates(
                lemmaHashes, Arrays.stream(lemmaHashes).mapToInt(strengths::get).toArray());
    }
}
