package org.lexstream.ranking.features;

import org.lexstream.distributional.classifier.ClassifierScorer;
import org.lexstream.distributional.classifier.ProfileMatcher;
import org.lexstream.distributional.neighbors.SearchConfig;

/** The configuration, model and buffers that one ranker reuses for all its lists. Not thread-safe. */
public record FeatureResources(
        SearchConfig search, ClassifierScorer scorer, ProfileMatcher matcher, RankingModel model) {}
