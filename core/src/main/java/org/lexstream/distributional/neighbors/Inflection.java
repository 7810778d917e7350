package org.lexstream.distributional.neighbors;

import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lexstream.distributional.weighting.Profile;

/** The distribution of a word's attested forms over their endings and their case. Immutable. */
public final class Inflection {
    /** Stands for the ending of a form that equals the lemma. */
    private static final char UNINFLECTED = 0;

    /** The distinct last characters of the forms, in ascending order. */
    private final char[] endings;

    private final double[] rootShares;
    private final double capitalizedShare;

    Inflection(String lemma, List<Profile.FormCount> forms) {
        SortedMap<Character, Long> counts = new TreeMap<>();
        long capitalizedCount = 0;
        long totalCount = 0;
        for (Profile.FormCount form : forms) {
            String text = form.text();
            if (!text.isEmpty()) {
                counts.merge(
                        text.equalsIgnoreCase(lemma)
                                ? UNINFLECTED
                                : Character.toLowerCase(text.charAt(text.length() - 1)),
                        form.count(),
                        Long::sum);
                capitalizedCount += Character.isUpperCase(text.charAt(0)) ? form.count() : 0;
                totalCount += form.count();
            }
        }
        endings = new char[counts.size()];
        rootShares = new double[counts.size()];
        int index = 0;
        for (Map.Entry<Character, Long> ending : counts.entrySet()) {
            endings[index] = ending.getKey();
            rootShares[index++] = Math.sqrt(ending.getValue() / (double) totalCount);
        }
        capitalizedShare = capitalizedCount / Math.max(1.0, (double) totalCount);
    }

    /** Returns the Bhattacharyya coefficient of the two distributions of endings, from 0 to 1. */
    public double computeSimilarity(Inflection other) {
        double similarity = 0;
        for (int i = 0; i < endings.length; i++) {
            for (int j = 0; j < other.endings.length; j++) {
                similarity += endings[i] == other.endings[j] ? rootShares[i] * other.rootShares[j] : 0;
            }
        }
        return similarity;
    }

    public double getCapitalizedShare() {
        return capitalizedShare;
    }
}
