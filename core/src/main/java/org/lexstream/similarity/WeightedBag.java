package org.lexstream.similarity;

import it.unimi.dsi.fastutil.longs.Long2LongMap;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;

/** A sparse vector over hashes. Weights are in fixed point, so that no result depends on the order of additions. */
final class WeightedBag {
    private static final double SCALE = 1 << 14;

    private final Long2LongOpenHashMap weights = new Long2LongOpenHashMap();

    void add(long key, double weight) {
        weights.addTo(key, Math.round(weight * SCALE));
    }

    double computeNorm() {
        return Math.sqrt(computeDotProduct(this));
    }

    double computeDotProduct(WeightedBag other) {
        long sum = 0;
        for (Long2LongMap.Entry entry : weights.long2LongEntrySet()) {
            sum += entry.getLongValue() * other.weights.get(entry.getLongKey());
        }
        return sum / (SCALE * SCALE);
    }

    /** Returns 0 if either bag is empty. */
    double computeCosine(WeightedBag other) {
        double dotProduct = computeDotProduct(other);
        return dotProduct == 0 ? 0 : dotProduct / (computeNorm() * other.computeNorm());
    }
}
