package org.lexstream.senses;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.lexstream.distributional.embeddings.DenseVectors;

/**
 * Groups the occurrences of a word into senses. It makes more clusters than there are likely to be senses, so that a
 * rare sense gets its own, and merges them until the rest are as far apart as the uses of unrelated words. Single use.
 *
 * <p>The similarity of two clusters is the cosine of their centroids plus a part of that of their wide views. The wide view
 * counts more because real senses often share their constructions, and seldom their topics.
 */
final class SenseClusterer {
    private static final int MAX_CLUSTERS = 8;
    private static final int SENTENCES_PER_CLUSTER = 35;
    private static final int REASSIGNMENT_COUNT = 2;
    private static final float WIDE_VIEW_WEIGHT = 0.25f;

    /** Two groups of clusters are one sense if the mean similarity of their members, with the margin, reaches this. */
    private static final float MIN_SAME_SENSE_SIMILARITY = 0.34f;

    /** Chance alone sets a weak cluster apart, and more so among many. The margin is this times sqrt(clusters / mass). */
    private static final float MARGIN_SCALE = 0.3f;

    private static final int MIN_SENTENCES = 15;
    private static final float MIN_SHARE = 0.04f;

    /** A sense needs this many records, so that the wording of one story is none. */
    private static final int MIN_RECORDS = 8;

    private final OccurrenceVectors vectors;
    private final int[] recordNumbers;
    private final int minRecordCount;
    private final SphericalKMeans clusters;

    /** {@code recordNumbers} has an equal, small and non-negative number for the occurrences of one record. */
    SenseClusterer(OccurrenceVectors vectors, int[] recordNumbers) {
        this.vectors = vectors;
        this.recordNumbers = recordNumbers;
        // A corpus may consist of a few very long documents.
        minRecordCount =
                Math.min(MIN_RECORDS, Arrays.stream(recordNumbers).max().orElse(0) / MIN_RECORDS);
        clusters = new SphericalKMeans(vectors.sums());
    }

    SphericalKMeans findSenses() {
        int clusterCount = Math.clamp(vectors.size() / SENTENCES_PER_CLUSTER, 2, MAX_CLUSTERS);
        for (int count = 1; count < clusterCount; count++) {
            clusters.split(findLargestCluster());
            clusters.reassign(REASSIGNMENT_COUNT);
        }
        clusters.reassign(REASSIGNMENT_COUNT);
        mergeSimilarClusters();
        clusters.reassign(REASSIGNMENT_COUNT);
        while (clusters.getClusterCount() > 1 && mergeUnsupportedCluster()) {
            clusters.reassign(REASSIGNMENT_COUNT);
        }
        return clusters;
    }

    private int findLargestCluster() {
        int largest = 0;
        for (int cluster = 1; cluster < clusters.getClusterCount(); cluster++) {
            largest = clusters.getSize(cluster) > clusters.getSize(largest) ? cluster : largest;
        }
        return largest;
    }

    /**
     * Merges by average linkage. Comparing the centroids of merged clusters instead would let a cluster of vague
     * sentences join two distinct senses.
     */
    private void mergeSimilarClusters() {
        float[][] similarities = computeSimilarities();
        // The mass of a cluster is the number of identical sentences that would give as much evidence.
        float[] masses = new float[similarities.length];
        for (int cluster = 0; cluster < masses.length; cluster++) {
            float[] sum = clusters.getSum(cluster);
            masses[cluster] = Math.max(Float.MIN_NORMAL, DenseVectors.dot(sum, sum) / clusters.getSize(cluster));
        }
        // The index in both arrays of each current cluster.
        IntArrayList rows = IntArrayList.toList(IntStream.range(0, masses.length));
        while (true) {
            int source = -1;
            int target = -1;
            float maxScore = MIN_SAME_SENSE_SIMILARITY;
            for (int first : rows) {
                for (int second : rows.subList(0, rows.indexOf(first))) {
                    float score = similarities[first][second]
                            + MARGIN_SCALE * (float) Math.sqrt(masses.length / Math.min(masses[first], masses[second]));
                    if (score > maxScore) {
                        maxScore = score;
                        source = first;
                        target = second;
                    }
                }
            }
            if (source < 0) {
                return;
            }
            averageRows(similarities, masses, source, target);
            clusters.merge(rows.indexOf(source), rows.indexOf(target));
            rows.rem(source);
        }
    }

    private static void averageRows(float[][] similarities, float[] masses, int source, int target) {
        float sourceShare = masses[source] / (masses[source] + masses[target]);
        for (int other = 0; other < masses.length; other++) {
            similarities[target][other] += sourceShare * (similarities[source][other] - similarities[target][other]);
            similarities[other][target] = similarities[target][other];
        }
        masses[target] += masses[source];
    }

    /** Merges the first cluster with too few sentences or records into its closest one. Returns false if there is none. */
    private boolean mergeUnsupportedCluster() {
        OptionalInt source = IntStream.range(0, clusters.getClusterCount())
                .filter(cluster -> !hasEnoughEvidence(cluster))
                .findFirst();
        source.ifPresent(cluster -> {
            float[] similarities = computeSimilarities()[cluster];
            similarities[cluster] = Float.NEGATIVE_INFINITY;
            clusters.merge(cluster, DenseVectors.findMaxIndex(similarities));
        });
        return source.isPresent();
    }

    /** The diagonal of the result is 0. */
    private float[][] computeSimilarities() {
        int count = clusters.getClusterCount();
        float[][] wideSums = new float[count][clusters.getSum(0).length];
        for (int row = 0; row < vectors.size(); row++) {
            DenseVectors.addScaled(wideSums[clusters.getLabels()[row]], vectors.wideViews()[row], 1);
        }
        float[][] similarities = new float[count][count];
        for (int first = 0; first < count; first++) {
            for (int second = 0; second < first; second++) {
                similarities[first][second] =
                        DenseVectors.computeCosine(clusters.getSum(first), clusters.getSum(second))
                                + WIDE_VIEW_WEIGHT * DenseVectors.computeCosine(wideSums[first], wideSums[second]);
                similarities[second][first] = similarities[first][second];
            }
        }
        return similarities;
    }

    private boolean hasEnoughEvidence(int cluster) {
        BitSet records = new BitSet();
        for (int row = 0; row < vectors.size(); row++) {
            if (clusters.getLabels()[row] == cluster) {
                records.set(recordNumbers[row]);
            }
        }
        return clusters.getSize(cluster) >= Math.max(MIN_SENTENCES, MIN_SHARE * vectors.size())
                && records.cardinality() >= minRecordCount;
    }
}
