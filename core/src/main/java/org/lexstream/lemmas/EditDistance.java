package org.lexstream.lemmas;

import java.util.Arrays;

/** The cost of the typing errors between two strings. */
public final class EditDistance {
    /** The cost of an insertion, deletion, substitution or transposition. */
    public static final int EDIT_COST = 2;

    /** The cost of doubling a letter, or of omitting its repetition: the most frequent misspelling. */
    private static final int DOUBLING_COST = 1;

    private EditDistance() {}

    /** Returns the weighted optimal string alignment distance, or any larger value if it exceeds {@code maxCost}. */
    public static int computeCost(String first, String second, int maxCost) {
        if (Math.abs(first.length() - second.length()) > maxCost) {
            return maxCost + 1;
        }
        int[] beforePrevious = new int[second.length() + 1];
        int[] previous = new int[second.length() + 1];
        int[] current = new int[second.length() + 1];
        Arrays.setAll(previous, column -> column * EDIT_COST);
        for (int row = 1; row <= first.length(); row++) {
            current[0] = row * EDIT_COST;
            int minCost = current[0];
            for (int column = 1; column <= second.length(); column++) {
                boolean isMatch = first.charAt(row - 1) == second.charAt(column - 1);
                int cost = previous[column - 1] + (isMatch ? 0 : EDIT_COST);
                cost = Math.min(cost, previous[column] + getOmissionCost(first, row - 1));
                cost = Math.min(cost, current[column - 1] + getOmissionCost(second, column - 1));
                if (row > 1
                        && column > 1
                        && first.charAt(row - 1) == second.charAt(column - 2)
                        && first.charAt(row - 2) == second.charAt(column - 1)) {
                    cost = Math.min(cost, beforePrevious[column - 2] + EDIT_COST);
                }
                current[column] = cost;
                minCost = Math.min(minCost, cost);
            }
            if (minCost > maxCost) {
                return minCost;
            }
            int[] reused = beforePrevious;
            beforePrevious = previous;
            previous = current;
            current = reused;
        }
        return previous[second.length()];
    }

    private static int getOmissionCost(String text, int index) {
        return index > 0 && text.charAt(index - 1) == text.charAt(index) ? DOUBLING_COST : EDIT_COST;
    }
}
