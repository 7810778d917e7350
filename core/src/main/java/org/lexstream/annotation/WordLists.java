package org.lexstream.annotation;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Parses the constant lists of the English rules, whose items are separated by spaces. */
final class WordLists {
    private WordLists() {}

    static Set<String> parseWords(String text) {
        return Set.of(text.split(" ", -1));
    }

    /** Parses items of the form {@code key/value}, in order. */
    static List<Map.Entry<String, String>> parsePairs(String text) {
        return Arrays.stream(text.split(" ", -1))
                .map(item -> item.split("/", -1))
                .map(pair -> Map.entry(pair[0], pair[1]))
                .toList();
    }
}
