package org.lexstream.conceptual.learning;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;

/**
 * Weights the senses of a word by its distributional neighbors. Each neighbor divides one vote among the senses, in
 * proportion to their squared similarity to it, and abstains to the extent that it resembles none.
 *
 * <p>Thread-safe.
 */
public final class SenseWeighter {
    /** The number of neighbors that vote. */
    public static final int NEIGHBOR_COUNT = 30;
    /** The neighbor at the zero-based index i has a vote of 1 / (i + RANK_OFFSET). */
    private static final double RANK_OFFSET = 3;
    /** The weight of the squared conceptual cosine in a similarity, relative to 1 for the cosine of the signatures. */
    private static final double CONCEPT_WEIGHT = 0.3;
    /** The similarity to a single sense at which a neighbor casts half of its vote. */
    private static final double HALF_VOTE_SIMILARITY = 0.1;
    /** The share of the votes that the dictionary's first sense gets without any evidence, plus 1 / frequency. */
    private static final double PRIOR_SHARE = 0.01;
    /** The vote of a pseudo-neighbor with full support, which decides if few neighbors are defined. */
    private static final double PRIOR_VOTE = 0.1;

    /** The support from which the dictionary is taken to have the sense that the corpus uses. */
    private static final double FULL_SUPPORT = 0.06;
    /** The frequency up to which a word's neighbors are too unreliable to contradict the dictionary. */
    private static final double MAX_UNRELIABLE_FREQUENCY = 75;
    /** The frequency at which the reliability is one half. */
    private static final double HALF_RELIABILITY_FREQUENCY = 150;
    /** At full reliability, a sense with at most this fraction of the first sense's votes is unused. */
    private static final double UNUSED_SENSE_WEIGHT = 0.25;

    private static final double OVERALL_VECTOR_WEIGHT = 0.4;
    private static final int MAX_SIGNATURE_LEMMAS = 128;

    private final ConceptSpace space;
    private final int dimensionCount;

    SenseWeighter(ConceptSpace space, int dimensionCount) {
        this.space = space;
        this.dimensionCount = dimensionCount;
    }

    /**
     * Returns the weighted headword of {@code wordId}, or null if the word is not defined.
     *
     * @param neighborIds the word's neighbors by corpus similarity alone, closest first
     */
    public @Nullable WeightedHeadword weightSenses(long wordId, long frequency, long[] neighborIds) {
        Headword headword = space.findHeadword(wordId);
        return headword == null ? null : computeWeights(headword, (double) frequency, neighborIds);
    }

    private WeightedHeadword computeWeights(Headword headword, double frequency, long[] neighborIds) {
        List<SenseVector> senses = headword.senses();
        SenseMatcher matcher = new SenseMatcher(senses, dimensionCount);
        double[] votes = new double[senses.size()];
        double castVotes = PRIOR_VOTE * FULL_SUPPORT;
        double availableVotes = PRIOR_VOTE;
        for (int rank = 0; rank < Math.min(NEIGHBOR_COUNT, neighborIds.length); rank++) {
            Headword neighbor = space.findHeadword(neighborIds[rank]);
            if (neighbor != null) {
                double vote = 1 / (rank + RANK_OFFSET);
                castVotes += divideVote(vote, matcher.computeAffinities(neighbor), votes);
                availableVotes += vote;
            }
        }
        double maxShare = 0;
        for (int i = 0; i < votes.length; i++) {
            votes[i] = votes[i] / availableVotes
                    + (PRIOR_SHARE + 1 / frequency) * senses.get(i).weight();
            maxShare = Math.max(maxShare, votes[i]);
        }
        double reliability = frequency / (frequency + HALF_RELIABILITY_FREQUENCY);
        double cutoff = UNUSED_SENSE_WEIGHT * reliability;
        for (int i = 0; i < votes.length; i++) {
            votes[i] = Math.max(0, votes[i] / maxShare - cutoff) / (1 - cutoff);
        }
        double support = castVotes / availableVotes;
        double relevance = space.isUserDefined(headword.id())
                ? 1
                : Math.min(1, support / FULL_SUPPORT + MAX_UNRELIABLE_FREQUENCY / frequency);
        return new WeightedHeadword(
                headword,
                votes,
                reliability,
                relevance,
                support,
                sumVectors(headword, votes),
                sumSignatures(headword, votes));
    }

