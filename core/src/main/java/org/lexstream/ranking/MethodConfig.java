package org.lexstream.ranking;

import org.lexstream.distributional.classifier.ClassifierConfig;
import org.lexstream.distributional.counting.CountingConfig;
import org.lexstream.distributional.neighbors.SearchConfig;
import org.lexstream.distributional.weighting.WeightingConfig;

/** The parameters of every stage of the distributional method, resolved by {@link PresetResolver}. Immutable. */
public record MethodConfig(
        CountingConfig counting,
        WeightingConfig weighting,
        SearchConfig search,
        ClassifierConfig classifier,
        RerankConfig rerank) {}
