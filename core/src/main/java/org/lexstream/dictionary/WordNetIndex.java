package org.lexstream.dictionary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.lexstream.text.WordClass;

/**
 * Answers which lemmas WordNet has, by binary search in the bytes of its sorted {@code index.sense}. Nothing is parsed
 * in advance, so loading takes tens of milliseconds. Proper nouns are among the nouns. Immutable.
 */
public final class WordNetIndex {
    private static final int LOCATION_FILE = 15;
    private static final int PERSON_FILE = 18;
    private static final int TIME_FILE = 28;

    /** Loads the index on first use. */
    private static final class Holder {
        static final WordNetIndex INSTANCE = new WordNetIndex();
    }

    /**
     * One sense of a lemma.
     *
     * @param lexicographerFile the number of its semantic class, as in lexnames(5WN)
     * @param offset the offset of its synset
     * @param number its rank among the senses of the lemma in {@code pos}, from 1
     * @param count its frequency in WordNet's tagged corpus
     */
    public record Sense(WordClass pos, int lexicographerFile, int offset, int number, int count) {}

    private final byte[] data = WordNet.readBytes("index.sense");
    private final Map<WordClass, Map<String, List<String>>> irregularForms = new EnumMap<>(WordClass.class);

    private WordNetIndex() {
        WordNet.CLASSES.forEach(pos -> irregularForms.put(pos, WordNet.readExceptions(pos)));
    }

    public static WordNetIndex getInstance() {
        return Holder.INSTANCE;
    }

    /** Returns the sense count of {@code lemma} plus its frequency in the tagged corpus, or 0 if it is not listed. */
    public int getFamiliarity(String lemma, WordClass pos) {
        int familiarity = 0;
        for (Sense sense : findSenses(lemma, pos)) {
            familiarity += sense.count + 1;
        }
        return familiarity;
    }

    public boolean containsWord(String lemma, WordClass pos) {
        return getFamiliarity(lemma, pos) > 0;
    }

    /** Returns whether {@code lemma} is listed in any word class. */
    public boolean containsLemma(String lemma) {
        return !findSenses(lemma).isEmpty();
    }

    /** Returns whether {@code lemma} has a sense that occurs in the tagged corpus and is no person, place or time. */
    public boolean isCommonWord(String lemma) {
        return findSenses(lemma).stream()
                .anyMatch(sense -> sense.count > 0
                        && sense.lexicographerFile != LOCATION_FILE
                        && sense.lexicographerFile != PERSON_FILE
                        && sense.lexicographerFile != TIME_FILE);
    }

    /** Returns the lemmas of an irregular {@code form}, such as "goose" for "geese"; empty for any other form. */
    public List<String> findIrregularLemmas(String form, WordClass pos) {
        return irregularForms.getOrDefault(pos, Map.of()).getOrDefault(form, List.of());
    }

    public List<Sense> findSenses(String lemma, WordClass pos) {
        WordClass listedClass = pos == WordClass.PROPN ? WordClass.NOUN : pos;
        List<Sense> senses = findSenses(lemma);
        senses.removeIf(sense -> sense.pos != listedClass);
        return senses;
    }

    /** A line is {@code lemma%class:file:id:head:id offset number count}. */
    private List<Sense> findSenses(String lemma) {
        byte[] key = (lemma.replace(' ', '_') + '%').getBytes(UTF_8);
        List<Sense> senses = new ArrayList<>();
        int start = findFirstLineFrom(key);
        while (start < data.length && compareToKey(start, key) == 0) {
            int end = WordNet.findLineEnd(data, start);
            String fields = new String(data, start + key.length, end - start - key.length, UTF_8).strip();
            int offsetIndex = fields.indexOf(' ') + 1;
            int numberIndex = fields.indexOf(' ', offsetIndex) + 1;
            int countIndex = fields.lastIndexOf(' ') + 1;
            senses.add(new Sense(
                    WordNet.parseWordClass(fields.charAt(0)),
                    Integer.parseInt(fields, 2, 4, 10),
                    Integer.parseInt(fields, offsetIndex, numberIndex - 1, 10),
                    Integer.parseInt(fields, numberIndex, countIndex - 1, 10),
                    Integer.parseInt(fields, countIndex, fields.length(), 10)));
            start = end + 1;
        }
        return senses;
    }

    /** Returns the offset of the first line that is not less than {@code key}. */
    private int findFirstLineFrom(byte[] key) {
        int low = 0;
        int high = data.length;
        while (low < high) {
            int start = (low + high) >>> 1;
            while (start > low && data[start - 1] != '\n') {
                start--;
            }
            if (compareToKey(start, key) < 0) {
                low = WordNet.findLineEnd(data, start) + 1;
            } else {
                high = start;
            }
        }
        return low;
    }

    private int compareToKey(int start, byte[] key) {
        return Arrays.compareUnsigned(data, start, Math.min(data.length, start + key.length), key, 0, key.length);
    }
}
