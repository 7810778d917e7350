package org.lexstream.distributional.fusion;

/** The rank fusion methods of Ferret (2015), section 5.3. The lower-case names are the values of the fusion setting. */
public enum FusionMethod {
    /** The mean of the min-max normalized scores. */
    COMBSUM,
    /** Reciprocal rank fusion. */
    RRF,
    /** The mean of points that decrease linearly with rank. */
    BORDA,
    /** Pairwise majority voting. */
    CONDORCET
}
