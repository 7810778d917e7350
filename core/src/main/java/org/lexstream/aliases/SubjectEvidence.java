package org.lexstream.aliases;

import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.text.Word;

/** The document counts of all observations on one subject. Results do not depend on the order of the map. */
public record SubjectEvidence(String subject, Map<Observation, Long> documentCounts) {
    /** Returns the sum of the counts of {@code type}. */
    long countDocuments(EvidenceType type) {
        return documentCounts.entrySet().stream()
                .filter(row -> row.getKey().type() == type)
                .mapToLong(Map.Entry::getValue)
                .sum();
    }

    /** Splits the observations by the lower-case value of {@code field}, omitting those where it is empty. */
    SortedMap<String, SubjectEvidence> groupBy(Function<Observation, String> field) {
        SortedMap<String, SubjectEvidence> groups = new TreeMap<>();
        documentCounts.forEach((evidence, count) -> {
            if (!field.apply(evidence).isEmpty()) {
                groups.computeIfAbsent(
                                Word.normalize(field.apply(evidence)),
                                _ -> new SubjectEvidence(subject, new HashMap<>()))
                        .documentCounts()
                        .put(evidence, count);
            }
        });
        return groups;
    }

    /** Returns the most frequent value of {@code field}, of which there must be one. */
    String findMostFrequentText(Function<Observation, String> field) {
        Map<String, Long> counts = new HashMap<>();
        documentCounts.forEach((evidence, count) -> counts.merge(field.apply(evidence), count, Long::sum));
        return Profile.FormCount.sortByCount(counts).getFirst().text();
    }
}
