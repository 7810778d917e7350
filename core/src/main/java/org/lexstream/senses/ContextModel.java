package org.lexstream.senses;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;

/**
 * A dense vector and a weight for each common context of one word class. The weighted sum over the contexts of an
 * occurrence points toward the words that could replace it. See {@link ContextModelTrainer}. Immutable.
 *
 * <pre>
 * model = dimensionCount:varint rowCount:varint (key:8 weight:4 gain:4 scale:4){rowCount} component:1*
 * </pre>
 *
 * A component is stored plus 128, and a row is padded to a multiple of eight components.
 */
public final class ContextModel {
    private static final int MAX_COMPONENT = Byte.MAX_VALUE;
    private static final int COMPONENT_BIAS = 128;

    /** Selects the low byte of each 16-bit lane of a long. */
    private static final long LANE_MASK = 0x00FF_00FF_00FF_00FFL;

    /** The sum of the integer weights of one sum, before rounding. With it, no lane can overflow. */
    private static final int WEIGHT_BUDGET = 224;

    // The fields of a row in attributes, which share a cache line.
    private static final int WEIGHT = 0;
    private static final int GAIN = 1;
    private static final int SCALE = 2;
    private static final int FIELD_COUNT = 3;

    private final long id;
    private final int dimensionCount;
    private final int longsPerRow;
    private final Long2IntOpenHashMap rowsByKey;
    private final float[] attributes;
    private final long[] components;

    /** Decodes the result of {@link #encode}. */
    public ContextModel(byte[] data) {
        id = Hashes.of(data, 0, data.length);
        ByteSource in = new ByteSource(data);
        dimensionCount = in.readVarint();
        longsPerRow = Math.ceilDiv(dimensionCount, Long.BYTES);
        int rowCount = in.readVarint();
        attributes = new float[FIELD_COUNT * rowCount];
        rowsByKey = new Long2IntOpenHashMap(rowCount);
        rowsByKey.defaultReturnValue(-1);
        for (int row = 0; row < rowCount; row++) {
            rowsByKey.put(in.readLong(), row);
            for (int field = 0; field < FIELD_COUNT; field++) {
                attributes[FIELD_COUNT * row + field] = Float.intBitsToFloat(in.readInt());
            }
        }
        components = new long[rowCount * longsPerRow];
        ByteBuffer.wrap(data, in.position(), in.remaining())
                .order(ByteOrder.LITTLE_ENDIAN)
                .asLongBuffer()
                .get(components);
    }

    /** Rounds each component of {@code vectors} to a byte. The arrays are parallel and not empty. */
    static byte[] encode(long[] keys, float[] weights, float[] gains, float[][] vectors) {
        ByteSink out = new ByteSink().writeVarint(vectors[0].length).writeVarint(keys.length);
        ByteSink components = new ByteSink();
        for (int row = 0; row < keys.length; row++) {
            float maxMagnitude = Float.MIN_NORMAL;
            for (float value : vectors[row]) {
                maxMagnitude = Math.max(maxMagnitude, Math.abs(value));
            }
            for (float value : vectors[row]) {
                components.writeByte(COMPONENT_BIAS + Math.round(value / maxMagnitude * MAX_COMPONENT));
            }
            while (components.size() % Long.BYTES != 0) {
                components.writeByte(COMPONENT_BIAS);
            }
            out.writeLong(keys[row])
                    .writeInt(Float.floatToIntBits(weights[row]))
                    .writeInt(Float.floatToIntBits(gains[row]))
                    .writeInt(Float.floatToIntBits(maxMagnitude / MAX_COMPONENT));
        }
        return out.writeBytes(components).toArray();
    }

    /** Returns the {@link Hashes hash} of the encoded model. */
    public long getId() {
        return id;
    }

    int getDimensionCount() {
        return dimensionCount;
    }

    /** Returns the row of a context, or -1 if the model lacks it. */
    int findRow(ContextSlot slot, long lemmaHash) {
        return findRow(slot.createKey(lemmaHash));
    }

    int findRow(long key) {
        return rowsByKey.get(key);
    }

    /** Returns the inverse document frequency of a {@link ContextSlot#NEARBY} context, and 1 for any other. */
    float getWeight(int row) {
        return attributes[FIELD_COUNT * row + WEIGHT];
    }

    /** Returns the factor by which training scaled the sum of the vectors of the words that have the context. */
    float getGain(int row) {
        return attributes[FIELD_COUNT * row + GAIN];
    }

    float[] getVector(int row) {
        return sumVectors(new int[] {row}, new float[] {1}, 1, 1);
    }

    /**
     * Returns {@code factor} times the weighted sum of the first {@code count} of {@code rows}, at most 64. The weights
     * are rounded to integers, so that one multiplication of a long scales four components.
     */
    float[] sumVectors(int[] rows, float[] weights, int count, float factor) {
        float totalWeight = 0;
        for (int term = 0; term < count; term++) {
            totalWeight += Math.abs(weights[term]) * attributes[FIELD_COUNT * rows[term] + SCALE];
        }
        float[] sum = new float[dimensionCount];
        if (totalWeight < Float.MIN_NORMAL * WEIGHT_BUDGET) {
            return sum;
        }
        float unit = totalWeight / WEIGHT_BUDGET;
        // For each long of a row, the lanes of its even components and those of its odd ones.
        long[] lanes = new long[2 * longsPerRow];
        int bias = 0;
        for (int term = 0; term < count; term++) {
            int weight = (int) (Math.abs(weights[term]) * attributes[FIELD_COUNT * rows[term] + SCALE] / unit + 0.5f);
            // The complement of a stored component stands for its negation, with a bias that is 1 less.
            long complement = weights[term] < 0 ? -1 : 0;
            bias += weight * (COMPONENT_BIAS + (int) complement);
            int start = rows[term] * longsPerRow;
            for (int index = 0; index < longsPerRow; index++) {
                long packed = components[start + index] ^ complement;
                lanes[2 * index] += (packed & LANE_MASK) * weight;
                lanes[2 * index + 1] += (packed >>> Byte.SIZE & LANE_MASK) * weight;
            }
        }
        float scale = unit * factor;
        for (int dimension = 0; dimension < sum.length; dimension++) {
            long lane = lanes[(dimension >> 3 << 1) | (dimension & 1)] >>> ((dimension & 6) << 3);
            sum[dimension] = scale * ((char) lane - bias);
        }
        return sum;
    }
}
