package org.lexstream.lemmas;

import java.util.Map;
import java.util.TreeMap;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Selects how a lemma, which is in lower case, is shown to people. */
public final class DisplayForms {
    /** The share of the occurrences that a casing needs if the lemma also occurs in lower case. */
    private static final double MIN_COMMON_WORD_SHARE = 0.9;

    private DisplayForms() {}

    /**
     * Returns the lemma of {@code word} in its most frequent casing, such as "White House". A common word such as "however"
     * is often capitalized at the start of a sentence, so it stays in lower case unless that is rare.
     *
     * @param formCounts the occurrences of each attested form, including inflected ones
     */
    public static String selectCasing(Word word, Map<String, Long> formCounts) {
        String lemma = word.lemma();
        Map<String, Long> casingCounts = new TreeMap<>();
        formCounts.forEach((form, count) -> {
            // "CEOs" attests the casing of "ceo".
            String casing = form.substring(0, Math.min(form.length(), lemma.length()));
            if (Word.normalize(casing).equals(lemma)) {
                casingCounts.merge(casing.replace('\u2019', '\''), count, Long::sum);
            }
        });
        long totalCount =
                casingCounts.values().stream().mapToLong(Long::longValue).sum();
        boolean isLowerCase = word.pos() != WordClass.PROPN
                && casingCounts.getOrDefault(lemma, 0L) > (1 - MIN_COMMON_WORD_SHARE) * totalCount;
        boolean isAlwaysCommon = word.pos() == WordClass.VERB || word.pos() == WordClass.ADV;
        if (isLowerCase || isAlwaysCommon) {
            return lemma;
        }
        return casingCounts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(lemma);
    }
}
