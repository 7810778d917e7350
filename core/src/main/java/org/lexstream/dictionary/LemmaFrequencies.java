package org.lexstream.dictionary;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import org.lexstream.io.Hashes;
import org.lexstream.text.WordClass;

/**
 * For each one-word lemma of WordNet and each class, its frequency in the tagged corpus plus 1 for each sense. Proper
 * nouns are a class of their own. The files are scanned as bytes, and the table holds no strings. Immutable.
 */
public final class LemmaFrequencies {
    private static final int EXPECTED_KEY_COUNT = 100_000;

    /** The column of {@code w_cnt} in a line of a data file. The fields before it have a fixed width. */
    private static final int MEMBER_COUNT_COLUMN = 14;

    private final Long2IntOpenHashMap frequencies = new Long2IntOpenHashMap(EXPECTED_KEY_COUNT);

    public LemmaFrequencies() {
        byte[] senses = WordNet.readBytes("index.sense");
        byte[] nouns = WordNet.readBytes(WordNet.getDataFileName(WordClass.NOUN));
        for (int start = 0; start < senses.length; ) {
            start = addSense(senses, start, nouns) + 1;
        }
    }

    /** Reads the line {@code lemma%class:file:id:head:id offset number count}, and returns the index of its end. */
    private int addSense(byte[] senses, int start, byte[] nouns) {
        int lemmaEnd = start;
        boolean isOneWord = true;
        while (senses[lemmaEnd] != '%') {
            isOneWord &= senses[lemmaEnd++] != '_';
        }
        if (isOneWord) {
            int offsetStart = findNextField(senses, lemmaEnd);
            int countStart = findNextField(senses, findNextField(senses, offsetStart));
            WordClass pos = WordNet.parseWordClass((char) senses[lemmaEnd + 1]);
            if (pos == WordClass.NOUN
                    && isProperNoun(senses, start, lemmaEnd, nouns, parseNumber(senses, offsetStart, 10))) {
                pos = WordClass.PROPN;
            }
            frequencies.addTo(
                    Hashes.of(senses, start, lemmaEnd - start) + pos.ordinal(),
                    parseNumber(senses, countStart, 10) + 1);
        }
        return WordNet.findLineEnd(senses, lemmaEnd);
    }

    /** WordNet marks proper nouns only by capitalization. Acronyms are excluded, since many are common nouns. */
    private static boolean isProperNoun(byte[] senses, int start, int end, byte[] nouns, int synsetOffset) {
        int member = findNextField(nouns, synsetOffset + MEMBER_COUNT_COLUMN);
        for (int count = parseNumber(nouns, synsetOffset + MEMBER_COUNT_COLUMN, 16); count > 0; count--) {
            int lexicalId = findNextField(nouns, member);
            boolean isLowerCaseLemma = lexicalId - 1 - member == end - start;
            boolean isUpperCaseLemma = isLowerCaseLemma;
            for (int i = 0; i < end - start && (isLowerCaseLemma || isUpperCaseLemma); i++) {
                isLowerCaseLemma &= nouns[member + i] == senses[start + i];
                isUpperCaseLemma &= nouns[member + i] == Character.toUpperCase(senses[start + i]);
            }
            if (isLowerCaseLemma || isUpperCaseLemma) {
                return false;
            }
            member = findNextField(nouns, lexicalId);
        }
        return true;
    }

    private static int findNextField(byte[] data, int start) {
        int index = start;
        while (data[index] != ' ') {
            index++;
        }
        return index + 1;
    }

    private static int parseNumber(byte[] data, int start, int radix) {
        int value = 0;
        for (int index = start; index < data.length && data[index] > ' '; index++) {
            value = radix * value + Character.digit(data[index], radix);
        }
        return value;
    }

    /** Returns 0 if the lower-case {@code lemma} is not listed in {@code pos}. */
    public int getFrequency(String lemma, WordClass pos) {
        return frequencies.get(Hashes.of(lemma) + pos.ordinal());
    }
}
