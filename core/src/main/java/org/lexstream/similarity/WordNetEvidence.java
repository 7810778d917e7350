package org.lexstream.similarity;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.SynsetReader;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The position of one word in WordNet's taxonomy. Immutable. */
public final class WordNetEvidence {
    /** The decay with path length and the growth with depth in the measure of Li, Bandar and McLean (2003). */
    private static final double PATH_DECAY = 0.3;

    private static final double DEPTH_RATE = 0.25;

    /** The distance that a sense adds for each unit of the log ratio of the main sense's frequency to its own. */
    private static final double RARE_SENSE_DISTANCE = 0.3;

    private static final Set<String> HYPERNYM_POINTERS = Set.of("@", "@i");

    /** Similar adjectives, "see also" and verb groups. They are followed only from the word's own senses. */
    private static final Set<String> SIMILARITY_POINTERS = Set.of("&", "^", "$");

    private static final int MAX_LINKS_PER_SYMBOL = 30;

    /** A synset above a sense of the word. {@code specificity} is near 0 for the root of the nouns, and at most 1. */
    private record Ancestor(double distance, double specificity) {}

    private final Map<Long, Ancestor> ancestors = new HashMap<>();

    WordNetEvidence(Word word) {
        List<WordNetIndex.Sense> senses = WordNetIndex.getInstance().findSenses(word.lemma(), word.pos());
        double maxPrior =
                senses.stream().mapToDouble(WordNetEvidence::computePrior).max().orElse(1);
        for (WordNetIndex.Sense sense : senses) {
            Synset synset = SynsetReader.readSynset(sense.pos(), sense.offset());
            double weight = computePrior(sense) / maxPrior;
            double distance = -RARE_SENSE_DISTANCE * StrictMath.log(weight);
            addAncestors(synset, distance);
            readTargets(synset, SIMILARITY_POINTERS).forEach(target -> addAncestors(target, distance + 1));
        }
    }

    private static double computePrior(WordNetIndex.Sense sense) {
        return sense.count() + 1.0 / sense.number();
    }

    private static List<Synset> readTargets(Synset synset, Set<String> symbols) {
        return synset.pointers().stream()
                .filter(pointer -> symbols.contains(pointer.symbol()))
                .limit(MAX_LINKS_PER_SYMBOL)
                .map(pointer -> SynsetReader.readSynset(pointer.pos(), pointer.offset()))
                .toList();
    }

    private void addAncestors(Synset synset, double distance) {
        // The verbs have a cycle of hypernyms, which ends here because its distance grows.
        Ancestor known = ancestors.get(computeKey(synset));
        if (known != null && known.distance <= distance) {
            return;
        }
        double specificity = synset.pos() == WordClass.NOUN ? StrictMath.tanh(DEPTH_RATE * computeDepth(synset)) : 1;
        ancestors.put(computeKey(synset), new Ancestor(distance, specificity));
        readTargets(synset, HYPERNYM_POINTERS).forEach(hypernym -> addAncestors(hypernym, distance + 1));
    }

    private static int computeDepth(Synset noun) {
        List<Synset> hypernyms = readTargets(noun, HYPERNYM_POINTERS);
        return hypernyms.isEmpty() ? 0 : 1 + computeDepth(hypernyms.getFirst());
    }

    private static long computeKey(Synset synset) {
        return Hashes.mix(synset.offset(), synset.pos().getCode());
    }

    /** Returns the best score of a common ancestor, from 0 to 1. */
    double compareTaxonomy(WordNetEvidence other) {
        double bestScore = 0;
        for (Map.Entry<Long, Ancestor> entry : ancestors.entrySet()) {
            Ancestor otherAncestor = other.ancestors.get(entry.getKey());
            if (otherAncestor != null) {
                double distance = entry.getValue().distance + otherAncestor.distance;
                bestScore = Math.max(bestScore, StrictMath.exp(-PATH_DECAY * distance) * otherAncestor.specificity);
            }
        }
        return bestScore;
    }
}
