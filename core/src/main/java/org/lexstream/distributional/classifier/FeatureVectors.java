package org.lexstream.distributional.classifier;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.function.IntPredicate;
import org.lexstream.distributional.contexts.SampleWindow;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;

/**
 * A word's sampled occurrences as the binary features of Ferret (2015), section 4.1: the surrounding words, the tags at
 * offsets -3 to +3, and eleven local collocations. A feature is a non-zero 32-bit content hash.
 *
 * @param features the features of all samples, concatenated
 * @param ends for each sample, the exclusive end of its range in {@code features}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
public record FeatureVectors(int[] features, int[] ends) {
    /** The pairs of token offsets whose lemmas form a local collocation. */
    private static final int[][] COLLOCATIONS = {
        {-3, -1}, {-2, -2}, {-2, -1}, {-1, -1}, {-2, 1}, {-1, 1}, {-1, 2}, {1, 1}, {1, 2}, {1, 3}, {2, 2}
    };

    private static final int SLOT_COUNT = 2 * SampleWindow.RADIUS;
    /** The feature families are numbered: one for each tag slot, one for each collocation, then this one. */
    private static final int SURROUNDING_FAMILY = SLOT_COUNT + COLLOCATIONS.length;

    private static final long OUTSIDE_SENTENCE = 0;

    /**
     * Extracts the features of stored samples.
     *
     * @param windows one section for each {@link SampleWindow}; its position is not changed
     * @param vocabulary the vocabulary of the profile that holds the windows
     */
    public static FeatureVectors of(ByteSource windows, Vocabulary vocabulary) {
        IntArrayList features = new IntArrayList();
        IntArrayList ends = new IntArrayList();
        ByteSource in = windows.duplicate();
        while (in.hasRemaining()) {
            ByteSource window = in.readSection();
            addLocalFeatures(window, vocabulary, features);
            addSurroundingWords(window, vocabulary, features);
            ends.add(features.size());
        }
        return new FeatureVectors(features.toIntArray(), ends.toIntArray());
    }

    private static void addLocalFeatures(ByteSource window, Vocabulary vocabulary, IntList features) {
        long[] lemmaHashes = new long[SLOT_COUNT];
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            int lemma = window.readVarint() - 1;
            if (lemma < 0) {
                lemmaHashes[slot] = OUTSIDE_SENTENCE;
                features.add(hashFeature(slot, OUTSIDE_SENTENCE));
            } else {
                lemmaHashes[slot] = vocabulary.getLemmas().getHash(lemma);
                features.add(hashFeature(slot, vocabulary.getLabelHash(window.readVarint())));
            }
        }
        for (int i = 0; i < COLLOCATIONS.length; i++) {
            long first = lemmaHashes[toSlot(COLLOCATIONS[i][0])];
            long last = lemmaHashes[toSlot(COLLOCATIONS[i][1])];
            features.add(hashFeature(SLOT_COUNT + i, Hashes.mix(first, last)));
        }
    }

    private static void addSurroundingWords(ByteSource window, Vocabulary vocabulary, IntList features) {
        int start = features.size();
        while (window.hasRemaining()) {
            int feature = hashFeature(SURROUNDING_FAMILY, vocabulary.getLemmas().getHash(window.readVarint()));
            if (!features.subList(start, features.size()).contains(feature)) {
                features.add(feature);
            }
        }
    }

    private static int toSlot(int offset) {
        return SampleWindow.RADIUS + (offset < 0 ? offset : offset - 1);
    }

    private static int hashFeature(int family, long value) {
        int feature = (int) Hashes.mix(family, value);
        return feature == 0 ? 1 : feature;
    }

    /** Returns the number of samples. */
    public int size() {
        return ends.length;
    }

    /** Returns the samples whose index satisfies {@code predicate}. */
    FeatureVectors filter(IntPredicate predicate) {
        IntArrayList keptFeatures = new IntArrayList();
        IntArrayList keptEnds = new IntArrayList();
        for (int sample = 0; sample < size(); sample++) {
            if (predicate.test(sample)) {
                int start = getStart(sample);
                keptFeatures.addElements(keptFeatures.size(), features, start, ends[sample] - start);
                keptEnds.add(keptFeatures.size());
            }
        }
        return new FeatureVectors(keptFeatures.toIntArray(), keptEnds.toIntArray());
    }

    int getStart(int sample) {
        return sample == 0 ? 0 : ends[sample - 1];
    }
}
