package org.lexstream.conceptual.learning;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.lexstream.conceptual.learning.WordNetGraph.SenseEdge;
import org.lexstream.conceptual.learning.WordNetGraph.SynsetNode;
import org.lexstream.conceptual.learning.WordNetGraph.WordNode;
import org.lexstream.dictionary.Synset;
import org.lexstream.io.Hashes;

/**
 * Builds the {@link Signature} of each synset from its members, its gloss and the members of the synsets that it points
 * to. A lemma is discounted by the number of synsets that use it.
 */
final class WordNetSignatureBuilder {
    static final double GLOSS_WEIGHT = 0.7;
    /** The weight by pointer symbol, relative to 1 for a member. {@link WordNetVectorLearner} explains the symbols. */
    private static final Map<String, Double> WEIGHT_BY_POINTER = Map.of(
            "@", 0.6, "@i", 0.6, "~", 0.5, "&", 0.8, "^", 0.8, "$", 0.8, "+", 0.6, "\\", 0.6, "<", 0.6, "=", 0.6);

    private final WordNetGraph graph;
    private final WordNetVectorLearner glosses;
    /** Indexed by word. */
    private final long[] lemmaHashes;

    private final double[] specificities;

    WordNetSignatureBuilder(WordNetGraph graph, WordNetVectorLearner glosses) {
        this.graph = graph;
        this.glosses = glosses;
        lemmaHashes = graph.wordNodes.stream()
                .mapToLong(wordNode -> Hashes.of(wordNode.word().lemma()))
                .toArray();
        Long2IntOpenHashMap useCounts = new Long2IntOpenHashMap(lemmaHashes.length);
        for (SynsetNode synsetNode : graph.synsetNodes) {
            synsetNode.senses().forEach(sense -> useCounts.addTo(lemmaHashes[sense.wordNode.index()], 1));
            glosses.forEachGlossWord(synsetNode, (wordNode, _) -> useCounts.addTo(lemmaHashes[wordNode.index()], 1));
        }
        specificities = Arrays.stream(lemmaHashes)
                .mapToDouble(hash -> computeSpecificity(useCounts.get(hash)))
                .toArray();
    }

    /** An inverse document frequency: 1 for a lemma with one use, and 0.1 for the most frequent lemmas. */
    static double computeSpecificity(int useCount) {
        return Math.clamp(StrictMath.log(30_000.0 / (useCount + 10)) / 8, 0.1, 1);
    }

    Signature buildSignature(SynsetNode synsetNode) {
        Signature.Builder builder = new Signature.Builder();
        addMembers(builder, synsetNode, 1);
        glosses.forEachGlossWord(synsetNode, (wordNode, weight) -> addWord(builder, wordNode, GLOSS_WEIGHT * weight));
        List<Synset.Pointer> pointers = synsetNode.synset().pointers().stream()
                .filter(pointer -> WEIGHT_BY_POINTER.containsKey(pointer.symbol()))
                .toList();
        Object2IntOpenHashMap<String> pointerCounts = new Object2IntOpenHashMap<>();
        pointers.forEach(pointer -> pointerCounts.addTo(pointer.symbol(), 1));
        for (Synset.Pointer pointer : pointers) {
            SynsetNode target = graph.getTarget(pointer);
            // Neither many pointers nor a large target may outweigh the synset's own members.
            double dilution = Math.sqrt(pointerCounts.getInt(pointer.symbol())
                    * Math.sqrt(target.senses().size()));
            addMembers(builder, target, requireNonNull(WEIGHT_BY_POINTER.get(pointer.symbol())) / dilution);
        }
        return builder.build(Signature.MAX_SENSE_LEMMAS);
    }

    private void addMembers(Signature.Builder builder, SynsetNode synsetNode, double weight) {
        int previousMember = 0;
        for (SenseEdge sense : synsetNode.senses()) {
            // A capitalized member is both a proper noun and a noun, with one lemma.
            if (sense.memberNumber != previousMember) {
                addWord(builder, sense.wordNode, weight * Math.sqrt(sense.weight));
            }
            previousMember = sense.memberNumber;
        }
    }

    private void addWord(Signature.Builder builder, WordNode wordNode, double weight) {
        builder.add(lemmaHashes[wordNode.index()], weight * specificities[wordNode.index()]);
    }
}
