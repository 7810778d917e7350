package org.lexstream.conceptual.learning;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.ObjDoubleConsumer;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.learning.WordNetGraph.SenseEdge;
import org.lexstream.conceptual.learning.WordNetGraph.SynsetNode;
import org.lexstream.conceptual.learning.WordNetGraph.WordNode;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.GlossParser;
import org.lexstream.dictionary.GlossTerm;
import org.lexstream.dictionary.Synset;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.Word;

/**
 * Learns vectors for all of WordNet in synchronous rounds. A synset's vector is computed from its gloss terms and
 * pointer targets, and a word's vector from its synsets. The constructor runs all rounds.
 */
final class WordNetVectorLearner {
    /** The weight by pointer symbol, relative to 1 for the first term of a gloss. */
    private static final Map<String, Float> WEIGHT_BY_POINTER = Map.ofEntries(
            Map.entry("!", VectorLearner.ANTONYM_WEIGHT),
            Map.entry("@", 0.8f), // hypernym
            Map.entry("@i", 1.5f), // instance hypernym
            Map.entry("&", 1.2f), // similar adjective
            Map.entry("\\", 2f), // pertainym
            Map.entry("+", 1f), // derivationally related form
            Map.entry("<", 1f), // the verb of a participle
            Map.entry("^", 0.6f), // see also
            Map.entry("$", VectorLearner.RELATED_WEIGHT), // verb group
            Map.entry(">", VectorLearner.RELATED_WEIGHT), // cause
            Map.entry(";c", VectorLearner.RELATED_WEIGHT), // topic
            Map.entry("#p", VectorLearner.RELATED_WEIGHT), // part holonym
            Map.entry("~", 0.2f)); // hyponym

    private final WordNetGraph graph;
    private final VectorLearner learner;
    private final ConceptVector[] kernelVectors;

    /** The vectors of the latest round: all synsets first, then all words. */
    private ConceptVector[] vectors;

    /**
     * The terms of all synsets, as indexes into {@link #vectors}. Synset n owns the range from {@code termOffsets[n]}
     * to {@code termOffsets[n + 1]}.
     */
    private final IntArrayList termIndexes = new IntArrayList();

    private final FloatArrayList termWeights = new FloatArrayList();
    private final int[] termOffsets;

    WordNetVectorLearner(
            WordNetGraph graph,
            Map<Word, ConceptInventory.KernelEntry> kernel,
            GlossGrammar grammar,
            VectorLearner learner) {
        this.graph = graph;
        this.learner = learner;
        kernelVectors = graph.wordNodes.stream()
                .map(wordNode -> kernel.get(wordNode.word()))
                .map(word -> word == null ? ConceptVector.NULL : word.vector())
                .toArray(ConceptVector[]::new);
        TermResolver<WordNode> resolver =
                new TermResolver<>(grammar, graph.nodesByWord::get, WordNode::computeFamiliarity);
        termOffsets = new int[graph.synsetNodes.size() + 1];
        for (SynsetNode synsetNode : graph.synsetNodes) {
            addGlossTerms(synsetNode.synset(), grammar, resolver);
            addPointerTerms(synsetNode.synset());
            termOffsets[synsetNode.index() + 1] = termIndexes.size();
        }
        vectors = new ConceptVector[graph.synsetNodes.size() + kernelVectors.length];
        Arrays.fill(vectors, ConceptVector.NULL);
        System.arraycopy(kernelVectors, 0, vectors, graph.synsetNodes.size(), kernelVectors.length);
        for (int round = 0; round < VectorLearner.ROUND_COUNT; round++) {
            runRound();
        }
    }

    ConceptVector getWordVector(WordNode wordNode) {
        return vectors[getVectorIndex(wordNode)];
    }

    ConceptVector getSynsetVector(SynsetNode synsetNode) {
        return vectors[synsetNode.index()];
    }

    /** Passes each word of the gloss of {@code synsetNode} that is not negated to {@code action}, with its weight. */
    void forEachGlossWord(SynsetNode synsetNode, ObjDoubleConsumer<WordNode> action) {
        for (int i = termOffsets[synsetNode.index()]; i < termOffsets[synsetNode.index() + 1]; i++) {
            int wordIndex = termIndexes.getInt(i) - graph.synsetNodes.size();
            if (wordIndex >= 0 && termWeights.getFloat(i) > 0) {
                action.accept(graph.wordNodes.get(wordIndex), termWeights.getFloat(i));
            }
        }
    }

    private List<SenseVector> getSenseVectors(WordNode wordNode) {
        List<SenseVector> senses = new ArrayList<>(wordNode.senses().size());
        for (SenseEdge sense : wordNode.senses()) {
            senses.add(new SenseVector(vectors[sense.synsetNode.index()], sense.weight));
        }
        return senses;
    }

    private void runRound() {
        ConceptVector[] nextVectors = new ConceptVector[vectors.length];
        List<SenseVector> senseKernelVectors = new ArrayList<>();
        for (SynsetNode synsetNode : graph.synsetNodes) {
            for (int i = termOffsets[synsetNode.index()]; i < termOffsets[synsetNode.index() + 1]; i++) {
                learner.addTerm(vectors[termIndexes.getInt(i)], termWeights.getFloat(i));
            }
            senseKernelVectors.clear();
            for (SenseEdge sense : synsetNode.senses()) {
                if (!kernelVectors[sense.wordNode.index()].isNull()) {
                    senseKernelVectors.add(new SenseVector(kernelVectors[sense.wordNode.index()], sense.weight));
                }
            }
            nextVectors[synsetNode.index()] = learner.finishSense(senseKernelVectors);
        }
        vectors = nextVectors;
        for (WordNode wordNode : graph.wordNodes) {
            nextVectors[getVectorIndex(wordNode)] =
                    learner.computeWordVector(kernelVectors[wordNode.index()], getSenseVectors(wordNode));
        }
    }

    private void addGlossTerms(Synset synset, GlossGrammar grammar, TermResolver<WordNode> resolver) {
        for (GlossTerm term : GlossParser.extractTerms(synset.extractDefinition(), grammar)) {
            WordNode wordNode = resolver.resolveTerm(term, synset.pos());
            if (wordNode != null) {
                addTerm(getVectorIndex(wordNode), term.weight());
            }
        }
    }

    /** Divides the weight of a run of n pointers with one symbol by sqrt(n), so that they do not outweigh the gloss. */
    private void addPointerTerms(Synset synset) {
        List<Synset.Pointer> pointers = synset.pointers();
        for (int start = 0, end = 0; start < pointers.size(); start = end) {
            String symbol = pointers.get(start).symbol();
            while (end < pointers.size() && pointers.get(end).symbol().equals(symbol)) {
                end++;
            }
            Float weight = WEIGHT_BY_POINTER.get(symbol);
            for (int i = start; weight != null && i < end; i++) {
                addTerm(graph.getTarget(pointers.get(i)).index(), weight / (float) Math.sqrt(end - start));
            }
        }
    }

    private void addTerm(int vectorIndex, float weight) {
        termIndexes.add(vectorIndex);
        termWeights.add(weight);
    }

    private int getVectorIndex(WordNode wordNode) {
        return graph.synsetNodes.size() + wordNode.index();
    }
}
