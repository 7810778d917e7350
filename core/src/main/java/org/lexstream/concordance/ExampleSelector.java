package org.lexstream.concordance;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.lexstream.concordance.index.CollocateVisitor;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.Occurrences;
import org.lexstream.concordance.index.Relation;
import org.lexstream.concordance.index.SentenceQuality;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Chooses a word's examples: whole prose sentences of a readable length first, then those with a typical collocate,
 * then by the rest of their {@link SentenceQuality}. Documents do not repeat while another has a sentence, and
 * collocations do not repeat while an equally good sentence has another.
 */
public final class ExampleSelector {
    /** The number of collocations, by logDice, that are typical. */
    private static final int TYPICAL_COLLOCATION_COUNT = 40;

    /** A word with more uses in whole sentences of a readable length chooses among a sample of this size. */
    private static final int MIN_POOL_SIZE = 3_000;

    private static final int POOL_SIZE_PER_EXAMPLE = 30;

    /** The passes of the selection, from the strictest. */
    private enum Diversity {
        DOCUMENT_AND_COLLOCATION,
        DOCUMENT,
        NONE
    }

    /** {@code collocationRank} is that of the most typical collocate, or {@link #TYPICAL_COLLOCATION_COUNT}. */
    private record Candidate(Occurrence occurrence, int collocationRank, long priority) {
        /** The criteria that diversity of collocations does not override. */
        int getGrade() {
            return occurrence.getQuality() / SentenceQuality.LENGTH_WEIGHT * 2 + (isTypical() ? 1 : 0);
        }

        boolean isTypical() {
            return collocationRank < TYPICAL_COLLOCATION_COUNT;
        }
    }

    private static final Comparator<Candidate> BEST_FIRST = Comparator.comparingInt(
                    (Candidate candidate) -> -candidate.getGrade())
            .thenComparingInt(candidate -> -candidate.occurrence.getQuality())
            .thenComparingInt(Candidate::collocationRank)
            .thenComparingLong(Candidate::priority);

    private final UnaryOperator<String> documentIds;
    private final int limit;
    private final List<Occurrence> selected = new ArrayList<>();
    private final Set<String> usedDocuments = new HashSet<>();
    private final LongSet usedSentences = new LongOpenHashSet();
    private final BitSet usedCollocations = new BitSet();

    private ExampleSelector(UnaryOperator<String> documentIds, int limit) {
        this.documentIds = documentIds;
        this.limit = limit;
    }

    /**
     * Returns up to {@code limit} of {@code occurrences}, the best first.
     *
     * @param occurrences those of {@code sketch}, or a subset such as one sense
     * @param documentIds maps a record key to its document id
     */
    public static List<Occurrence> selectExamples(
            WordSketch sketch, Occurrences occurrences, UnaryOperator<String> documentIds, int limit) {
        List<List<Candidate>> grades = groupByGrade(sketch, occurrences, limit);
        ExampleSelector selector = new ExampleSelector(documentIds, limit);
        for (List<Candidate> grade : grades) {
            if (selector.selected.size() < limit) {
                grade.sort(BEST_FIRST);
                selector.select(grade, Diversity.DOCUMENT_AND_COLLOCATION);
                selector.select(grade, Diversity.DOCUMENT);
            }
        }
        grades.forEach(grade -> selector.select(grade, Diversity.NONE));
        return selector.selected;
    }

    private static List<List<Candidate>> groupByGrade(WordSketch sketch, Occurrences occurrences, int limit) {
        Map<Collocation, Integer> ranks = new HashMap<>();
        LongSet typicalLemmas = new LongOpenHashSet();
        WordSketch.rank(sketch.streamCollocations(), sketch::computeUpperBound, sketch::computeLogDice)
                .limit(TYPICAL_COLLOCATION_COUNT)
                .forEach(collocation -> {
                    ranks.put(collocation, ranks.size());
                    typicalLemmas.add(collocation.getLemmaHash());
                });
        NavigableMap<Integer, List<Candidate>> grades = new TreeMap<>();
        int[] bestRank = new int[1];
        CollocateVisitor rankFinder = (relation, key, lemmaHash, _) -> {
            if (typicalLemmas.contains(lemmaHash) && !isNamePart(relation, key, lemmaHash)) {
                bestRank[0] = Math.min(
                        bestRank[0], ranks.getOrDefault(sketch.find(relation, lemmaHash), TYPICAL_COLLOCATION_COUNT));
            }
        };
        Consumer<Occurrence> grader = occurrence -> {
            bestRank[0] = TYPICAL_COLLOCATION_COUNT;
            occurrence.visitCollocates(rankFinder);
            Candidate candidate = new Candidate(occurrence, bestRank[0], occurrences.computePriority(occurrence));
            grades.computeIfAbsent(candidate.getGrade(), _ -> new ArrayList<>()).add(candidate);
        };
        int poolSize = Math.clamp((long) POOL_SIZE_PER_EXAMPLE * limit, MIN_POOL_SIZE, Integer.MAX_VALUE);
        Occurrences readable =
                occurrences.filter(occurrence -> occurrence.getQuality() >= SentenceQuality.MIN_READABLE_QUALITY);
        if (readable.size() > poolSize) {
            readable.sample(poolSize).forEach(grader);
        } else {
            occurrences.forEach(grader);
        }
        return List.copyOf(grades.descendingMap().values());
    }

    /** "South China Sea" is no example of "China". */
    private static boolean isNamePart(Relation relation, long key, long lemmaHash) {
        return switch (relation.role()) {
            case MODIFIER, MODIFIES, NOUN_BEFORE, NOUN_AFTER -> key == Word.computeId(lemmaHash, WordClass.PROPN);
            default -> false;
        };
    }

    private void select(List<Candidate> candidates, Diversity diversity) {
        for (int index = 0; index < candidates.size() && selected.size() < limit; index++) {
            Candidate candidate = candidates.get(index);
            if (diversity == Diversity.DOCUMENT_AND_COLLOCATION
                    && candidate.isTypical()
                    && usedCollocations.get(candidate.collocationRank)) {
                continue;
            }
            String documentId =
                    documentIds.apply(candidate.occurrence.getRecord().key());
            if ((diversity == Diversity.NONE || !usedDocuments.contains(documentId))
                    && usedSentences.add(candidate.occurrence.getSentenceId())) {
                selected.add(candidate.occurrence);
                usedDocuments.add(documentId);
                usedCollocations.set(candidate.collocationRank);
            }
        }
    }
}
