package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.dictionary.LemmaFrequencies;
import org.lexstream.dictionary.WordNet;
import org.lexstream.lemmas.EnglishStems;
import org.lexstream.text.Upos;
import org.lexstream.text.WordClass;

/** English lemmas from WordNet by the rules of morphy(7WN), and tokens by {@link EnglishTokenRules}. */
final class EnglishMorphology implements Morphology {
    /** The model's tag for a noun with the possessive clitic. */
    private static final String POSSESSIVE_TAG = "NOUN+PART";

    private static final Pattern DEMONYM = Pattern.compile(".*(an|i|ist|ite|im|rab|crat|jew)");
    private static final Pattern REGULAR_VERB_FORM = Pattern.compile("\\p{L}{3,}(ed|ing)");
    private static final Pattern PLURAL_OF_Y = Pattern.compile("(?<=\\p{L}{2})ies$");
    private static final Pattern PLURAL_ENDING = Pattern.compile("(?<=ss|x|ch|sh)es$|(?<=..[^siu'.])s$");

    /** Replaces {@code suffix} with {@code replacement} to give a candidate lemma. */
    private record SuffixRule(String suffix, String replacement) {}

    private static final Map<WordClass, List<SuffixRule>> SUFFIX_RULES = Map.of(
            WordClass.NOUN, parseSuffixRules("ies/y s/ ses/s xes/x zes/z ches/ch shes/sh men/man"),
            WordClass.VERB, parseSuffixRules("ies/y ied/y s/ es/ ed/e ed/ ing/e ing/"),
            WordClass.ADJ, parseSuffixRules("er/e er/ est/e est/"),
            WordClass.ADV, parseSuffixRules("er/ est/"));

    /** Nouns that WordNet's rules would otherwise analyze as inflections of a more frequent lemma. */
    private static final Set<String> INVARIANT_NOUNS =
            WordLists.parseWords("data media news species politics economics physics "
                    + "ethics means thanks clothes series headquarters troops regards pants statistics trivia savings earnings "
                    + "sales odds outskirts premises goods");

    private static final double MIN_INVARIANT_NOUN_WEIGHT = 50;

    /** The estimated fraction of a verb's occurrences that are uninflected. */
    private static final double VERB_BASE_FORM_RATIO = 0.4;

    private final LemmaFrequencies frequencies = new LemmaFrequencies();
    private final Map<WordClass, Map<String, List<String>>> irregularForms = new EnumMap<>(WordClass.class);

    EnglishMorphology() {
        for (WordClass pos : WordNet.CLASSES) {
            irregularForms.put(pos, WordNet.readExceptions(pos));
        }
    }

    private static List<SuffixRule> parseSuffixRules(String text) {
        return WordLists.parsePairs(text).stream()
                .map(pair -> new SuffixRule(pair.getKey(), pair.getValue()))
                .toList();
    }

    @Override
    public int findFirstTokenLength(String run) {
        return EnglishTokenRules.findFirstTokenLength(run);
    }

    @Override
    public String expandContraction(String previous, String word, String next) {
        return EnglishTokenRules.expandContraction(previous, word, next);
    }

    @Override
    public @Nullable String findForcedTag(String word) {
        return word.equals(EnglishTokenRules.POSSESSIVE) ? POSSESSIVE_TAG : null;
    }

    @Override
    public List<MorphologicalAnalysis> analyzeWord(String word) {
        List<MorphologicalAnalysis> analyses = new ArrayList<>(2);
        for (WordClass pos : WordNet.CLASSES) {
            MorphologicalAnalysis analysis = analyzeAs(word, pos);
            if (analysis.weight() > 0) {
                analyses.add(analysis);
            }
        }
        int properNounCount = frequencies.getFrequency(word, WordClass.PROPN);
        if (properNounCount > 0) {
            analyses.add(new MorphologicalAnalysis(Upos.PROPN, word, properNounCount));
        }
        return analyses;
    }

