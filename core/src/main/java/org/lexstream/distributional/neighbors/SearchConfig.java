package org.lexstream.distributional.neighbors;

import java.util.Map;
import org.lexstream.distributional.contexts.Channel;

/**
 * Controls the search for {@link InitialNeighbors}.
 *
 * @param depth the maximum number of neighbors found
 * @param channelWeights the coefficient of each channel's cosine in the combined cosine; a missing channel has 0
 * @param excludesVariants whether to skip the entry's spelling variants, compounds and parts, which share its contexts
 *     but are not useful neighbors
 */
public record SearchConfig(int depth, Map<Channel, Double> channelWeights, boolean excludesVariants) {
    public SearchConfig {
        channelWeights = Map.copyOf(channelWeights);
    }

    public double getChannelWeight(Channel channel) {
        return channelWeights.getOrDefault(channel, 0.0);
    }
}
