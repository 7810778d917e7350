package org.lexstream.senses;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decides which earlier sense of a word each of its current senses continues. */
public final class SenseLineage {
    /** The cosine of two descriptions below which they are different senses. */
    private static final double MIN_SIMILARITY = 0.1;

    /** The words that describe a sense, each list the best first. */
    public record Description(String id, List<String> collocates, List<String> neighbors) {}

    private record Link(int current, int earlier, double similarity) {}

    private SenseLineage() {}

    /**
     * Returns the id that each of {@code current} continues, or null. Each earlier sense is continued at most once: by
     * the sense with its id, or else by the most similar one.
     */
    public static List<@Nullable String> findPredecessors(List<Description> earlier, List<Description> current) {
        List<Link> links = new ArrayList<>();
        for (int currentIndex = 0; currentIndex < current.size(); currentIndex++) {
            for (int earlierIndex = 0; earlierIndex < earlier.size(); earlierIndex++) {
                links.add(new Link(
                        currentIndex,
                        earlierIndex,
                        computeSimilarity(current.get(currentIndex), earlier.get(earlierIndex))));
            }
        }
        links.sort(Comparator.comparingDouble(link -> -link.similarity));
        List<@Nullable String> predecessors = new ArrayList<>(Collections.nCopies(current.size(), null));
        for (Link link : links) {
            String id = earlier.get(link.earlier).id;
            if (link.similarity >= MIN_SIMILARITY
                    && predecessors.get(link.current) == null
                    && !predecessors.contains(id)) {
                predecessors.set(link.current, id);
            }
        }
        return predecessors;
    }

    private static double computeSimilarity(Description first, Description second) {
        return first.id.equals(second.id)
                ? Double.POSITIVE_INFINITY
                : (computeOverlap(first.collocates, second.collocates)
                                + computeOverlap(first.neighbors, second.neighbors))
                        / 2;
    }

    /** Returns the cosine of two lists in which a word has the weight 1 / sqrt(rank). */
    private static double computeOverlap(List<String> first, List<String> second) {
        double dotProduct = 0;
        for (int rank = 0; rank < first.size(); rank++) {
            int otherRank = second.indexOf(first.get(rank));
            dotProduct += otherRank < 0 ? 0 : 1 / Math.sqrt((rank + 1.0) * (otherRank + 1));
        }
        return dotProduct == 0
                ? 0
                : dotProduct / Math.sqrt(sumReciprocals(first.size()) * sumReciprocals(second.size()));
    }

    private static double sumReciprocals(int count) {
        return IntStream.rangeClosed(1, count).mapToDouble(rank -> 1.0 / rank).sum();
    }
}
