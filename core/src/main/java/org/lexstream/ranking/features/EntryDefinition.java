package org.lexstream.ranking.features;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.LexicalLinks;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.conceptual.learning.WeightedIdSet;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The weighted senses of an indexed word, with the inputs of {@link DictionaryEvidence} that depend on that word alone.
 * A word is a candidate in about 150 lists, so the result is attached to it until its neighbors or any definition
 * change. Immutable.
 */
public final class EntryDefinition {
    private static final List<WordClass> HOMOGRAPH_CLASSES = List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ);

    /** The length of {@link #inputs}. */
    static final int INPUT_COUNT = 6;

    private final ConceptSpace space;
    private final long revision;
    private final InitialNeighbors neighbors;

    /** Null if the word is undefined. */
    final @Nullable WeightedHeadword weighted;

    /** Whether a user defines the word, in which case it can link to words that do not link back. */
    final boolean isUserDefined;

    /** The poles of the headword, one reference closer than through {@link #weighted}. */
    final WeightedIdSet poles;

    /** Empty if the word is undefined. */
    final double[] inputs;

    private EntryDefinition(ConceptSpace space, IndexedWord word, InitialNeighbors neighbors) {
        this.space = space;
        this.neighbors = neighbors;
        revision = space.getRevision();
        isUserDefined = space.isUserDefined(word.getId());
        weighted = space.getSenseWeighter().weightSenses(word.getId(), word.getFrequency(), neighbors.wordIds());
        poles = (weighted == null ? LexicalLinks.NONE : weighted.headword().links()).poles();
        inputs = weighted == null
                ? new double[0]
                : new double[] {
                    computeFourthRoot(weighted.headword().senses().size()),
                    computeFourthRoot(weighted.headword().familiarity()),
                    computeFourthRoot(weighted.signature().size()),
                    Math.sqrt(weighted.support()),
                    weighted.signature().getWeightOf(word.getLemmaHash()),
                    computeFourthRoot(countHomographSenses(space, word))
                };
    }

    /** Returns the senses of {@code word} as weighted by {@code neighbors}, or null if it is undefined. */
    public static @Nullable WeightedHeadword weightSenses(
            ConceptSpace space, IndexedWord word, InitialNeighbors neighbors) {
        return of(space, word, neighbors).weighted;
    }

    @SuppressWarnings("ReferenceEquality") // A changed list is a new instance.
    static EntryDefinition of(ConceptSpace space, IndexedWord word, InitialNeighbors neighbors) {
        if (word.getAttachment() instanceof EntryDefinition attached
                && attached.space == space
                && attached.revision == space.getRevision()
                && attached.neighbors == neighbors) {
            return attached;
        }
        EntryDefinition definition = new EntryDefinition(space, word, neighbors);
        word.setAttachment(definition);
        return definition;
    }

    private static int countHomographSenses(ConceptSpace space, IndexedWord word) {
        int senseCount = 0;
        for (WordClass pos : HOMOGRAPH_CLASSES) {
            Headword homograph =
                    pos == word.getWord().pos() ? null : space.findHeadword(Word.computeId(word.getLemmaHash(), pos));
            senseCount += homograph == null ? 0 : homograph.senses().size();
        }
        return senseCount;
    }

    /** Compresses a count much as a logarithm does, at a fraction of the cost of a reproducible one. */
    static double computeFourthRoot(double value) {
        return Math.sqrt(Math.sqrt(value));
    }
}
