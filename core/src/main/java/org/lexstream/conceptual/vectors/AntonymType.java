package org.lexstream.conceptual.vectors;

/**
 * The antonymy types of Schwab et al. (2002), section 2. They share one algorithm and differ only in their {@link
 * AntonymList}.
 */
public enum AntonymType {
    /** Asserting one term negates the other: alive, dead. */
    COMPLEMENTARY,
    /** The two ends of a scale: hot, cold. */
    SCALAR,
    /** Converses and conventional pairs: buy, sell; sun, moon. */
    DUAL
}
