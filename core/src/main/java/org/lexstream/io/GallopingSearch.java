package org.lexstream.io;

import java.util.function.IntPredicate;

/** Finds the end of a run of indexes, in a time that is logarithmic in its length. */
public final class GallopingSearch {
    private GallopingSearch() {}

    /**
     * Returns the last index after {@code start} that satisfies {@code predicate}, or else {@code start}. The predicate
     * must be false for every index after its first false one.
     */
    public static int findLast(int start, IntPredicate predicate) {
        int index = start;
        for (int step = 1; step > 0; ) {
            if (predicate.test(index + step)) {
                index += step;
                step *= 2;
            } else {
                step /= 2;
            }
        }
        return index;
    }
}
