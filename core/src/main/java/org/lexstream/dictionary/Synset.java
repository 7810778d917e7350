package org.lexstream.dictionary;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.lexstream.text.WordClass;

/**
 * A set of synonyms in WordNet.
 *
 * @param offset the byte offset in the data file, unique within {@code pos}
 * @param members the lemmas, with their original case and with spaces in multiword terms
 * @param gloss the definition, then the examples in double quotes
 */
public record Synset(WordClass pos, int offset, List<String> members, List<Pointer> pointers, String gloss) {
    /**
     * A relation to another synset.
     *
     * @param symbol as in wninput(5WN): {@code !} for an antonym, {@code @} for a hypernym, and so on
     * @param source the 1-based index of the source member; 0 for a relation between whole synsets
     * @param target the 1-based index of the target member, or 0
     */
    public record Pointer(String symbol, WordClass pos, int offset, int source, int target) {}

    /** Returns the usual identifier of a synset, such as {@code 02992529-n}. */
    public String formatId() {
        String suffix = switch (pos) {
            case NOUN, PROPN -> "n";
            case VERB -> "v";
            case ADJ -> "a";
            case ADV -> "r";
        };
        return String.format(Locale.ROOT, "%08d-%s", offset, suffix);
    }

    /** Returns the gloss without its examples. */
    public String extractDefinition() {
        int end = findFirstExampleIndex();
        while (end > 0 && ";:, ".indexOf(gloss.charAt(end - 1)) >= 0) {
            end--;
        }
        return gloss.substring(0, end);
    }

    /** Returns the quoted examples of the gloss. */
    public List<String> extractExamples() {
        List<String> examples = new ArrayList<>();
        String[] segments = gloss.substring(findFirstExampleIndex()).split("\"", -1);
        for (int i = 1; i < segments.length; i += 2) {
            if (!segments[i].isBlank()) {
                examples.add(segments[i].strip());
            }
        }
        return examples;
    }

    /** Returns the index of the first quotation mark that follows a separator, or the length of the gloss. */
    private int findFirstExampleIndex() {
        for (int quoteIndex = gloss.indexOf('"', 2); quoteIndex >= 0; quoteIndex = gloss.indexOf('"', quoteIndex + 1)) {
            if (";:".indexOf(gloss.charAt(quoteIndex - 2)) >= 0 || gloss.charAt(quoteIndex - 1) == ';') {
                return quoteIndex;
            }
        }
        return gloss.length();
    }
}
