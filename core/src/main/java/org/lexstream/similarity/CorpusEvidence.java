package org.lexstream.similarity;

import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.weighting.PpmiWeighter;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.Hashes;

/** One word's context lemmas and initial neighbors, as sparse vectors for comparison. Immutable. */
public final class CorpusEvidence {
    /** The weight of a word's own lemma among the lemmas of its contexts, relative to their norm. */
    private static final double OWN_LEMMA_WEIGHT = 0.5;

    private final long frequency;
    private final WeightedBag contextLemmas = new WeightedBag();
    private final WeightedBag neighbors = new WeightedBag();

    public CorpusEvidence(Profile profile, Vocabulary vocabulary, InitialNeighbors initialNeighbors) {
        frequency = profile.frequency();
        for (Channel channel : Channel.COMPARED) {
            profile.readVector(
                    channel,
                    (context, weight) -> contextLemmas.add(
                            vocabulary.getLemmas().getHash(Vocabulary.getLemma(context)),
                            (double) weight / PpmiWeighter.SCALE));
        }
        contextLemmas.add(Hashes.of(profile.word().lemma()), OWN_LEMMA_WEIGHT * contextLemmas.computeNorm());
        neighbors.add(profile.word().computeId(), 1);
        for (int index = 0; index < initialNeighbors.size(); index++) {
            neighbors.add(initialNeighbors.wordIds()[index], 1 / Math.sqrt(index + 2.0));
        }
    }

    public long getFrequency() {
        return frequency;
    }

    /** Compares the lemmas near the words in any relation, which is high for words of one topic or that co-occur. */
    double compareTopics(CorpusEvidence other) {
        return contextLemmas.computeCosine(other.contextLemmas);
    }

    /** Compares the initial lists, which is high for words that can replace each other. */
    double compareNeighbors(CorpusEvidence other) {
        return neighbors.computeCosine(other.neighbors);
    }
}
