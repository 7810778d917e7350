package org.lexstream.senses;

import org.lexstream.distributional.embeddings.DenseVectors;

/**
 * The dense vectors of the occurrences of a sample. See {@link OccurrenceEncoder}. The arrays must not be modified.
 *
 * @param sums the sum of both views, of length 1 unless the model has none of the contexts
 * @param wideViews the part of each sum that comes from the window
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
record OccurrenceVectors(float[][] sums, float[][] wideViews) {
    static OccurrenceVectors encode(SentenceSample sample, ContextModel model, SelfInfluence influence) {
        OccurrenceEncoder encoder = new OccurrenceEncoder(sample, model, influence);
        float[][] sums = new float[sample.size()][];
        float[][] wideViews = new float[sample.size()][];
        for (int sentence = 0; sentence < sample.size(); sentence++) {
            float[] wide = encoder.encodeWideView(sentence);
            float[] sum = encoder.encodeLocalView(sentence);
            DenseVectors.addScaled(sum, wide, 1);
            float squaredNorm = DenseVectors.dot(sum, sum);
            float factor = squaredNorm == 0 ? 0 : 1 / (float) Math.sqrt(squaredNorm);
            DenseVectors.scale(sum, factor);
            DenseVectors.scale(wide, factor);
            sums[sentence] = sum;
            wideViews[sentence] = wide;
        }
        return new OccurrenceVectors(sums, wideViews);
    }

    int size() {
        return sums.length;
    }
}
