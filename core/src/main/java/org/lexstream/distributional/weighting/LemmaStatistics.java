package org.lexstream.distributional.weighting;

import java.util.List;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.io.Hashes;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Gives the entry filters the corpus frequency and the dictionary status of any lemma. */
record LemmaStatistics(ContextMarginals marginals, LanguageProfile language, int threshold) {
    /** The minimum frequency of a term that the dictionary does not list, as a multiple of the threshold. */
    private static final int TERM_THRESHOLD_FACTOR = 2;

    /** The multiple of the threshold from which a word is frequent, and needs less of each share and of cohesion. */
    private static final int FREQUENT_THRESHOLD_FACTOR = 20;

    boolean isListed(Word word) {
        return language.usesWordNet() && WordNetIndex.getInstance().containsWord(word.lemma(), word.pos());
    }

    boolean isStopWord(String lemma) {
        return language.glossGrammar().isStopWord(lemma);
    }

    /** Returns whether {@code lemma} starts with a letter and is not a stop word. */
    boolean isContentWord(String lemma) {
        return !lemma.isEmpty() && Character.isLetter(lemma.codePointAt(0)) && !isStopWord(lemma);
    }

    long getFrequency(String lemma, WordClass pos) {
        return getFrequency(lemma, List.of(pos));
    }

    long getFrequency(String lemma, List<WordClass> classes) {
        return marginals.getLemmaFrequency(Hashes.of(lemma), classes);
    }

    /** Returns the frequency of the most frequent other lemma of the class {@code pos} that {@code form} inflects. */
    long getInflectedLemmaFrequency(String form, WordClass pos) {
        return language.glossGrammar().generateLemmaCandidates(form, pos).stream()
                .skip(1)
                .mapToLong(lemma -> getFrequency(lemma, pos))
                .max()
                .orElse(0);
    }

    boolean isFrequent(long count) {
        return count >= (long) FREQUENT_THRESHOLD_FACTOR * threshold;
    }

    boolean reachesTermThreshold(long count) {
        return count >= (long) TERM_THRESHOLD_FACTOR * threshold;
    }

    /** Returns whether a term reaches its threshold, and {@code minNpmi} between its first and last lemma. */
    boolean isCohesive(WordEvidence evidence, double minNpmi) {
        return reachesTermThreshold(evidence.frequency)
                && evidence.hasCohesion(minNpmi, (double) marginals.getTokenCount());
    }
}
