package org.lexstream.text;

import org.lexstream.io.Hashes;
import org.lexstream.io.TextNormalizer;

/** A normalized lemma and its word class. Ordered by the name of the class, then by lemma. */
public record Word(String lemma, WordClass pos) implements Comparable<Word> {
    /** Creates a word from {@code text} that is not yet normalized. */
    public static Word of(String text, WordClass pos) {
        return new Word(normalize(text), pos);
    }

    /** Returns {@code text} as a lemma, for both input and queries. See {@link TextNormalizer#normalize}. */
    public static String normalize(String text) {
        return TextNormalizer.normalize(text);
    }

    /** Returns {@code text} as a surface form, with its case preserved. See {@link TextNormalizer#clean}. */
    public static String cleanText(String text) {
        return TextNormalizer.clean(text);
    }

    /** Returns the 64-bit id used in stores, a hash of the lemma and class. */
    public long computeId() {
        return computeId(Hashes.of(lemma), pos);
    }

    /** Returns the id of the word whose lemma has the {@link Hashes#of} value {@code lemmaHash}. */
    public static long computeId(long lemmaHash, WordClass pos) {
        return Hashes.mix(lemmaHash, pos.getCode());
    }

    @Override
    public int compareTo(Word other) {
        return pos == other.pos ? lemma.compareTo(other.lemma) : pos.name().compareTo(other.pos.name());
    }

    @Override
    public String toString() {
        return lemma + '|' + pos;
    }
}
