package org.lexstream.conceptual.learning;

import java.util.Map;
import org.lexstream.conceptual.learning.WordNetGraph.SenseEdge;
import org.lexstream.conceptual.learning.WordNetGraph.SynsetNode;
import org.lexstream.conceptual.learning.WordNetGraph.WordNode;
import org.lexstream.dictionary.Synset;
import org.lexstream.io.Hashes;

/**
 * Extracts {@link LexicalLinks} from WordNet. Each synset with an antonym pointer is a pole. Poles propagate along up
 * to {@link #PROPAGATION_STEPS} pointers, and their strength decays at each step.
 */
final class WordNetLinkExtractor {
    /** The decay factor by pointer symbol. {@link WordNetVectorLearner} explains the symbols. */
    private static final Map<String, Float> DECAY_BY_POINTER =
            Map.of("&", 0.9f, "\\", 0.9f, "+", 0.8f, "<", 0.8f, "^", 0.7f, "$", 0.7f, "@", 0.65f);

    private static final int PROPAGATION_STEPS = 3;
    private static final float MIN_STRENGTH = 0.25f;

    private final WordNetGraph graph;
    private final WeightedIdSet[] polesBySynset;
    private final WeightedIdSet[] oppositePolesBySynset;

    WordNetLinkExtractor(WordNetGraph graph) {
        this.graph = graph;
        WeightedIdSet[] poles = new WeightedIdSet[graph.synsetNodes.size()];
        WeightedIdSet[] oppositePoles = new WeightedIdSet[poles.length];
        for (SynsetNode synsetNode : graph.synsetNodes) {
            WeightedIdSet.Builder antonymPoles = new WeightedIdSet.Builder();
            for (Synset.Pointer pointer : synsetNode.synset().pointers()) {
                if (pointer.symbol().equals("!")) {
                    antonymPoles.add(computePoleId(graph.getTarget(pointer)), 1);
                }
            }
            oppositePoles[synsetNode.index()] = antonymPoles.build();
            poles[synsetNode.index()] = oppositePoles[synsetNode.index()].equals(WeightedIdSet.EMPTY)
                    ? WeightedIdSet.EMPTY
                    : new WeightedIdSet.Builder()
                            .add(computePoleId(synsetNode), 1)
                            .build();
        }
        for (int step = 0; step < PROPAGATION_STEPS; step++) {
            poles = propagatePoles(poles);
            oppositePoles = propagatePoles(oppositePoles);
        }
        polesBySynset = poles;
        oppositePolesBySynset = oppositePoles;
    }

    LexicalLinks extractLinks(WordNode wordNode) {
        WeightedIdSet.Builder synonyms = new WeightedIdSet.Builder();
        WeightedIdSet.Builder antonyms = new WeightedIdSet.Builder();
        WeightedIdSet.Builder poles = new WeightedIdSet.Builder();
        WeightedIdSet.Builder oppositePoles = new WeightedIdSet.Builder();
        for (SenseEdge sense : wordNode.senses()) {
            float strength = LexicalLinks.computeStrength(sense.weight);
            poles.add(polesBySynset[sense.synsetNode.index()], strength, MIN_STRENGTH);
            oppositePoles.add(oppositePolesBySynset[sense.synsetNode.index()], strength, MIN_STRENGTH);
            for (SenseEdge other : sense.synsetNode.senses()) {
                if (other.wordNode.word().pos() == wordNode.word().pos() && other.wordNode.id() != wordNode.id()) {
                    synonyms.add(
                            other.wordNode.id(),
                            isUnrestricted(sense) && isUnrestricted(other)
                                    ? 1
                                    : LexicalLinks.RESTRICTED_SYNONYM_STRENGTH);
                }
            }
            for (Synset.Pointer pointer : sense.synsetNode.synset().pointers()) {
                if (pointer.symbol().equals("!") && pointer.source() == sense.memberNumber) {
                    graph.getTarget(pointer).senses().stream()
                            .filter(other -> other.memberNumber == pointer.target())
                            .forEach(other -> antonyms.add(other.wordNode.id(), strength));
                }
            }
        }
        return new LexicalLinks(synonyms.build(), antonyms.build(), poles.build(), oppositePoles.build());
    }

    /** Returns whether {@code sense} is common, inoffensive and spelled in lower case in WordNet. */
    private static boolean isUnrestricted(SenseEdge sense) {
        return sense.common && !sense.synsetNode.offensive() && sense.isLowerCase();
    }

    private WeightedIdSet[] propagatePoles(WeightedIdSet[] currentPoles) {
        WeightedIdSet[] nextPoles = new WeightedIdSet[currentPoles.length];
        for (SynsetNode synsetNode : graph.synsetNodes) {
            WeightedIdSet.Builder builder = new WeightedIdSet.Builder().add(currentPoles[synsetNode.index()]);
            for (Synset.Pointer pointer : synsetNode.synset().pointers()) {
                Float decay = DECAY_BY_POINTER.get(pointer.symbol());
                if (decay != null) {
                    builder.add(currentPoles[graph.getTarget(pointer).index()], decay, MIN_STRENGTH);
                }
            }
            nextPoles[synsetNode.index()] = builder.build();
        }
        return nextPoles;
    }

    private static long computePoleId(SynsetNode synsetNode) {
        return Hashes.mix(synsetNode.index(), 0);
    }
}
