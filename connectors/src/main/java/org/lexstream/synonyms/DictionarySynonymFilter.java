package org.lexstream.synonyms;

import org.lexstream.avro.Pos;
import org.lexstream.synonyms.SynonymEntry.SynonymCandidate;

/**
 * Keeps the dictionary synonyms that the corpus uses in their shared sense, and that help retrieval. A word's closest
 * neighbors show its main sense, so each word must be the closest of the other. The review queue offers the rest.
 */
final class DictionarySynonymFilter {
    /** Below this cosine, two words share only a part of their uses, as "decline" and "refuse" do. */
    private static final double MIN_COSINE = 0.2;

    /** A much more frequent synonym dominates the results, and a much rarer one is seldom the same word. */
    private static final int MAX_FREQUENCY_RATIO = 10;

    private DictionarySynonymFilter() {}

    static boolean helpsRetrieval(SynonymEntry entry, SynonymCandidate candidate, SynonymEntry target) {

        // Verbs and adverbs say little of what a document is about, and their rules bring no measurable gain.
        return entry.pos() != Pos.VERB
                && entry.pos() != Pos.ADV
                && isClosest(candidate)
                && candidate.cosine() >= MIN_COSINE
                && Math.max(entry.frequency(), target.frequency())
                        <= MAX_FREQUENCY_RATIO * Math.min(entry.frequency(), target.frequency())
                && target.candidates().stream()
                        .anyMatch(reverse -> reverse.lemma().equals(entry.lemma()) && isClosest(reverse));
    }

    private static boolean isClosest(SynonymCandidate candidate) {
        return candidate.origin() != SynonymOrigin.UNREVIEWED && candidate.corpusRank() == 1;
    }
}
