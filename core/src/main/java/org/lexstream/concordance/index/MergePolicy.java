package org.lexstream.concordance.index;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.concordance.index.IndexManifest.SegmentState;

/** Selects the segments that the next compaction of a {@link CorpusIndex} rebuilds as one. */
final class MergePolicy {
    /** The number of segments of similar size that are merged into one. */
    private static final int MERGE_FACTOR = 4;

    private MergePolicy() {}

    /** Returns the first segment above {@code maxDeletedShare}, or else some of similar size, or else none. */
    static List<SegmentState> selectSegments(List<SegmentState> segments, double maxDeletedShare) {
        return segments.stream()
                .filter(state -> state.getDeletedShare() > maxDeletedShare)
                .findFirst()
                .map(List::of)
                .orElseGet(() -> selectSegmentsToMerge(segments));
    }

    /** Returns segments whose sizes have the same logarithm, so that a token is rewritten a logarithmic number of times. */
    private static List<SegmentState> selectSegmentsToMerge(List<SegmentState> segments) {
        Map<Integer, List<SegmentState>> segmentsByLevel = new HashMap<>();
        for (SegmentState state : segments) {
            if (state.tokenCount() <= SegmentBuilder.MAX_TOKENS / MERGE_FACTOR
                    && state.segment().getHeader().keys().length <= SegmentBuilder.MAX_KEYS / MERGE_FACTOR) {
                int level = (int) (Math.log(state.tokenCount()) / Math.log(MERGE_FACTOR));
                List<SegmentState> sameLevel = segmentsByLevel.computeIfAbsent(level, _ -> new ArrayList<>());
                sameLevel.add(state);
                if (sameLevel.size() == MERGE_FACTOR) {
                    return sameLevel;
                }
            }
        }
        return List.of();
    }
}
