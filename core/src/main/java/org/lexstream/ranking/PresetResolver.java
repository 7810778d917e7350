package org.lexstream.ranking;

import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.lexstream.distributional.classifier.ClassifierConfig;
import org.lexstream.distributional.classifier.NegativeSelection;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.ContextConfig;
import org.lexstream.distributional.counting.CountingConfig;
import org.lexstream.distributional.fusion.FusionMethod;
import org.lexstream.distributional.neighbors.SearchConfig;
import org.lexstream.distributional.weighting.WeightingConfig;
import org.lexstream.distributional.weighting.WeightingConfig.Formula;
import org.lexstream.language.LanguageProfile;
import org.lexstream.lemmas.LemmaRepairer;
import org.lexstream.ranking.features.Evidence;
import org.lexstream.text.Upos;

/**
 * Resolves a {@link Preset} and the user's options to a {@link MethodConfig}. Only the flags of {@link Preset} are
 * outside it.
 */
public final class PresetResolver {
    private static final Set<Upos> ALL_TAGS = Set.of(Upos.values());
    private static final Set<Upos> CONTENT_TAGS = Set.of(Upos.NOUN, Upos.PROPN, Upos.VERB, Upos.ADJ, Upos.ADV);
    private static final Set<Upos> PAPER_TAGS = Set.of(Upos.NOUN, Upos.VERB, Upos.ADJ);

    /**
     * The settings that parameterize a preset.
     *
     * @param reservoirSize the number of sentences sampled for each word; 0 selects the preset's default
     * @param minVotes the demotion threshold G of the paper's presets; the default preset ignores it
     * @param evidence the features to rerank by; empty selects the preset's default
     * @param usesDictionary whether the default preset also ranks by definitions, unless there are no features
     */
    public record Options(
            LanguageProfile language,
            int partitionCount,
            int reservoirSize,
            int threshold,
            int minVotes,
            FusionMethod fusion,
            Optional<Set<Evidence>> evidence,
            boolean usesDictionary) {
        private int getReservoirSizeOr(int defaultSize) {
            return reservoirSize > 0 ? reservoirSize : defaultSize;
        }
    }

    private PresetResolver() {}

    public static MethodConfig resolveConfig(Preset preset, Options options) {
        return switch (preset) {
            case DEFAULT -> createDefaultConfig(options);
            case PAPER -> createPaperConfig(options, createPaperSyntaxContexts(), Channel.SYNTAX);
            case PAPER_WINDOW -> createPaperConfig(options, createPaperWindowContexts(), Channel.BAG);
        };
    }

    private static MethodConfig createDefaultConfig(Options options) {
        int reservoirSize = options.getReservoirSizeOr(32);
        // Parsers disagree on where punctuation and conjunctions attach, and the position channel covers both.
        ContextConfig contexts = new ContextConfig(
                /* findsTerms= */ true,
                /* syntaxTags= */ EnumSet.complementOf(EnumSet.of(Upos.PUNCT, Upos.CCONJ)),
                /* positionWindow= */ 2,
                /* bagWindow= */ 2,
                /* bagTags= */ CONTENT_TAGS,
                /* bagTargetTags= */ ALL_TAGS,
                /* samplesSurroundingWords= */ false);
        return new MethodConfig(
                new CountingConfig(
                        contexts,
                        options.language(),
                        reservoirSize,
                        options.partitionCount(),
                        LemmaRepairer.of(options.language())),
                new WeightingConfig(
                        options.threshold(),
                        Formula.SMOOTHED_PPMI,
                        /* filtersRareContexts= */ false,
                        /* excludesTermsFromMarginals= */ true,
                        /* maxContexts= */ 1_000,
                        reservoirSize,
                        Optional.of(options.language())),
                // The depth exceeds the length of a published list, so that reranking can promote words into it.
                new SearchConfig(
                        /* depth= */ 150,
                        Map.of(Channel.SYNTAX, 1 / 2.2, Channel.POSITION, 0.6 / 2.2, Channel.BAG, 0.6 / 2.2),
                        /* excludesVariants= */ true),
                new ClassifierConfig(
                        /* cost= */ 0.1,
                        /* tolerance= */ 1,
                        new NegativeSelection.Tail(/* maxScored= */ 20, /* maxWords= */ 8, /* maxSamples= */ 32)),
                new RerankConfig(
                        options.evidence()
                                .orElse(EnumSet.complementOf(
                                        EnumSet.of(Evidence.SYMMETRY, Evidence.OVERLAP, Evidence.COMPOUNDS))),
                        options.fusion(),
                        /* usesDemotion= */ false,
                        /* minVotes= */ 0,
                        /* mergesSpellings= */ true,
                        /* isTrained= */ true,
                        options.usesDictionary() && !options.evidence().equals(Optional.of(Set.of()))));
    }

    /**
     * Ferret (2015): section 2.1 for the weights and the depth, 4.1 for the negative ranks, and 5.1 for the 250 sentences
     * and C = 1. {@code channel} is the only one that {@code contexts} fills.
     */
    private static MethodConfig createPaperConfig(Options options, ContextConfig contexts, Channel channel) {
        int reservoirSize = options.getReservoirSizeOr(250);
        return new MethodConfig(
                new CountingConfig(
                        contexts, options.language(), reservoirSize, options.partitionCount(), LemmaRepairer.NONE),
                // The paper prunes no contexts. maxContexts only keeps a profile below the broker's record size limit.
                new WeightingConfig(
                        options.threshold(),
                        Formula.PPMI,
                        /* filtersRareContexts= */ true,
                        /* excludesTermsFromMarginals= */ false,
                        /* maxContexts= */ 70_000,
                        reservoirSize,
                        /* filterLanguage= */ Optional.empty()),
                new SearchConfig(/* depth= */ 100, Map.of(channel, 1.0), /* excludesVariants= */ false),
                new ClassifierConfig(
                        /* cost= */ 1, /* tolerance= */ 0.1, new NegativeSelection.FixedRanks(List.of(10, 15, 20))),
                new RerankConfig(
                        options.evidence().orElse(Set.of(Evidence.CLASSIFIER)),
                        options.fusion(),
                        /* usesDemotion= */ true,
                        options.minVotes(),
                        /* mergesSpellings= */ false,
                        /* isTrained= */ false,
                        /* usesDictionary= */ false));
    }

    private static ContextConfig createPaperSyntaxContexts() {
        return new ContextConfig(
                /* findsTerms= */ false,
                /* syntaxTags= */ PAPER_TAGS,
                /* positionWindow= */ 0,
                /* bagWindow= */ 0,
                /* bagTags= */ Set.of(),
                /* bagTargetTags= */ Set.of(),
                /* samplesSurroundingWords= */ true);
    }

    private static ContextConfig createPaperWindowContexts() {
        return new ContextConfig(
                /* findsTerms= */ false,
                /* syntaxTags= */ Set.of(),
                /* positionWindow= */ 0,
                /* bagWindow= */ 1,
                /* bagTags= */ PAPER_TAGS,
                /* bagTargetTags= */ PAPER_TAGS,
                /* samplesSurroundingWords= */ true);
    }
}