    /** Adds each sense's part of {@code vote} to {@code votes}, and returns the sum of the parts. */
    private static double divideVote(double vote, double[] affinities, double[] votes) {
        double affinitySum = 0;
        for (double affinity : affinities) {
            affinitySum += affinity;
        }
        double scale = vote / (affinitySum + HALF_VOTE_SIMILARITY * HALF_VOTE_SIMILARITY);
        for (int i = 0; i < votes.length; i++) {
            votes[i] += scale * affinities[i];
        }
        return scale * affinitySum;
    }

    private ConceptVector sumVectors(Headword headword, double[] senseWeights) {
        VectorAccumulator accumulator = new VectorAccumulator(dimensionCount);
        for (int i = 0; i < senseWeights.length; i++) {
            accumulator.add(headword.senses().get(i).vector(), Math.sqrt(senseWeights[i]));
        }
        // The overall vector keeps the kernel concepts, which belong to no particular sense.
        ConceptVector senseSum = accumulator.drainNormalized();
        ConceptVector sum = accumulator
                .add(senseSum, 1)
                .add(headword.vector(), OVERALL_VECTOR_WEIGHT)
                .drainNormalized();
        for (int i = 0; i < sum.size(); i++) {
            accumulator.add(sum.getConceptAt(i), Math.sqrt(sum.getWeightAt(i)));
        }
        return accumulator.drainPruned(2 * VectorAccumulator.MAX_COMPONENTS);
    }

    private static Signature sumSignatures(Headword headword, double[] senseWeights) {
        Signature.Builder builder = new Signature.Builder();
        for (int i = 0; i < senseWeights.length; i++) {
            if (senseWeights[i] > 0) {
                builder.add(headword.senses().get(i).signature(), Math.sqrt(senseWeights[i]));
            }
        }
        return builder.applySquareRoot().build(MAX_SIGNATURE_LEMMAS);
    }

    /** Compares all senses of one word with another word. */
    private static final class SenseMatcher {
        /** The weight of a lemma in one sense, and the next sense that has the lemma. */
        private record Posting(
                int sense, float weight, @Nullable Posting next) {}

        private final List<SenseVector> senses;
        private final Long2ObjectOpenHashMap<Posting> postings;
        private final float[] denseVector;

        SenseMatcher(List<SenseVector> senses, int dimensionCount) {
            this.senses = senses;
            denseVector = new float[dimensionCount];
            postings = new Long2ObjectOpenHashMap<>(senses.size() * Signature.MAX_SENSE_LEMMAS, 0.25f);
            for (int sense = 0; sense < senses.size(); sense++) {
                Signature signature = senses.get(sense).signature();
                for (int i = 0; i < signature.size(); i++) {
                    long lemmaHash = signature.lemmaHashes[i];
                    postings.put(lemmaHash, new Posting(sense, signature.weights[i], postings.get(lemmaHash)));
                }
            }
        }

        /** Returns each sense's squared similarity to {@code other}, times the square root of its dictionary weight. */
        double[] computeAffinities(Headword other) {
            double[] affinities = new double[senses.size()];
            double squaredNorm = 0;
            for (SenseVector otherSense : other.senses()) {
                addDotProducts(otherSense, affinities);
                squaredNorm += otherSense.weight() * otherSense.weight();
            }
            ConceptVector vector = other.vector();
            for (int i = 0; i < vector.size(); i++) {
                denseVector[vector.getConceptAt(i)] = vector.getWeightAt(i);
            }
            for (int i = 0; i < affinities.length; i++) {
                double conceptCosine = senses.get(i).vector().dot(denseVector);
                double similarity =
                        affinities[i] / Math.sqrt(squaredNorm) + CONCEPT_WEIGHT * conceptCosine * conceptCosine;
                affinities[i] =
                        similarity * similarity * Math.sqrt(senses.get(i).weight());
            }
            for (int i = 0; i < vector.size(); i++) {
                denseVector[vector.getConceptAt(i)] = 0;
            }
            return affinities;
        }

        private void addDotProducts(SenseVector otherSense, double[] dotProducts) {
            Signature signature = otherSense.signature();
            for (int i = 0; i < signature.size(); i++) {
                for (Posting posting = postings.get(signature.lemmaHashes[i]);
                        posting != null;
                        posting = posting.next()) {
                    dotProducts[posting.sense()] +=
                            (double) otherSense.weight() * signature.weights[i] * posting.weight();
                }
            }
        }
    }
}
