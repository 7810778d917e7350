package org.lexstream.distributional.embeddings;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.neighbors.SearchConfig;
import org.lexstream.distributional.weighting.Profile;

/** A vector over content hashes, as parallel arrays that must not be modified. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record SparseVector(long[] keys, float[] values) {
    /** Returns the contexts of {@code profile}, scaled so that a dot product is the weighted mean of the channels' cosines. */
    public static SparseVector ofProfile(Profile profile, Vocabulary vocabulary, SearchConfig config) {
        LongArrayList keys = new LongArrayList();
        FloatArrayList values = new FloatArrayList();
        for (Channel channel : Channel.COMPARED) {
            int start = values.size();
            long[] squaredNorm = {0};
            profile.readVector(channel, (context, weight) -> {
                keys.add(vocabulary.getContextHash(context));
                values.add((float) weight);
                squaredNorm[0] += weight * weight;
            });
            float factor = (float) Math.sqrt(config.getChannelWeight(channel) / (double) squaredNorm[0]);
            for (int index = start; index < values.size(); index++) {
                values.set(index, factor * values.getFloat(index));
            }
        }
        return new SparseVector(keys.toLongArray(), values.toFloatArray());
    }
}
