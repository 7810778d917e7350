package org.lexstream.evaluation;

import java.util.List;
import java.util.Map;

/** The ranked neighbor lemmas of each entry of one word class. */
public record Thesaurus(String name, Map<String, List<String>> lists) {
    List<String> getNeighbors(String entry) {
        return lists.getOrDefault(entry, List.of());
    }
}
