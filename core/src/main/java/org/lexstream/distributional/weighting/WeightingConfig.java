package org.lexstream.distributional.weighting;

import java.util.Optional;
import org.lexstream.language.LanguageProfile;

/**
 * Controls how a row of counts becomes a {@link Profile}.
 *
 * @param threshold the minimum frequency of an entry
 * @param filtersRareContexts whether to drop pairs with a count of 1, and contexts whose lemma occurs fewer than
 *     {@code threshold} times as a noun, verb or adjective (Ferret 2015, section 2.1)
 * @param excludesTermsFromMarginals whether lemmas with a space or an inner hyphen are left out of the
 *     {@link ContextMarginals}, where their contexts would duplicate those of their parts
 * @param maxContexts the maximum number of contexts kept in each channel
 * @param maxSamples the maximum number of sampled sentences in a profile
 * @param filterLanguage the language by whose rules and dictionary {@link RealWordFilter} rejects entries; empty
 *     disables that filter
 */
public record WeightingConfig(
        int threshold,
        Formula formula,
        boolean filtersRareContexts,
        boolean excludesTermsFromMarginals,
        int maxContexts,
        int maxSamples,
        Optional<LanguageProfile> filterLanguage) {
    /** The association measure. {@link PpmiWeighter} defines both. */
    public enum Formula {
        PPMI,
        SMOOTHED_PPMI
    }
}
