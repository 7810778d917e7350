package org.lexstream.concordance;

import static java.util.Objects.requireNonNull;

import java.util.stream.Stream;

/** Divides the collocations of two words into those that they share and those that set each apart. */
public record SketchComparison(WordSketch first, WordSketch second) {
    /** A collocation is one word's own if the other lacks it, or has a logDice that is lower by this: 16 times weaker. */
    private static final double MIN_DISTINCTIVE_DIFFERENCE = 4;

    /** Returns the first word's collocations that both words have, by descending minimum of their two logDice scores. */
    public Stream<Collocation> rankShared() {
        return WordSketch.rank(
                        first.streamCollocations()
                                .filter(own -> second.findMatching(own) != null && second.isRepeated(getMatching(own))),
                        own -> Math.min(first.computeUpperBound(own), second.computeUpperBound(getMatching(own))),
                        own -> Math.min(first.computeLogDice(own), second.computeLogDice(getMatching(own))))
                .filter(own -> Math.abs(computeDifference(own)) < MIN_DISTINCTIVE_DIFFERENCE);
    }

    /** Returns the collocations that set the first word apart, by descending logDice. */
    public Stream<Collocation> rankDistinctive() {
        return WordSketch.rank(first.streamCollocations(), first::computeUpperBound, first::computeLogDice)
                .filter(own ->
                        second.findMatching(own) == null || computeDifference(own) >= MIN_DISTINCTIVE_DIFFERENCE);
    }

    private double computeDifference(Collocation own) {
        return first.computeLogDice(own) - second.computeLogDice(getMatching(own));
    }

    private Collocation getMatching(Collocation own) {
        return requireNonNull(second.findMatching(own));
    }
}
