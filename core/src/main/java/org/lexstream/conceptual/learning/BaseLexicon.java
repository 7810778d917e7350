package org.lexstream.conceptual.learning;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.WordNet;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Builds the headwords that exist before any user definition: the kernel and, in English, WordNet. */
public final class BaseLexicon {
    private BaseLexicon() {}

    static List<Headword> createKernelHeadwords(
            Map<Word, ConceptInventory.KernelEntry> kernel, Predicate<Word> filter) {
        return kernel.entrySet().stream()
                .filter(kernelEntry -> filter.test(kernelEntry.getKey()))
                .map(kernelEntry -> createKernelHeadword(kernelEntry.getKey(), kernelEntry.getValue()))
                .sorted(Comparator.comparing(Headword::word))
                .toList();
    }

    /** Loads the synsets of all WordNet word classes. */
    public static List<Synset> loadSynsets() {
        return WordNet.CLASSES.stream()
                .flatMap(pos -> WordNet.readSynsets(pos).stream())
                .toList();
    }

    static List<Headword> learnHeadwords(
            List<Synset> synsets, ConceptInventory inventory, GlossGrammar grammar, boolean useAntonymy) {
        WordNetGraph graph = new WordNetGraph(synsets);
        Map<Word, ConceptInventory.KernelEntry> kernel = new HashMap<>(inventory.kernel());
        // The kernel file lists proper nouns in its noun column.
        inventory.kernel().forEach((word, kernelEntry) -> {
            if (word.pos() == WordClass.NOUN && !graph.hasInLowerCase(word)) {
                kernel.put(new Word(word.lemma(), WordClass.PROPN), kernelEntry);
            }
        });
        WordNetVectorLearner vectorLearner =
                new WordNetVectorLearner(graph, kernel, grammar, new VectorLearner(inventory, useAntonymy));
        WordNetLinkExtractor linkExtractor = new WordNetLinkExtractor(graph);
        List<Signature> signatures = graph.synsetNodes.stream()
                .map(new WordNetSignatureBuilder(graph, vectorLearner)::buildSignature)
                .toList();
        List<Headword> headwords =
                new ArrayList<>(createKernelHeadwords(kernel, word -> !graph.nodesByWord.containsKey(word)));
        for (WordNetGraph.WordNode wordNode : graph.wordNodes) {
            headwords.add(new Headword(
                    wordNode.word(),
                    wordNode.id(),
                    vectorLearner.getWordVector(wordNode),
                    wordNode.senses().stream()
                            .map(sense -> new SenseVector(
                                    vectorLearner.getSynsetVector(sense.synsetNode),
                                    sense.weight,
                                    signatures.get(sense.synsetNode.index()),
                                    sense.synsetNode.index()))
                            .toList(),
                    wordNode.computeFamiliarity() + computeKernelFamiliarity(kernel.get(wordNode.word())),
                    wordNode.senses().stream().anyMatch(sense -> sense.common && sense.synsetNode.offensive()),
                    linkExtractor.extractLinks(wordNode)));
        }
        return headwords;
    }

    private static Headword createKernelHeadword(Word word, ConceptInventory.KernelEntry kernelEntry) {
        List<SenseVector> senses =
                List.of(new SenseVector(kernelEntry.vector(), 1, Signature.of(word.lemma()), SenseVector.NO_SYNSET));
        return new Headword(
                word,
                word.computeId(),
                kernelEntry.vector(),
                senses,
                computeKernelFamiliarity(kernelEntry),
                false,
                LexicalLinks.NONE);
    }

    /** Returns the familiarity bonus of a kernel word, which decreases with its rank, or 0 for null. */
    private static int computeKernelFamiliarity(ConceptInventory.@Nullable KernelEntry kernelEntry) {
        return kernelEntry == null ? 0 : 2 + 12 / kernelEntry.rank();
    }
}
