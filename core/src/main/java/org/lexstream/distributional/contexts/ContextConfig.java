package org.lexstream.distributional.contexts;

import java.util.Set;
import org.lexstream.text.Upos;

/**
 * Selects the occurrences that are counted and the contexts that are extracted for each.
 *
 * @param findsTerms whether multiword terms and hyphenated words are counted in addition to single tokens
 * @param syntaxTags the tags that a governor or dependent needs to become a {@link Channel#SYNTAX} context; empty
 *     disables the channel
 * @param positionWindow the number of tokens on each side that become {@link Channel#POSITION} contexts
 * @param bagWindow the number of words on each side that become {@link Channel#BAG} contexts
 * @param bagTags the tags of the words that {@code bagWindow} counts; other tokens are skipped
 * @param bagTargetTags the tags that the first token of an occurrence needs to get bag contexts
 * @param samplesSurroundingWords whether a {@link SampleWindow} includes the other content words of the sentence
 */
public record ContextConfig(
        boolean findsTerms,
        Set<Upos> syntaxTags,
        int positionWindow,
        int bagWindow,
        Set<Upos> bagTags,
        Set<Upos> bagTargetTags,
        boolean samplesSurroundingWords) {
    public ContextConfig {
        syntaxTags = Set.copyOf(syntaxTags);
        bagTags = Set.copyOf(bagTags);
        bagTargetTags = Set.copyOf(bagTargetTags);
    }
}