    /** Chooses between {@code word} as a lemma and as an inflected form. The weight is 0 if it is neither. */
    private MorphologicalAnalysis analyzeAs(String word, WordClass pos) {
        Upos upos = Upos.fromCode(pos.getCode());

        double uninflectedWeight =
                frequencies.getFrequency(word, pos) * (pos == WordClass.VERB ? VERB_BASE_FORM_RATIO : 1);
        if (pos == WordClass.NOUN && INVARIANT_NOUNS.contains(word)) {
            return new MorphologicalAnalysis(upos, word, Math.max(uninflectedWeight, MIN_INVARIANT_NOUN_WEIGHT));
        }
        String bestLemma = word;
        double bestWeight = 0;
        for (String lemma : findBaseForms(word, pos)) {
            double weight = frequencies.getFrequency(lemma, pos) * estimateFormRatio(word, pos);
            if (weight > bestWeight) {
                bestLemma = lemma;
                bestWeight = weight;
            }
        }
        if (bestWeight > uninflectedWeight * getUninflectedBias(word, pos)) {
            return new MorphologicalAnalysis(upos, bestLemma, bestWeight + uninflectedWeight);
        }
        return new MorphologicalAnalysis(upos, word, uninflectedWeight);
    }

    /**
     * Returns the factor on the weight of {@code word} as its own lemma. It is below 1 because WordNet also lists many
     * inflected forms as lemmas ("years", "larger"), and above 1 for Latin plurals, which are mostly lexicalized.
     */
    private static double getUninflectedBias(String word, WordClass pos) {
        return switch (pos) {
            case VERB -> 1;
            case NOUN -> word.endsWith("a") || word.endsWith("i") ? 20 : 0.2;
            case PROPN, ADJ, ADV -> 0.02;
        };
    }

    /** Estimates the fraction of a lemma's occurrences that have the inflected {@code form}. */
    private static double estimateFormRatio(String form, WordClass pos) {
        return switch (pos) {
            case VERB -> {
                if (form.endsWith("s")) {
                    yield 0.1;
                }
                yield form.endsWith("ing") ? 0.2 : 0.4;
            }
            case NOUN -> 0.4;
            case PROPN, ADJ, ADV -> 0.1;
        };
    }

    private List<String> findBaseForms(String word, WordClass pos) {
        List<String> irregularLemmas =
                Objects.requireNonNull(irregularForms.get(pos)).get(word);
        if (irregularLemmas != null) {
            return irregularLemmas;
        }
        List<String> baseForms = new ArrayList<>(2);
        for (SuffixRule rule : Objects.requireNonNull(SUFFIX_RULES.get(pos))) {
            int stemLength = word.length() - rule.suffix().length();
            if (stemLength > 1 && word.endsWith(rule.suffix()) && !word.endsWith("ss")) {
                String baseForm = word.substring(0, stemLength) + rule.replacement();
                boolean requiresDoubling = pos != WordClass.NOUN
                        && !rule.suffix().endsWith("s")
                        && EnglishStems.doublesConsonant(baseForm);
                if (!requiresDoubling) {
                    baseForms.add(baseForm);
                }
            }
        }
        return baseForms;
    }

    /** Returns {@code name} unchanged, except that the plural of a demonym or party member ("Iraqis") is reduced. */
    @Override
    public String lemmatizeProperNoun(String name) {
        if (!name.endsWith("s")) {
            return name;
        }
        String singular = name.substring(0, name.length() - 1);
        String lowerCase = singular.toLowerCase(Locale.ROOT);
        boolean isDemonym = frequencies.getFrequency(lowerCase, WordClass.PROPN) > 0
                && frequencies.getFrequency(lowerCase + "s", WordClass.PROPN) == 0
                && DEMONYM.matcher(lowerCase).matches();
        return isDemonym ? singular : name;
    }

    @Override
    public String guessLemma(String word, Upos upos) {
        if (upos != Upos.VERB && upos != Upos.NOUN) {
            return word;
        }
        int lastPartStart = word.lastIndexOf('-') + 1;
        if (lastPartStart > 0) {
            for (MorphologicalAnalysis analysis : analyzeWord(word.substring(lastPartStart))) {
                if (analysis.upos() == upos) {
                    return word.substring(0, lastPartStart) + analysis.lemma();
                }
            }
        }
        if (upos == Upos.VERB && REGULAR_VERB_FORM.matcher(word).matches()) {
            return EnglishStems.guessVerbLemma(word);
        }
        if (!word.endsWith("s")) {
            return word;
        }
        return PLURAL_ENDING
                .matcher(PLURAL_OF_Y.matcher(word).replaceFirst("y"))
                .replaceFirst("");
    }
}
