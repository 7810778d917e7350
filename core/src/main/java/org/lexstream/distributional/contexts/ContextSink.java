package org.lexstream.distributional.contexts;

/** Receives contexts with a count or a weight. */
public interface ContextSink {
    /** Adds {@code value} to a {@linkplain Vocabulary#packContext packed} {@code context}. */
    void add(long context, long value);
}
