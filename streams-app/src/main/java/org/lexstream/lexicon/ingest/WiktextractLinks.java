package org.lexstream.lexicon.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.text.Word;

/** Assigns the links that a Wiktextract entry lists for the whole word to one of its senses, or to none. */
final class WiktextractLinks {
    private static final int NO_SENSE = 0;
    private static final Pattern WORD = Pattern.compile("\\p{L}+");

    /** Shorter words are mostly function words. */
    private static final int MIN_WORD_LENGTH = 3;

    /** For each sense, the words of its glosses and labels. */
    private final List<Set<String>> senseWords;

    private final boolean hasRestrictedSense;
    private final Map<String, Integer> sensesByLabel = new HashMap<>();

    WiktextractLinks(JsonNode entry) {
        senseWords = entry.path("senses")
                .valueStream()
                .map(sense -> splitWords(Stream.of("glosses", "raw_glosses", "tags", "raw_tags", "topics")
                        .flatMap(field -> sense.path(field).valueStream())
                        .map(JsonNode::asText)
                        .collect(Collectors.joining(" "))))
                .toList();
        hasRestrictedSense = entry.path("senses")
                .valueStream()
                .flatMap(WiktextractReader::extractTags)
                .map(Word::normalize)
                .anyMatch(DictionarySense::isRestriction);
    }

    /** Returns the 1-based number of the sense of {@code link}, or 0 if it is uncertain. */
    int findSenseNumber(JsonNode link) {
        String label = link.path("sense").asText("");
        int matchedNumber = sensesByLabel.computeIfAbsent(label, this::matchLabel);
        if (matchedNumber != NO_SENSE) {
            return matchedNumber;
        } else if (splitWords(label).stream().anyMatch(DictionarySense::isRestriction)) {
            return NO_SENSE;
        } else if (link.has("sense_index")) {
            return link.path("sense_index").asInt(NO_SENSE);
        }
        // An unlabelled link usually belongs to the main sense, unless it may belong to a restricted one.
        return senseWords.size() == 1 || (label.isBlank() && !hasRestrictedSense) ? 1 : NO_SENSE;
    }

    /** A label is a sense number, or a paraphrase: one sense has most of its words, and at least half. */
    private int matchLabel(String label) {
        if (label.matches("\\W?\\d{1,3}\\W?")) {
            return Integer.parseInt(label.replaceAll("\\W", ""));
        }
        Set<String> labelWords = splitWords(label);
        int bestNumber = NO_SENSE;
        long bestCount = 0;
        for (int index = 0; index < senseWords.size(); index++) {
            long count =
                    labelWords.stream().filter(senseWords.get(index)::contains).count();
            if (count >= bestCount) {
                bestNumber = count > bestCount ? index + 1 : NO_SENSE;
                bestCount = count;
            }
        }
        boolean lacksRestriction = bestNumber != NO_SENSE
                && !senseWords
                        .get(bestNumber - 1)
                        .containsAll(labelWords.stream()
                                .filter(DictionarySense::isRestriction)
                                .toList());
        return 2 * bestCount < labelWords.size() || lacksRestriction ? NO_SENSE : bestNumber;
    }

    private static Set<String> splitWords(String text) {
        return WORD.matcher(Word.normalize(text))
                .results()
                .map(MatchResult::group)
                .filter(word -> word.length() >= MIN_WORD_LENGTH)
                .collect(Collectors.toSet());
    }
}
