package org.lexstream.ranking.features;

import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Favors a candidate that substitutes for the entry in similar terms: if "tax reduction" is among the ten closest
 * neighbors of "tax cut", that supports "reduction" as a neighbor of "cut". With n such pairs the value is n / (n + 1).
 * Ferret (2015), section 5.3, names this reranker without a formula; the formula is this project's.
 */
final class CompoundFeature implements RankingFeature {
    private static final int MAX_RANK = 10;

    @Override
    public double[] computeValues(CandidateList candidates) {
        Word entry = candidates.getEntry().getWord();
        IndexReader reader = candidates.getReader();
        Object2IntOpenHashMap<String> substituteCounts = new Object2IntOpenHashMap<>();
        for (IndexedWord term : reader.findTermsContaining(entry.lemma())) {
            if ((term.getWord().pos() == WordClass.PROPN) == (entry.pos() == WordClass.PROPN)) {
                countSubstitutes(reader, term, entry.lemma(), substituteCounts);
            }
        }
        return candidates.mapIndexes(i -> {
            int count = substituteCounts.getInt(candidates.getWord(i).getWord().lemma());
            return count / (count + 1.0);
        });
    }

    /** Counts the text that replaces {@code part} in each close neighbor of {@code term} that is otherwise identical. */
    private static void countSubstitutes(
            IndexReader reader, IndexedWord term, String part, Object2IntOpenHashMap<String> counts) {
        String termLemma = term.getWord().lemma();
        int partStart = (' ' + termLemma + ' ').indexOf(' ' + part + ' ');
        String prefix = termLemma.substring(0, partStart);
        String suffix = termLemma.substring(partStart + part.length());
        InitialNeighbors neighbors = reader.getInitialNeighbors(term.getId());
        for (int i = 0; i < Math.min(MAX_RANK, neighbors.size()); i++) {
            IndexedWord neighbor = reader.findWord(neighbors.wordIds()[i]);
            if (neighbor == null) {
                continue;
            }
            String lemma = neighbor.getWord().lemma();
            if (lemma.length() > prefix.length() + suffix.length()
                    && lemma.startsWith(prefix)
                    && lemma.endsWith(suffix)) {
                counts.addTo(lemma.substring(prefix.length(), lemma.length() - suffix.length()), 1);
            }
        }
    }
}
