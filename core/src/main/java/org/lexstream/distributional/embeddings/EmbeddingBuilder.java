package org.lexstream.distributional.embeddings;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.text.Word;

/**
 * Computes dense vectors in two steps. Subspace iteration (Halko, Martinsson and Tropp 2011) finds the main directions
 * of the profiles. That loses the fine differences between close words, so each vector is then moved toward those of
 * its nearest neighbors by exact cosine. Equal input gives equal bits.
 */
public final class EmbeddingBuilder {
    private static final int MAX_DIMENSIONS = 300;

    /** Small lexicons get fewer dimensions, since vectors in as many dimensions as words would be orthogonal. */
    private static final int MIN_WORDS_PER_DIMENSION = 4;

    /** A rarer context adds time, and almost nothing to the main directions. */
    private static final int MIN_WORDS_PER_CONTEXT = 3;

    private static final int ITERATION_COUNT = 2;
    private static final int SMOOTHING_NEIGHBORS = 30;

    /** An edge of the neighbor graph between two rows. */
    private record Edge(int row, int otherRow, float weight) {}

    private EmbeddingBuilder() {}

    /**
     * Returns a vector for each of {@code words}, of length 1 unless the word shares no context with others.
     *
     * @param words distinct words, in an order that depends only on their content
     */
    public static float[][] computeEmbeddings(
            List<Word> words,
            Function<Word, SparseVector> contextReader,
            Function<Word, InitialNeighbors> neighborReader) {
        if (words.isEmpty()) {
            return new float[0][];
        }
        ContextMatrix matrix =
                new ContextMatrix(words.stream().map(contextReader).toList(), MIN_WORDS_PER_CONTEXT);
        float[][] vectors = DenseVectors.createRandomSigns(
                words.stream().mapToLong(Word::computeId).toArray(), getDimensionCount(words.size()));
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            matrix.multiplyByGramMatrix(vectors);
            DenseVectors.orthonormalizeColumns(vectors);
        }
        Arrays.stream(vectors).forEach(DenseVectors::normalize);
        addNeighborMeans(vectors, findEdges(words, neighborReader));
        return vectors;
    }

    public static int getDimensionCount(int wordCount) {
        return Math.clamp(wordCount / MIN_WORDS_PER_DIMENSION, 2, MAX_DIMENSIONS);
    }

    /** Links each word with its nearest neighbors, with the weight 1 / rank. */
    private static List<Edge> findEdges(List<Word> words, Function<Word, InitialNeighbors> neighborReader) {
        Long2IntOpenHashMap rowsById = new Long2IntOpenHashMap(words.size());
        words.forEach(word -> rowsById.put(word.computeId(), rowsById.size()));
        List<Edge> edges = new ArrayList<>();
        for (int row = 0; row < words.size(); row++) {
            long[] neighborIds = neighborReader
                    .apply(words.get(row))
                    .filter(rowsById::containsKey)
                    .wordIds();
            for (int index = 0; index < Math.min(SMOOTHING_NEIGHBORS, neighborIds.length); index++) {
                edges.add(new Edge(row, rowsById.get(neighborIds[index]), 1f / (index + 1)));
            }
        }
        return edges;
    }

    /** An edge counts in both directions, divided by the root of both degrees so that no hub attracts every word. */
    private static void addNeighborMeans(float[][] vectors, List<Edge> edges) {
        float[] degrees = new float[vectors.length];
        for (Edge edge : edges) {
            degrees[edge.row] += edge.weight;
            degrees[edge.otherRow] += edge.weight;
        }
        float[][] means = new float[vectors.length][vectors[0].length];
        for (Edge edge : edges) {
            float weight = (float) (edge.weight / Math.sqrt(degrees[edge.row] * degrees[edge.otherRow]));
            DenseVectors.addScaled(means[edge.row], vectors[edge.otherRow], weight);
            DenseVectors.addScaled(means[edge.otherRow], vectors[edge.row], weight);
        }
        for (int row = 0; row < vectors.length; row++) {
            DenseVectors.normalize(means[row]);
            DenseVectors.addScaled(vectors[row], means[row], 1);
            DenseVectors.normalize(vectors[row]);
        }
    }
}
