package org.lexstream.senses;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.lexstream.distributional.embeddings.DenseVectors;

class SenseClustererTest {
    private static final int DIMENSION_COUNT = 48;
    private static final int SAMPLE_SIZE = 400;

    /** Each view of a row is noise plus the unit vector of the dimension that its function gives. */
    private static int[] clusterRows(
            IntUnaryOperator wideDimension, IntUnaryOperator localDimension, IntUnaryOperator record) {
        Random random = new Random(1);
        float[][] sums = new float[SAMPLE_SIZE][DIMENSION_COUNT];
        float[][] wideViews = new float[SAMPLE_SIZE][DIMENSION_COUNT];
        for (int row = 0; row < SAMPLE_SIZE; row++) {
            for (int dimension = 0; dimension < DIMENSION_COUNT; dimension++) {
                wideViews[row][dimension] =
                        (float) (0.15 * random.nextGaussian()) + (dimension == wideDimension.applyAsInt(row) ? 1 : 0);
                sums[row][dimension] = wideViews[row][dimension]
                        + (float) (0.15 * random.nextGaussian())
                        + (dimension == localDimension.applyAsInt(row) ? 1 : 0);
            }
            DenseVectors.scale(wideViews[row], 1 / (float) Math.sqrt(DenseVectors.dot(sums[row], sums[row])));
            DenseVectors.normalize(sums[row]);
        }
        int[] records = IntStream.range(0, SAMPLE_SIZE).map(record).toArray();
        return new SenseClusterer(new OccurrenceVectors(sums, wideViews), records)
                .findSenses()
                .getLabels();
    }

    @Test
    void rareUseThatDiffersInBothViewsIsASense() {
        int[] labels = clusterRows(row -> row < 30 ? 0 : 1, row -> row < 30 ? 2 : 3, row -> row);
        assertThat(Arrays.copyOf(labels, 30)).containsOnly(labels[0]);
        assertThat(Arrays.copyOfRange(labels, 30, SAMPLE_SIZE)).containsOnly(1 - labels[0]);
    }

    @Test
    void topicsOfOneSenseAreMerged() {
        assertThat(clusterRows(row -> row % 2, _ -> 2, row -> row)).containsOnly(0);
    }

    @Test
    void constructionsOfOneSenseAreMerged() {
        assertThat(clusterRows(_ -> 2, row -> row % 2, row -> row)).containsOnly(0);
    }

    @Test
    void wordingOfFewRecordsIsNoSense() {
        assertThat(clusterRows(row -> row < 30 ? 0 : 1, row -> row < 30 ? 2 : 3, row -> row < 30 ? row % 2 : row))
                .containsOnly(0);
    }
}
