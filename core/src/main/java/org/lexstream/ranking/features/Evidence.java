package org.lexstream.ranking.features;

/**
 * The registry of ranking features. The rerankers setting, the reasons route and the evaluation tables all derive from
 * it, so a new feature needs only its class and a constant here. The constant names are visible to users, and the
 * declaration order is the order of floating-point summation.
 */
public enum Evidence {
    AGREEMENT(new AgreementFeature(), Role.CORRECTION, 8, 1),
    HUBNESS(new HubnessFeature(), Role.CORRECTION, 0.55, 0),
    FREQUENCY(new FrequencyFeature(), Role.CORRECTION, 0.2, 0.5),
    SPELLING(new SpellingFeature(), Role.CORRECTION, 0.45, 0),
    INFLECTION(new InflectionFeature(), Role.CORRECTION, 0.5, 0),
    HOMOGRAPHS(new HomographFeature(), Role.CORRECTION, 0.4, 0),
    CLASSIFIER(new ClassifierFeature(), Role.RERANKER, 0.1, 0.5),
    SYMMETRY(new SymmetryFeature(), Role.RERANKER, 0.35, 0),
    OVERLAP(new OverlapFeature(), Role.RERANKER, 0.55, 0),
    COMPOUNDS(new CompoundFeature(), Role.RERANKER, 0.2, 0);

    /** How a feature enters the final score. */
    public enum Role {
        /** Is added to the logarithm of the cosine before any reranker is applied. */
        CORRECTION,
        /** Yields a separate ranking, which is fused with the others. */
        RERANKER
    }

    @SuppressWarnings("ImmutableEnumChecker") // Features are stateless.
    private final RankingFeature feature;

    private final Role role;
    private final double weight;
    private final double nameFactor;

    Evidence(RankingFeature feature, Role role, double weight, double nameFactor) {
        this.nameFactor = nameFactor;
        this.feature = feature;
        this.role = role;
        this.weight = weight;
    }

    public Role getRole() {
        return role;
    }

    /** Returns the coefficient of the feature's value if it has no network, relative to 1 for the log cosine. */
    public double getWeight() {
        return weight;
    }

    /**
     * Returns the factor of the network's score in the list of a proper noun. The networks are trained on common words,
     * and what they learn of spelling, forms and hubs does not hold for names: the peers of a famous person are hubs.
     */
    double getNameFactor() {
        return nameFactor;
    }

    RankingFeature getFeature() {
        return feature;
    }
}
