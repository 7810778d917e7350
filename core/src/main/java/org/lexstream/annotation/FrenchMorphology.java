package org.lexstream.annotation;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lexstream.annotation.FormDictionary.DictionaryEntry;
import org.lexstream.text.Upos;

/** French lemmas from LanguageTool's dictionary, and tokens as in the French treebanks. */
final class FrenchMorphology implements Morphology {
    private static final String DICTIONARY_RESOURCE = "/org/languagetool/resource/fr/french.dict";
    private static final Pattern ELISION = Pattern.compile("(?i)(?:[cçdjlmnst]|qu|jusqu|lorsqu|puisqu|quoiqu)'");
    private static final Pattern CLITIC = Pattern.compile(
            "(?i)(?:-t(?=-))?(-(?:je|tu|ils?|elles?|on|nous|vous|ce|moi|toi|lui|leur|les?|la|y|en|là|ci))(?=-|$)");

    /** The open classes, by the first letter of a dictionary tag. */
    private static final Map<Character, Upos> UPOS_BY_TAG_INITIAL =
            Map.of('N', Upos.NOUN, 'V', Upos.VERB, 'J', Upos.ADJ, 'A', Upos.ADV);

    /** The ratio of the weights of two consecutive frequency classes. */
    private static final double FREQUENCY_CLASS_RATIO = 1.2;

    private final FormDictionary dictionary = new FormDictionary(DICTIONARY_RESOURCE);

    @Override
    public int findFirstTokenLength(String run) {
        if (run.indexOf('\'') < 0 && run.indexOf('-') < 0) {
            return run.length();
        }
        Matcher elision = ELISION.matcher(run);
        if (elision.lookingAt()) {
            return elision.end();
        }
        Matcher clitic = CLITIC.matcher(run);
        if (clitic.lookingAt()) {
            return clitic.end();
        }
        if (!Character.isLetterOrDigit(run.charAt(0))) {
            return 1;
        }
        // "dit-elle" is split, but "rendez-vous" is a dictionary word.
        boolean endsWithClitics = CLITIC.matcher(run).replaceAll("\0").matches("[^\0]+\0+");
        if (endsWithClitics
                && dictionary.findEntries(run.toLowerCase(Locale.ROOT)).isEmpty()
                && clitic.find(0)) {
            return clitic.start();
        }
        return run.length();
    }

    /** Returns the form's frequency class, from 0 for the rarest. The tag's last letter encodes it, from A. */
    private static int getFrequencyClass(DictionaryEntry entry) {
        return entry.tag().charAt(entry.tag().length() - 1) - 'A';
    }

    @Override
    public List<MorphologicalAnalysis> analyzeWord(String word) {
        String spelling = findDictionarySpelling(word);
        Map<Upos, MorphologicalAnalysis> bestByUpos = new EnumMap<>(Upos.class);
        for (DictionaryEntry entry : dictionary.findEntries(spelling)) {
            Upos upos = UPOS_BY_TAG_INITIAL.get(entry.tag().charAt(0));
            if (upos == null) {
                continue;
            }
            int lemmaFrequencyClass = dictionary.findEntries(entry.lemma()).stream()
                    .mapToInt(FrenchMorphology::getFrequencyClass)
                    .max()
                    .orElse(0);
            double weight =
                    StrictMath.pow(FREQUENCY_CLASS_RATIO, lemmaFrequencyClass) * estimateLikelihood(entry, spelling);
            MorphologicalAnalysis best = bestByUpos.get(upos);
            if (best == null || weight > best.weight()) {
                bestByUpos.put(upos, new MorphologicalAnalysis(upos, selectLemma(entry, spelling), weight));
            }
        }
        return List.copyOf(bestByUpos.values());
    }

    /** Restores the ligature "œ" or an initial "é", because keyboards lack "œ" and "É". */
    private String findDictionarySpelling(String word) {
        return Stream.of(word, word.replace("oe", "œ"), word.startsWith("e") ? "é" + word.substring(1) : word)
                .filter(spelling -> !dictionary.findEntries(spelling).isEmpty())
                .findFirst()
                .orElse(word);
    }

    /**
     * Overrides the dictionary's lemma for singular and feminine nouns, since it gives the masculine for a feminine
     * noun ("carrier" for "carrière") and the base unit for a prefixed one ("m" for "km").
     */
    private static String selectLemma(DictionaryEntry entry, String word) {
        if (entry.tag().matches("N . s.*")) {
            return word;
        }
        boolean isFemininePlural =
                entry.tag().startsWith("N f p") && !entry.lemma().endsWith("s");
        return isFemininePlural ? word.replaceFirst("s$", "") : entry.lemma();
    }

    /** Returns a prior for the inflection. In news, verbs are mostly participles or in the third person. */
    private static double estimateLikelihood(DictionaryEntry entry, String word) {
        String tag = entry.tag();
        if (tag.startsWith("V")) {
            if (tag.contains(" 1 ") || tag.contains(" 2 ")) {
                return 0.05;
            }
            return tag.contains("pp") ? 2 : 0.5;
        }
        return tag.startsWith("N") && entry.lemma().equals(word) ? 1.5 : 1;
    }

    @Override
    public String guessLemma(String word, Upos upos) {
        if (upos != Upos.NOUN && upos != Upos.ADJ) {
            return switch (word) {
                case "n'" -> "ne";
                case "qu'" -> "que";
                case "-là", "-ci" -> word.substring(1);
                default -> word;
            };
        }
        String singular = word.matches("tou(s|tes?)") ? "tout" : word.replaceFirst("(?<=..[^sui'.])s$", "");
        return upos == Upos.ADJ ? singular.replaceFirst("ée$", "é") : singular;
    }
}
