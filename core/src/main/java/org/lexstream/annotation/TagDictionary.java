package org.lexstream.annotation;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.lexstream.annotation.CapitalizationModel.CapitalCue;
import org.lexstream.text.Upos;

/**
 * Derives the tag weights for {@link PosTagger}, and lemmas, from a {@link Morphology}. The models have lexical features
 * for about 5,000 words and otherwise rely on affixes, so each tag is weighted by its dictionary frequency, and more
 * strongly for words that are not in the model. The constants were tuned on the development sets of the English,
 * French and German treebanks. Thread-safe.
 */
final class TagDictionary {
    private static final int MAX_CACHED_WORDS = 100_000;

    /** Excludes a tag in practice, but is positive so that the beam cannot become empty. */
    private static final double NEGLIGIBLE_WEIGHT = 1e-9;

    private static final Set<String> OPEN_CLASS_TAGS = Set.of("NOUN", "VERB", "ADJ", "ADV");

    /**
     * The cached data for one case-sensitive word.
     *
     * @param isKnown whether the dictionary or the model contains the word
     * @param weightsByCue for each {@link CapitalCue}, the weights in the order of {@link PosTagger#getTags()}
     * @param modelOdds the result of {@link PosTagger#scoreWord}
     * @param lemmas by the code of the tag; filled on demand, by any thread
     */
    record Entry(
            String word,
            String lowerCase,
            List<MorphologicalAnalysis> analyses,
            boolean isKnown,
            double[][] weightsByCue,
            PosTagger.WordOdds modelOdds,
            @Nullable String[] lemmas) {
        double[] getWeights(CapitalCue cue) {
            return weightsByCue[cue.ordinal()];
        }
    }

    private final Morphology morphology;
    private final PosTagger tagger;
    private final Map<String, Entry> cache = new ConcurrentHashMap<>();

    TagDictionary(Morphology morphology, PosTagger tagger) {
        this.morphology = morphology;
        this.tagger = tagger;
    }

    /** Returns whether nearly all common words are known, and not only those of the model. */
    boolean isComplete() {
        return morphology.hasDictionary();
    }

    Entry getEntry(String word) {
        Entry entry = cache.get(word);
        if (entry == null) {
            entry = createEntry(word);
            if (cache.size() >= MAX_CACHED_WORDS) {
                cache.clear();
            }
            cache.put(word, entry);
        }
        return entry;
    }

    String getLemma(Entry entry, Upos upos) {
        String lemma = entry.lemmas()[upos.getCode()];
        if (lemma == null) {
            lemma = computeLemma(entry, upos);
            entry.lemmas()[upos.getCode()] = lemma;
        }
        return lemma;
    }

    private String computeLemma(Entry entry, Upos upos) {
        if (upos == Upos.PROPN) {
            return morphology.lemmatizeProperNoun(entry.word());
        }
        Upos dictionaryUpos = upos == Upos.AUX ? Upos.VERB : upos;
        for (MorphologicalAnalysis analysis : entry.analyses()) {
            if (analysis.upos() == dictionaryUpos) {
                return analysis.lemma();
            }
        }
        return morphology.guessLemma(entry.lowerCase(), upos);
    }

    private Entry createEntry(String word) {
        String lowerCase = word.toLowerCase(Locale.ROOT);
        List<MorphologicalAnalysis> analyses = morphology.analyzeWord(lowerCase);
        boolean isInModel = tagger.isInModel(lowerCase);
        double[] baseWeights = new double[tagger.getTags().size()];
        Arrays.setAll(
                baseWeights, tag -> computeTagWeight(word, tagger.getTags().get(tag), analyses, isInModel));
        boolean hasUpperCase = !word.equals(lowerCase) && Character.isLetter(word.charAt(0));
        double[][] weightsByCue = new double[CapitalCue.values().length][];
        for (CapitalCue cue : CapitalCue.values()) {
            double[] weights = baseWeights;
            if (hasUpperCase && morphology.hasDictionary() && morphology.findForcedTag(word) == null) {
                weights = baseWeights.clone();
                weights[tagger.getTags().indexOf("PROPN")] = morphology.capitalizesNouns()
                        ? computeNameWeightAmongNouns(analyses)
                        : computeProperNounWeight(cue, analyses, isInModel);
            }
            if (morphology.capitalizesNouns() && Character.isLetter(word.charAt(0))) {
                weights = applyNounCapitalization(weights, hasUpperCase, cue);
            }
            weightsByCue[cue.ordinal()] = weights;
        }
        return new Entry(
                word,
                lowerCase,
                analyses,
                isInModel || !analyses.isEmpty(),
                weightsByCue,
                tagger.scoreWord(toModelSpelling(word)),
                new String[Upos.ALL.size()]);
    }

