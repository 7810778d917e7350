package org.lexstream.distributional.neighbors;

import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.lexstream.io.Hashes;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;

/** Compares lemmas by their characters, to detect spelling variants, compounds and morphological relatives. Immutable. */
public final class Spelling {
    private static final Pattern PART_SEPARATOR = Pattern.compile("[ '-]+");
    private static final int MIN_NGRAM_LENGTH = 3;
    private static final int MAX_NGRAM_LENGTH = 5;
    private static final int MAX_AFFIX_LENGTH = 4;
    /** The weight of each character of a common prefix. */
    private static final double PREFIX_WEIGHT = 0.2;
    /** The weight of each character of a common suffix. */
    private static final double SUFFIX_WEIGHT = 0.1;
    /** The penalty on the absolute logarithm of the length ratio. */
    private static final double LENGTH_RATIO_WEIGHT = 0.35;

    private final List<String> parts;
    private final int partCount;

    /** Has one bit for the hash of each part, so that most pairs are ruled out without reading {@link #parts}. */
    private final long partBits;

    private final long key;
    private final long formKey;
    /** The lemma between two spaces, so that n-grams distinguish the start and the end of a word. */
    private final char[] paddedChars;

    private final int length;
    private final double logLength;

    /** The first characters of {@link #paddedChars} after the space, and the last ones in reverse, from the high bits. */
    private final long prefix;

    private final long suffix;

    /** Has the {@link #computeTrigramBit} of each trigram, so that most are ruled out without a scan. */
    private final long trigramBits;

    private final int ngramCount;

    Spelling(String lemma, String mostFrequentForm, LanguageProfile language) {
        parts = List.of(PART_SEPARATOR.split(lemma));
        partCount = parts.size();
        long bits = 0;
        for (String part : parts) {
            bits |= 1L << part.hashCode();
        }
        partBits = bits;
        key = computeKey(lemma, language);
        String form = Word.normalize(mostFrequentForm);
        formKey = form.equals(lemma) ? key : computeKey(form, language);
        paddedChars = (' ' + lemma + ' ').toCharArray();
        length = lemma.length();
        logLength = StrictMath.log(length);
        prefix = packChars(1, 1);
        suffix = packChars(paddedChars.length - 2, -1);
        long trigrams = 0;
        for (int i = 0; i + MIN_NGRAM_LENGTH <= paddedChars.length; i++) {
            trigrams |= computeTrigramBit(i);
        }
        trigramBits = trigrams;
        int count = 0;
        for (int n = MIN_NGRAM_LENGTH; n <= MAX_NGRAM_LENGTH; n++) {
            count += Math.max(0, paddedChars.length - n + 1);
        }
        ngramCount = count;
    }

    /** Packs {@link #MAX_AFFIX_LENGTH} characters from {@code start} in the direction {@code step}, padded with 0. */
    private long packChars(int start, int step) {
        long packed = 0;
        for (int i = 0, index = start; i < MAX_AFFIX_LENGTH; i++, index += step) {
            packed = packed << Character.SIZE | (index >= 0 && index < paddedChars.length ? paddedChars[index] : 0);
        }
        return packed;
    }

    private long computeTrigramBit(int start) {
        return 1L << ((paddedChars[start] * 31 + paddedChars[start + 1]) * 37 + paddedChars[start + 2]);
    }

    private static long computeKey(String text, LanguageProfile language) {
        return Hashes.of(language.spellingRules().canonicalize(text));
    }

    /** Returns the number of characters of the lemma. */
    public int getLength() {
        return length;
    }

    /** Returns a hash that all spelling variants share, such as "e-mail" and "email", or "colour" and "color". */
    public long getKey() {
        return key;
    }

    /**
     * Returns whether either word is a variant, a form or a compound of the other: "e-mail" of "email", "income tax" of
     * "tax", or "taxis" of "tax" if a tagger gave it as the lemma of "taxes".
     */
    public boolean isVariantOrCompoundOf(Spelling other) {
        return key == other.key
                || key == other.formKey
                || formKey == other.key
                || ((partBits & other.partBits) != 0 && (containsParts(other) || other.containsParts(this)));
    }

    private boolean containsParts(Spelling other) {
        return partCount > other.partCount && Collections.indexOfSubList(parts, other.parts) >= 0;
    }

    /**
     * Returns a subword similarity from shared character 3- to 5-grams, the common prefix and suffix, and the length
     * ratio. It is about 0 for unrelated words, and 1.5 for "legislator" and "legislature". It is 0 if either word is a
     * compound, whose list would otherwise fill with every term that shares a part with it.
     */
    public double computeSimilarity(Spelling other) {
        if (partCount > 1 || other.partCount > 1) {
            return 0;
        }
        double ngramCosine = (trigramBits & other.trigramBits) == 0
                ? 0
                : countSharedNgrams(other) / Math.sqrt((double) ngramCount * other.ngramCount);
        int prefixLength = Long.numberOfLeadingZeros(prefix ^ other.prefix) / Character.SIZE;
        int suffixLength = Long.numberOfLeadingZeros(suffix ^ other.suffix) / Character.SIZE;
        return Math.sqrt(ngramCosine)
                + PREFIX_WEIGHT * prefixLength
                + SUFFIX_WEIGHT * suffixLength
                - LENGTH_RATIO_WEIGHT * Math.abs(logLength - other.logLength);
    }

    /** Counts the n-grams of this word that occur in {@code other}, from the longest match at each position. */
    private int countSharedNgrams(Spelling other) {
        char[] otherChars = other.paddedChars;
        int sharedCount = 0;
        for (int i = 0; i + MIN_NGRAM_LENGTH <= paddedChars.length; i++) {
            if ((computeTrigramBit(i) & other.trigramBits) == 0) {
                continue;
            }
            int longestMatch = MIN_NGRAM_LENGTH - 1;
            for (int j = 0; j + MIN_NGRAM_LENGTH <= otherChars.length; j++) {
                // Compares two characters with one branch.
                if (((paddedChars[i] ^ otherChars[j]) | (paddedChars[i + 1] ^ otherChars[j + 1])) == 0) {
                    longestMatch = Math.max(longestMatch, countMatchingChars(i, otherChars, j));
                }
            }
            sharedCount += longestMatch - (MIN_NGRAM_LENGTH - 1);
        }
        return sharedCount;
    }

    /** Counts up to {@link #MAX_NGRAM_LENGTH} equal characters from the two start indexes. */
    private int countMatchingChars(int start, char[] otherChars, int otherStart) {
        int maxCount = Math.min(MAX_NGRAM_LENGTH, Math.min(paddedChars.length - start, otherChars.length - otherStart));
        int count = 0;
        while (count < maxCount && paddedChars[start + count] == otherChars[otherStart + count]) {
            count++;
        }
        return count;
    }
}
