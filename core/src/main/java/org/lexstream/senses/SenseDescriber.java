package org.lexstream.senses;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;
import org.lexstream.curation.CurationRules;
import org.lexstream.distributional.fusion.RankFusion;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.text.Word;

/** Gives induced senses their ids, neighbors, conceptual vectors, dictionary senses and examples. Not thread-safe. */
public final class SenseDescriber {
    public static final int MAX_NEIGHBORS = 15;

    /** The numbers of neighbors and of collocates that stand for a sense in comparisons with the dictionary. */
    private static final int COMPARED_NEIGHBORS = 10;

    private static final int COMPARED_COLLOCATES = 5;

    /** The share of those words that must resemble the word's definitions for one of them to match. */
    private static final double MIN_SUPPORT = 0.06;

    /** Makes the dictionary's order of senses count as little as it does for a frequent word. */
    private static final long NOMINAL_FREQUENCY = 1_000;

    private final EntryRanker ranker;
    private final NeighborIndex index;
    private final CurationRules rules;
    private final ConceptSpace space;

    public SenseDescriber(EntryRanker ranker, NeighborIndex index, CurationRules rules, ConceptSpace space) {
        this.ranker = ranker;
        this.index = index;
        this.rules = rules;
        this.space = space;
    }

    /** Returns the description of a word with one sense, whose neighbors are those of its entry. */
    public DescribedSense describeOnlySense(Word word, Induction induction, List<Word> entryNeighbors) {
        List<Word> neighbors = entryNeighbors.stream().limit(MAX_NEIGHBORS).toList();
        return describeSense(word, induction, 0, neighbors);
    }

    /** Returns the descriptions of the several senses of the word of {@code profile}. */
    public List<DescribedSense> describeSenses(Profile profile, Induction induction, ContextModel model) {
        List<Profile> subprofiles = new SubprofileBuilder(induction, model).splitProfile(profile);
        List<DescribedSense> senses = new ArrayList<>();
        for (Profile subprofile : subprofiles) {
            List<Word> neighbors;
            try (IndexReader reader = index.openReader()) {
                neighbors = ranker.rankSubprofile(reader, rules, subprofile, MAX_NEIGHBORS);
            }
            senses.add(describeSense(profile.word(), induction, senses.size(), neighbors));
        }
        return senses;
    }

    private DescribedSense describeSense(Word word, Induction induction, int sense, List<Word> neighbors) {
        List<Word> collocates = induction.collocates().get(sense).stream()
                .filter(collocate -> !rules.isBlocked(collocate))
                .toList();
        long[] relatedIds = interleaveIds(neighbors, collocates);
        WeightedHeadword definition =
                space.getSenseWeighter().weightSenses(word.computeId(), NOMINAL_FREQUENCY, relatedIds);
        VectorAccumulator accumulator =
                new VectorAccumulator(space.getInventory().getDimensionCount());
        accumulator.add(sumVectors(relatedIds), 1);
        OptionalInt match = OptionalInt.empty();
        if (definition != null && definition.support() >= MIN_SUPPORT) {
            match = OptionalInt.of(RankFusion.sortByScore(definition.senseWeights())[0]);
            accumulator.add(definition.headword().senses().get(match.getAsInt()).vector(), 1);
        }
        String id = induction.getSenseCount() == 1
                ? word.toString()
                : word + "#"
                        + (collocates.isEmpty()
                                ? sense + 1
                                : collocates.getFirst().lemma());
        return new DescribedSense(
                id,
                induction.shares()[sense],
                collocates,
                neighbors,
                accumulator.drainPruned(),
                match,
                SenseExampleSelector.selectExamples(induction, sense, collocates));
    }

    /** Returns the ids of the first neighbors, with that of a collocate after every second one. */
    private static long[] interleaveIds(List<Word> neighbors, List<Word> collocates) {
        LongArrayList ids = new LongArrayList();
        neighbors.stream().limit(COMPARED_NEIGHBORS).forEach(neighbor -> ids.add(neighbor.computeId()));
        for (int rank = 0; rank < Math.min(COMPARED_COLLOCATES, collocates.size()); rank++) {
            ids.add(Math.min(ids.size(), 3 * rank + 1), collocates.get(rank).computeId());
        }
        return ids.toLongArray();
    }

    /** Returns the unit sum of the dictionary vectors of {@code wordIds}, each divided by the root of its rank. */
    private ConceptVector sumVectors(long[] wordIds) {
        VectorAccumulator accumulator =
                new VectorAccumulator(space.getInventory().getDimensionCount());
        for (int rank = 0; rank < wordIds.length; rank++) {
            Headword headword = space.findHeadword(wordIds[rank]);
            if (headword != null) {
                accumulator.add(headword.vector(), 1 / Math.sqrt(rank + 1.0));
            }
        }
        return accumulator.drainNormalized();
    }
}
