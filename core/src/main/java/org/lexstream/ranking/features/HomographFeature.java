package org.lexstream.ranking.features;

import it.unimi.dsi.fastutil.longs.Long2DoubleOpenHashMap;
import java.util.ArrayList;
import java.util.List;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Favors a candidate whose lemma is also a neighbor of the entry's in another word class: the verbs "cut" and "slash"
 * support the nouns. The value is the sum over those classes of the cosine, relative to the mean of the ten highest.
 */
final class HomographFeature implements RankingFeature {
    private static final List<WordClass> CLASSES =
            List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ, WordClass.PROPN);

    /** Most look-ups among a homograph's neighbors miss, and a miss is fastest in a sparse table. */
    private static final float LOAD_FACTOR = 0.25f;

    @Override
    public double[] computeValues(CandidateList candidates) {
        double[] values = new double[candidates.size()];
        IndexedWord entry = candidates.getEntry();
        for (WordClass pos : CLASSES) {
            if (entry.getHomographFrequency(pos) > 0) {
                addCosines(candidates, pos, values);
            }
        }
        return values;
    }

    private static void addCosines(CandidateList candidates, WordClass pos, double[] values) {
        InitialNeighbors neighbors = candidates
                .getReader()
                .getInitialNeighbors(Word.computeId(candidates.getEntry().getLemmaHash(), pos));
        double density = neighbors.computeDensity();
        Long2DoubleOpenHashMap ratios = new Long2DoubleOpenHashMap(neighbors.size(), LOAD_FACTOR);
        for (int i = 0; i < neighbors.size(); i++) {
            ratios.put(neighbors.wordIds()[i], neighbors.cosines()[i] / density);
        }
        for (int i = 0; i < values.length; i++) {
            values[i] += ratios.get(Word.computeId(candidates.getWord(i).getLemmaHash(), pos));
        }
    }

    /** For each class, the {@linkplain #computeUsage usage} of the candidate, and its product with the entry's. */
    @Override
    public List<double[]> computeExtraInputs(CandidateList candidates) {
        List<double[]> inputs = new ArrayList<>();
        for (WordClass pos : CLASSES) {
            double entryUsage = computeUsage(candidates.getEntry(), pos);
            double[] usages = new double[candidates.size()];
            double[] products = new double[candidates.size()];
            for (int i = 0; i < usages.length; i++) {
                usages[i] = computeUsage(candidates.getWord(i), pos);
                products[i] = entryUsage * usages[i];
            }
            inputs.add(usages);
            inputs.add(products);
        }
        return inputs;
    }

    /** Returns sqrt(g / (f + g)), for the frequency f of {@code word} and g of its homograph in the class {@code pos}. */
    private static double computeUsage(IndexedWord word, WordClass pos) {
        double frequency = (double) word.getHomographFrequency(pos);
        return Math.sqrt(frequency / (frequency + word.getFrequency()));
    }
}