    private static String toModelSpelling(String word) {
        return word.replace('“', '"').replace('”', '"').replace('„', '"').replace('‘', '\'');
    }

    /** Where nouns are capitalized, only they and names are capitalized inside a sentence. */
    private double[] applyNounCapitalization(double[] weights, boolean hasUpperCase, CapitalCue cue) {
        double[] result = weights.clone();
        for (int tag = 0; tag < result.length; tag++) {
            boolean isNominal = tagger.getTags().get(tag).equals("NOUN")
                    || tagger.getTags().get(tag).equals("PROPN");
            if (isNominal ? !hasUpperCase : hasUpperCase && cue == CapitalCue.INSIDE_SENTENCE) {
                result[tag] *= 0.2;
            }
        }
        return result;
    }

    /** Returns the weight of PROPN for a capitalized word, in a language that also capitalizes nouns. */
    private static double computeNameWeightAmongNouns(List<MorphologicalAnalysis> analyses) {
        if (analyses.isEmpty()) {
            return 2;
        }
        return analyses.stream().anyMatch(analysis -> analysis.upos() == Upos.PROPN) ? 1 : 0.03;
    }

    /** Returns the weight of PROPN for a word that contains an upper-case letter. */
    private static double computeProperNounWeight(
            CapitalCue cue, List<MorphologicalAnalysis> analyses, boolean isInModel) {
        if (analyses.isEmpty()) {
            return isInModel ? 1 : 5;
        }
        return Math.max(cue.getOdds(), 3 * computeRelativeWeight("PROPN", analyses, isInModel));
    }

    private double computeTagWeight(String word, String tag, List<MorphologicalAnalysis> analyses, boolean isInModel) {
        String forcedTag = morphology.findForcedTag(word);
        if (forcedTag != null) {
            return tag.equals(forcedTag) ? 1 : NEGLIGIBLE_WEIGHT;
        }
        if (tag.contains("+") && !tag.startsWith("ADP") && morphology.hasDictionary()) {
            // The tokenizer splits all contractions except fused prepositions.
            return NEGLIGIBLE_WEIGHT;
        }
        if (!Character.isLetter(word.charAt(0)) || !morphology.hasDictionary()) {
            return 1;
        }
        double relativeWeight = computeRelativeWeight(tag, analyses, isInModel);
        return relativeWeight > 0 ? relativeWeight : getUnlistedTagWeight(tag, !analyses.isEmpty(), isInModel);
    }

    /** Returns the weight of a tag that the dictionary does not list for the word. */
    private double getUnlistedTagWeight(String tag, boolean isInDictionary, boolean isInModel) {
        if (tag.equals("PROPN")) {
            return isInDictionary ? 0.1 : 3;
        }
        if (tag.equals("X")) {
            return 0.1;
        }
        if (!OPEN_CLASS_TAGS.contains(tag)) {
            return isInModel ? 0.5 : 0.01;
        }
        if (!isInDictionary) {
            return tag.equals("NOUN") ? 1 : 0.3;
        }
        if (!isInModel) {
            return 0.003;
        }
        return morphology.capitalizesNouns() ? 0.3 : 0.1;
    }

    /**
     * Returns the weight of the analysis with {@code tag} divided by the largest weight, or 0 if there is no such
     * analysis. The ratio is raised to the power 0.3 for a word in the model.
     */
    private static double computeRelativeWeight(String tag, List<MorphologicalAnalysis> analyses, boolean isInModel) {
        double tagWeight = 0;
        double maxWeight = 0;
        for (MorphologicalAnalysis analysis : analyses) {
            if (analysis.upos().name().equals(tag)) {
                tagWeight = analysis.weight();
            }
            maxWeight = Math.max(maxWeight, analysis.weight());
        }
        return tagWeight == 0 ? 0 : StrictMath.pow(tagWeight / maxWeight, isInModel ? 0.3 : 1);
    }
}
