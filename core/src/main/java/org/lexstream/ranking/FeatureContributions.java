package org.lexstream.ranking;

import java.util.Map;

/**
 * Explains the reranking of one neighbor. The component names are JSON field names of the reasons route.
 *
 * @param pulls for each feature and the dictionary, its score minus the mean over the neighbors of similar initial rank, in
 *     units of the natural logarithm of the cosine
 */
public record FeatureContributions(String lemma, Map<String, Double> pulls) {}
