package org.lexstream.distributional.classifier;

import org.lexstream.distributional.contexts.Channel;

/** A word's weighted contexts, as parallel arrays for each compared channel. The arrays must not be modified. */
public interface ContextProfile {
    /** Returns non-negative context indexes, which are comparable among the words of one class. */
    int[] getContexts(Channel channel);

    short[] getWeights(Channel channel);

    /** Returns the index in {@link ContextFamily#ALL} of each context. */
    byte[] getFamilies(Channel channel);

    /** Returns the reciprocal of the Euclidean norm of the weights, or 0 if there are none. */
    double getInverseNorm(Channel channel);
}
