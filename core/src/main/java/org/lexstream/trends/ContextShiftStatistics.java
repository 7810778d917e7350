package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.util.FastMath;

/**
 * Compares one word's contexts in the period with those in the past. Each document is one observation, regardless of
 * its number of occurrences. All estimates exclude the comparison of a document with itself, which would bias small
 * samples.
 */
final class ContextShiftStatistics {
    private static final double MIN_VARIANCE = 1e-12;
    private static final double MIN_NORM = 1e-9;

    private final ContextWeights contextWeights;
    private final int periodCount;
    private final int pastCount;

    /** The context id for each local index. All other arrays use local indexes. */
    private final int[] contextIds;

    /** The distinct contexts of each document: first the period's documents, then the past's. */
    private final int[][] documents;

    /** A context of weight 0 adds to no document's fit. */
    private final double[] weights;

    /** The mean of the period's documents, each as a unit vector of context weights. */
    private final double[] periodMean;

    private final double[] pastMean;

    /**
     * Requires at least two documents in each slice.
     *
     * @param localIndexes scratch space with a zero for each context id, which is restored
     */
    ContextShiftStatistics(
            List<List<SampledUse>> periodDocuments,
            List<List<SampledUse>> pastDocuments,
            ContextWeights contextWeights,
            int[] localIndexes) {
        this.contextWeights = contextWeights;
        periodCount = periodDocuments.size();
        pastCount = pastDocuments.size();
        documents = new int[periodCount + pastCount][];
        IntArrayList distinctIds = new IntArrayList();
        IntArrayList lastDocuments = new IntArrayList();
        IntArrayList indexes = new IntArrayList();
        for (int document = 0; document < documents.length; document++) {
            indexes.clear();
            for (SampledUse use : document < periodCount
                    ? periodDocuments.get(document)
                    : pastDocuments.get(document - periodCount)) {
                for (int contextId : use.contextIds()) {
                    if (localIndexes[contextId] == 0) {
                        distinctIds.add(contextId);
                        lastDocuments.add(-1);
                        localIndexes[contextId] = distinctIds.size();
                    }
                    if (lastDocuments.set(localIndexes[contextId] - 1, document) != document) {
                        indexes.add(localIndexes[contextId] - 1);
                    }
                }
            }
            documents[document] = indexes.toIntArray();
        }
        contextIds = distinctIds.toIntArray();
        weights = new double[contextIds.length];
        for (int index = 0; index < contextIds.length; index++) {
            localIndexes[contextIds[index]] = 0;
            weights[index] = contextWeights.getWeight(contextIds[index]);
        }
        periodMean = computeMean(0, periodCount);
        pastMean = computeMean(periodCount, documents.length);
    }

    private double[] computeMean(int start, int end) {
        double[] mean = new double[weights.length];
        for (int document = start; document < end; document++) {
            double squaredNorm = 0;
            for (int index : documents[document]) {
                squaredNorm += weights[index] * weights[index];
            }
            double scale = 1 / (Math.sqrt(squaredNorm) * (end - start));
            for (int index : documents[document]) {
                mean[index] += scale * weights[index];
            }
        }
        return mean;
    }

    /**
     * Returns the mean fit of the documents of {@code modelSlice} minus that of the other documents, divided by the
     * standard deviation of this difference under random permutation. See {@link #computeLogLikelihoodRatios}.
     */
    double computeLikelihoodRatioZScore(TimeSlice modelSlice) {
        int modelStart = modelSlice == TimeSlice.PERIOD ? 0 : periodCount;
        int modelSize = modelSlice == TimeSlice.PERIOD ? periodCount : pastCount;
        double[] fits = computeLogLikelihoodRatios(modelStart, modelSize);
        double sum = Arrays.stream(fits).sum();
        double mean = sum / fits.length;
        double variance =
                Arrays.stream(fits).map(fit -> (fit - mean) * (fit - mean)).sum() / (fits.length - 1);
        if (variance < MIN_VARIANCE) {
            return 0;
        }
        double modelSum =
                Arrays.stream(fits, modelStart, modelStart + modelSize).sum();
        double difference = modelSum / modelSize - (sum - modelSum) / (fits.length - modelSize);
        return difference / Math.sqrt(variance * (1.0 / periodCount + 1.0 / pastCount));
    }

    /**
     * Returns each document's fit: the mean log-likelihood ratio of its contexts, up to a constant, under an equal mixture
     * of the model documents and the background against the background alone. A model document is left out of its own
     * model.
     */
    private double[] computeLogLikelihoodRatios(int modelStart, int modelSize) {
        int modelEnd = modelStart + modelSize;
        int[] modelFrequencies = new int[contextIds.length];
        for (int document = modelStart; document < modelEnd; document++) {
            for (int index : documents[document]) {
                modelFrequencies[index]++;
            }
        }
        double[] fits = new double[documents.length];
        for (int document = 0; document < documents.length; document++) {
            int leftOutCount = document >= modelStart && document < modelEnd ? 1 : 0;
            for (int index : documents[document]) {
                if (modelFrequencies[index] > leftOutCount && weights[index] > 0) {
                    double probability = (modelFrequencies[index] - leftOutCount) / (double) (modelSize - leftOutCount);
                    double ratio = probability / contextWeights.estimateBackgroundProbability(contextIds[index]);
                    fits[document] += FastMath.log(1 + ratio) / documents[document].length;
                }
            }
        }
        return fits;
    }

    /** Returns the bias-corrected cosine distance of the two means: about 0 for equal usage, 1 for disjoint contexts. */
    double computeDistance() {
        double normProduct = Math.sqrt(
                computeMeanPairwiseCosine(periodMean, periodCount) * computeMeanPairwiseCosine(pastMean, pastCount));
        return normProduct < MIN_NORM ? 0 : Math.max(0, 1 - computeDotProduct(periodMean, pastMean) / normProduct);
    }

    /** Returns the mean cosine over pairs of different documents, given the {@code mean} of their unit vectors. */
    private static double computeMeanPairwiseCosine(double[] mean, int documentCount) {
        return Math.max(0, (documentCount * computeDotProduct(mean, mean) - 1) / (documentCount - 1));
    }

    private static double computeDotProduct(double[] left, double[] right) {
        double sum = 0;
        for (int i = 0; i < left.length; i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }

    ContextCentroid computeCentroid(TimeSlice slice) {
        return ContextCentroid.fromTopWeights(contextIds, slice == TimeSlice.PERIOD ? periodMean : pastMean);
    }

    ContextCentroid computeGainedContexts() {
        return computeDifference(periodMean, pastMean);
    }

    ContextCentroid computeLostContexts() {
        return computeDifference(pastMean, periodMean);
    }

    private ContextCentroid computeDifference(double[] minuend, double[] subtrahend) {
        double[] difference = new double[contextIds.length];
        Arrays.setAll(difference, i -> minuend[i] - subtrahend[i]);
        return ContextCentroid.fromTopWeights(contextIds, difference);
    }
}
