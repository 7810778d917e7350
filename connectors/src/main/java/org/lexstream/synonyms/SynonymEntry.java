package org.lexstream.synonyms;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Form;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Review;

/**
 * The subset of an {@link Entry} that rule building requires.
 *
 * @param formCounts the frequency of each attested form, in lower case
 * @param candidates the neighbors that qualify as synonyms, in rank order
 */
public record SynonymEntry(
        String lemma, Pos pos, long frequency, Map<String, Long> formCounts, List<SynonymCandidate> candidates) {
    /**
     * The minimum share of the entry's frequency. A rarer form is more likely a parser error or typo than an
     * inflection.
     */
    private static final double MIN_FORM_SHARE = 0.01;

    private static final double MAX_UNREVIEWED_WEIGHT = 0.5;

    /** A neighbor that may be a synonym, with its 1-based rank by corpus cosine, or 0, and its weight in percent. */
    public record SynonymCandidate(
            String lemma, SynonymOrigin origin, int corpusRank, float cosine, int weightPercent) {
        static SynonymCandidate of(Neighbor neighbor, SynonymOrigin origin, int weightPercent) {
            return new SynonymCandidate(
                    neighbor.getLemma(), origin, neighbor.getInitialRank(), neighbor.getCosine(), weightPercent);
        }
    }

    public static SynonymEntry of(Entry entry, SynonymRuleOptions options) {
        Map<String, Long> formCounts = new TreeMap<>();
        for (Form form : entry.getForms()) {
            formCounts.merge(form.getText().toLowerCase(Locale.ROOT).replace('’', '\''), form.getCount(), Long::sum);
        }
        formCounts
                .entrySet()
                .removeIf(form -> form.getValue() < MIN_FORM_SHARE * entry.getFrequency()
                        && !form.getKey().equals(entry.getLemma()));
        return new SynonymEntry(
                entry.getLemma(), entry.getPos(), entry.getFrequency(), formCounts, selectCandidates(entry, options));
    }

    private static List<SynonymCandidate> selectCandidates(Entry entry, SynonymRuleOptions options) {
        List<SynonymCandidate> candidates = new ArrayList<>();
        double maxCosine = entry.getNeighbors().stream()
                .mapToDouble(Neighbor::getCosine)
                .max()
                .orElse(1);
        int rank = 0;
        for (Neighbor neighbor : entry.getNeighbors()) {
            rank++;
            boolean isReviewed = neighbor.getReview() != Review.NONE;
            boolean isProperNoun = entry.getPos() == Pos.PROPN;
            if (neighbor.getRelation() == Relation.ANTONYM) {
                continue;
            }
            if (neighbor.getReview() == Review.APPROVED || (isReviewed && neighbor.getSearchSafe())) {
                candidates.add(SynonymCandidate.of(neighbor, SynonymOrigin.APPROVED, 100));
            } else if (!isProperNoun && neighbor.getSearchSafe()) {
                candidates.add(SynonymCandidate.of(neighbor, SynonymOrigin.DICTIONARY, 100));
            } else if (!isProperNoun && rank <= options.maxUnreviewedRank() && !neighbor.getDemoted()) {
                long weightPercent = Math.round(100 * MAX_UNREVIEWED_WEIGHT * neighbor.getCosine() / maxCosine);
                candidates.add(
                        SynonymCandidate.of(neighbor, SynonymOrigin.UNREVIEWED, (int) Math.max(1, weightPercent)));
            }
        }
        return candidates;
    }

    long getFormCount(String form) {
        return formCounts.getOrDefault(form, 0L);
    }
}
