package org.lexstream.trends;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** An inverted index of the context centroids of some words, which finds the nearest by cosine. */
final class CentroidIndex {
    private static final class PostingList {
        final IntArrayList wordIndexes = new IntArrayList();
        final FloatArrayList weights = new FloatArrayList();
    }

    private final List<String> lemmas = new ArrayList<>();
    private final Int2ObjectOpenHashMap<PostingList> postingsByContext = new Int2ObjectOpenHashMap<>();

    void addWord(String lemma, ContextCentroid centroid) {
        for (int index = 0; index < centroid.contextIds().length; index++) {
            PostingList postings =
                    postingsByContext.computeIfAbsent(centroid.contextIds()[index], _ -> new PostingList());
            postings.wordIndexes.add(lemmas.size());
            postings.weights.add((float) centroid.weights()[index]);
        }
        lemmas.add(lemma);
    }

    /** Returns up to {@code limit} lemmas other than {@code lemma}, by descending cosine with its added {@code centroid}. */
    List<String> findNearestLemmas(String lemma, ContextCentroid centroid, int limit) {
        double[] cosines = new double[lemmas.size()];
        for (int index = 0; index < centroid.contextIds().length; index++) {
            PostingList postings = postingsByContext.get(centroid.contextIds()[index]);
            for (int posting = 0; posting < postings.wordIndexes.size(); posting++) {
                cosines[postings.wordIndexes.getInt(posting)] +=
                        centroid.weights()[index] * postings.weights.getFloat(posting);
            }
        }
        double minCosine = ContextCentroid.findKthLargest(cosines, limit + 1);
        return IntStream.range(0, cosines.length)
                .filter(word -> cosines[word] > 0
                        && cosines[word] >= minCosine
                        && !lemmas.get(word).equals(lemma))
                .boxed()
                .sorted(Comparator.comparingDouble((Integer word) -> -cosines[word])
                        .thenComparing(lemmas::get))
                .limit(limit)
                .map(lemmas::get)
                .toList();
    }
}
