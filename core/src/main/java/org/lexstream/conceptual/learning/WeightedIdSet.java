package org.lexstream.conceptual.learning;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;

/**
 * An immutable set of hashed ids, each with a strength in (0, 1]. An element is one {@code long}: the high 56 bits of
 * the id, then 8 bits of strength. Elements are sorted.
 */
public final class WeightedIdSet {
    static final WeightedIdSet EMPTY = new WeightedIdSet(new long[0]);

    static final long STRENGTH_MASK = 0xff;

    final long[] packed;

    /** Has the {@link #computeBit} of each id, which answers most queries without reading {@link #packed}. */
    private final long idBits;

    WeightedIdSet(long[] packed) {
        this.packed = packed;
        long bits = 0;
        for (long element : packed) {
            bits |= computeBit(element);
        }
        idBits = bits;
    }

    private static long computeBit(long id) {
        return 1L << (id >>> Byte.SIZE);
    }

    public boolean isEmpty() {
        return idBits == 0;
    }

    /** Returns the strength of {@code id}, or 0 if it is absent. */
    public float getStrength(long id) {
        if ((idBits & computeBit(id)) == 0) {
            return 0;
        }

        // A stored strength is never 0, so the search always returns an insertion point.
        int index = -Arrays.binarySearch(packed, id & ~STRENGTH_MASK) - 1;
        return index < packed.length && hasSameId(packed[index], id) ? unpackStrength(packed[index]) : 0;
    }

    /** Returns the maximum product of the two strengths over all shared ids, or 0 if there is none. */
    public float computeMaxOverlap(WeightedIdSet other) {
        if ((idBits & other.idBits) == 0) {
            return 0;
        }
        float maxProduct = 0;
        int i = 0;
        int j = 0;
        while (i < packed.length && j < other.packed.length) {
            if (hasSameId(packed[i], other.packed[j])) {
                maxProduct = Math.max(maxProduct, unpackStrength(packed[i]) * unpackStrength(other.packed[j]));
                i++;
                j++;
            } else if (packed[i] < other.packed[j]) {
                i++;
            } else {
                j++;
            }
        }
        return maxProduct;
    }

    private static boolean hasSameId(long first, long second) {
        return (first ^ second) >>> 8 == 0;
    }

    private static float unpackStrength(long element) {
        return (element & STRENGTH_MASK) / (float) STRENGTH_MASK;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof WeightedIdSet idSet && Arrays.equals(packed, idSet.packed);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(packed);
    }

    /** Collects elements in any order. A duplicate id retains its maximum strength. */
    static final class Builder {
        private final LongArrayList packedElements = new LongArrayList();

        Builder add(long id, float strength) {
            packedElements.add((id & ~STRENGTH_MASK) | Math.max(1, Math.round(strength * STRENGTH_MASK)));
            return this;
        }

        /**
         * Adds the elements of {@code idSet}, multiplied by {@code scale}, except those that fall below
         * {@code minStrength}.
         */
        Builder add(WeightedIdSet idSet, float scale, float minStrength) {
            for (long element : idSet.packed) {
                if (unpackStrength(element) * scale >= minStrength) {
                    add(element, unpackStrength(element) * scale);
                }
            }
            return this;
        }

        Builder add(WeightedIdSet idSet) {
            packedElements.addElements(packedElements.size(), idSet.packed);
            return this;
        }

        WeightedIdSet build() {
            long[] elements = packedElements.elements();
            Arrays.sort(elements, 0, packedElements.size());
            int uniqueCount = 0;
            for (int i = 0; i < packedElements.size(); i++) {
                if (i + 1 == packedElements.size() || !hasSameId(elements[i], elements[i + 1])) {
                    elements[uniqueCount++] = elements[i];
                }
            }
            return uniqueCount == 0 ? EMPTY : new WeightedIdSet(Arrays.copyOf(elements, uniqueCount));
        }
    }
}
