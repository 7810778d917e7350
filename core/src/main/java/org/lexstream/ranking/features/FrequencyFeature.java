package org.lexstream.ranking.features;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.distributional.contexts.Channel;

/** Favors a candidate that is more frequent than the entry: ln(max(1, candidate frequency / entry frequency)). */
final class FrequencyFeature implements RankingFeature {
    @Override
    public double[] computeValues(CandidateList candidates) {
        double entryLogFrequency = candidates.getEntry().getLogFrequency();
        return candidates.mapIndexes(i -> Math.max(0, candidates.getWord(i).getLogFrequency() - entryLogFrequency));
    }

    /** The candidate's log frequency, log cosine and log rank, and the size and mean weight of each of its vectors. */
    @Override
    public List<double[]> computeExtraInputs(CandidateList candidates) {
        List<double[]> inputs = new ArrayList<>(List.of(
                candidates.getLogFrequencies(),
                candidates.getLogCosines(),
                candidates.mapIndexes(i -> CandidateList.computeLogRank(i + 1))));
        for (Channel channel : Channel.COMPARED) {
            inputs.add(candidates.mapIndexes(i -> candidates.getWord(i).getLogContextCount(channel)));
            inputs.add(candidates.mapIndexes(i -> candidates.getWord(i).getMeanWeight(channel)));
        }
        return inputs;
    }
}
