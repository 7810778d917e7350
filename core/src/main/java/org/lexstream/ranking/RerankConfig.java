package org.lexstream.ranking;

import java.util.List;
import java.util.Set;
import org.lexstream.distributional.fusion.FusionMethod;
import org.lexstream.ranking.features.Evidence;
import org.lexstream.ranking.features.RankingModel;

/**
 * Controls the {@link Reranker}.
 *
 * @param evidence the corpus features to rerank by
 * @param usesDemotion whether the classifier, when it is the only evidence, demotes neighbors as in Ferret (2015),
 *     section 4.2, instead of contributing a graded score to a fusion
 * @param minVotes the paper's G: a scored neighbor with fewer votes is demoted. If it is positive, demotion also
 *     replaces the classifier's graded ranking within a fusion
 * @param mergesSpellings whether to keep only the best-ranked spelling variant of each neighbor
 * @param isTrained whether {@link RankingModel#getTrained} scores the features, and labels and conceptual vectors follow
 *     the senses that the corpus uses
 * @param usesDictionary whether definitions add candidates and affect the order; requires {@code isTrained}
 */
public record RerankConfig(
        Set<Evidence> evidence,
        FusionMethod fusion,
        boolean usesDemotion,
        int minVotes,
        boolean mergesSpellings,
        boolean isTrained,
        boolean usesDictionary) {
    public RerankConfig {
        evidence = Set.copyOf(evidence);
    }

    public RerankConfig withEvidence(Set<Evidence> newEvidence) {
        return new RerankConfig(
                newEvidence, fusion, usesDemotion, minVotes, mergesSpellings, isTrained, usesDictionary);
    }

    public RerankConfig withFusion(FusionMethod newFusion) {
        return new RerankConfig(
                evidence, newFusion, usesDemotion, minVotes, mergesSpellings, isTrained, usesDictionary);
    }

    public RerankConfig withoutDictionary() {
        return new RerankConfig(evidence, fusion, usesDemotion, minVotes, mergesSpellings, isTrained, false);
    }

    /** Returns a configuration that applies only the paper's demotion, with G = {@code newMinVotes}. */
    public RerankConfig withDemotionOnly(int newMinVotes) {
        return new RerankConfig(
                Set.of(Evidence.CLASSIFIER), fusion, true, newMinVotes, mergesSpellings, isTrained, false);
    }

    /** Returns the selected features that have {@code role}, in declaration order. */
    List<Evidence> getEvidenceWithRole(Evidence.Role role) {
        return evidence.stream()
                .filter(feature -> feature.getRole() == role)
                .sorted()
                .toList();
    }
}
