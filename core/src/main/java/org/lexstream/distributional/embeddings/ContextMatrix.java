package org.lexstream.distributional.embeddings;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The sparse matrix A of words by contexts, stored by column. The dot product of two rows is the combined cosine of the
 * two profiles. Columns are ordered by content hash and their cells by row, so that every sum has a fixed order.
 */
public final class ContextMatrix {
    /** The dimensions of one parallel task. A slice of all words' vectors then fits in the CPU cache. */
    private static final int SLICE_WIDTH = 64;

    private final long[] columnKeys;
    private final int[] columnStarts;
    private final int[] rows;
    private final float[] values;

    /** The row of a vector is its index. A context that fewer than {@code minColumnSize} vectors have is dropped. */
    public ContextMatrix(List<SparseVector> vectors, int minColumnSize) {
        Long2IntOpenHashMap columnSizes = new Long2IntOpenHashMap();
        for (SparseVector vector : vectors) {
            Arrays.stream(vector.keys()).forEach(hash -> columnSizes.addTo(hash, 1));
        }
        long[] hashes = columnSizes
                .keySet()
                .longStream()
                .filter(hash -> columnSizes.get(hash) >= minColumnSize)
                .sorted()
                .toArray();
        columnKeys = hashes;
        columnStarts = new int[hashes.length + 1];
        Long2IntOpenHashMap nextCells = new Long2IntOpenHashMap(hashes.length);
        for (int column = 0; column < hashes.length; column++) {
            nextCells.put(hashes[column], columnStarts[column]);
            columnStarts[column + 1] = columnStarts[column] + columnSizes.get(hashes[column]);
        }
        rows = new int[columnStarts[hashes.length]];
        values = new float[rows.length];
        for (int row = 0; row < vectors.size(); row++) {
            SparseVector vector = vectors.get(row);
            for (int index = 0; index < vector.keys().length; index++) {
                if (nextCells.containsKey(vector.keys()[index])) {
                    int cell = nextCells.addTo(vector.keys()[index], 1);
                    rows[cell] = row;
                    values[cell] = vector.values()[index];
                }
            }
        }
    }

    /** Returns the key of each column. The array must not be modified. */
    public long[] getColumnKeys() {
        return columnKeys;
    }

    /** Returns the number of rows that have a value in {@code column}. */
    public int getColumnSize(int column) {
        return columnStarts[column + 1] - columnStarts[column];
    }

    /** Returns the row of Aᵀ {@code dense} for {@code column}. */
    public float[] projectColumn(int column, float[][] dense) {
        float[] projection = new float[dense[0].length];
        for (int cell = columnStarts[column]; cell < columnStarts[column + 1]; cell++) {
            DenseVectors.addScaled(projection, dense[rows[cell]], values[cell]);
        }
        return projection;
    }

    /** Replaces {@code dense} by A Aᵀ {@code dense}, with no intermediate matrix of the size of the contexts. */
    public void multiplyByGramMatrix(float[][] dense) {
        int width = dense[0].length;
        IntStream.range(0, Math.ceilDiv(width, SLICE_WIDTH)).parallel().forEach(slice -> {
            int start = slice * SLICE_WIDTH;
            multiplySlice(dense, start, Math.min(width, start + SLICE_WIDTH));
        });
    }

    private void multiplySlice(float[][] dense, int start, int end) {
        float[][] input = new float[dense.length][];
        Arrays.setAll(input, row -> Arrays.copyOfRange(dense[row], start, end));
        float[][] output = new float[dense.length][end - start];
        for (int column = 0; column < columnKeys.length; column++) {
            float[] projection = projectColumn(column, input);
            for (int cell = columnStarts[column]; cell < columnStarts[column + 1]; cell++) {
                DenseVectors.addScaled(output[rows[cell]], projection, values[cell]);
            }
        }
        for (int row = 0; row < dense.length; row++) {
            System.arraycopy(output[row], 0, dense[row], start, end - start);
        }
    }
}
