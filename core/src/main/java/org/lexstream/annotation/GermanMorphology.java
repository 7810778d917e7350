package org.lexstream.annotation;

import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.annotation.FormDictionary.DictionaryEntry;
import org.lexstream.text.Upos;

/**
 * German lemmas from LanguageTool's dictionary. A compound that it lacks is analyzed by its last part, and a verb by
 * the part after its prefix. A separated verb particle remains a token of its own, as in the treebanks.
 */
final class GermanMorphology implements Morphology {
    private static final String DICTIONARY_RESOURCE = "/org/languagetool/resource/de/german.dict";
    private static final int MIN_MODIFIER_LENGTH = 2;
    private static final int MIN_HEAD_LENGTH = 4;

    /** A word that is known only by its last part is less surely a common word. */
    private static final double COMPOUND_WEIGHT = 0.5;

    private static final Pattern VERB_PREFIX = Pattern.compile("ab|an|auf|aus|bei|dar|durch|ein|entgegen|fest|fort|frei"
            + "|(her|hin)(ab|an|auf|aus|bei|ein|über|um|unter|vor|zu)?|hoch|los|mit|nach|nieder|statt|teil|über|um|unter"
            + "|vor|voran|voraus|vorbei|weg|weiter|wider|wieder|zu|zurück|zusammen|be|ent|er|ver|zer");
    private static final Pattern ADJECTIVE_ENDING = Pattern.compile("(?<=...)e[mnrs]?$");
    /** The dictionary lists the ordinals inflected: "erste", "zweite", "letzte". */
    private static final Pattern ORDINAL_ENDING = Pattern.compile("(?<=t)e$");

    private static final Pattern NOUN_ENDING = Pattern.compile(
            "(?<=ung|heit|keit|schaft|ion|tät|ist|ent|ant)en$|(?<=in)nen$|(?<=[^aeiou]er)[ns]$|(?<=ie)n$");

    /** Common nouns, which the model takes for names. */
    private static final Set<String> CALENDAR_NOUNS =
            Set.of(("Januar Februar März April Mai Juni Juli August September Oktober November Dezember "
                            + "Montag Dienstag Mittwoch Donnerstag Freitag Samstag Sonnabend Sonntag")
                    .split(" "));

    private final FormDictionary dictionary = new FormDictionary(DICTIONARY_RESOURCE);

    /** Hyphenated compounds are one token. */
    @Override
    public int findFirstTokenLength(String run) {
        if (run.equals("'s")) {
            return run.length();
        } else if (!Character.isLetterOrDigit(run.codePointAt(0))) {
            return 1;
        }
        return run.length() > 2 && run.endsWith("'s") ? run.length() - 2 : run.length();
    }

    @Override
    public @Nullable String findForcedTag(String word) {
        return CALENDAR_NOUNS.contains(word) ? "NOUN" : null;
    }

    @Override
    public boolean capitalizesNouns() {
        return true;
    }

    @Override
    public List<MorphologicalAnalysis> analyzeWord(String word) {
        List<MorphologicalAnalysis> analyses = analyzeSimpleWord(word);
        if (analyses.isEmpty() && (word.contains("ß") || word.contains("ss"))) {
            // The spelling before 1996, and that of Switzerland.
            analyses = analyzeSimpleWord(word.contains("ß") ? word.replace("ß", "ss") : word.replace("ss", "ß"));
        }
        int hyphenIndex = word.lastIndexOf('-');
        if (analyses.isEmpty() && hyphenIndex > 0) {
            return addModifier(word.substring(0, hyphenIndex + 1), analyzeWord(word.substring(hyphenIndex + 1)));
        }
        return analyses.isEmpty() ? analyzeCompound(word) : analyses;
    }

    /** Tries the longest head first. */
    private List<MorphologicalAnalysis> analyzeCompound(String word) {
        for (int split = MIN_MODIFIER_LENGTH; split <= word.length() - MIN_HEAD_LENGTH; split++) {
            String modifier = word.substring(0, split);
            boolean isVerbPrefix = VERB_PREFIX.matcher(modifier).matches();
            String head = word.substring(split);
            // The infinitive with "zu", as in "anzubauen".
            boolean hasInfixedZu = isVerbPrefix
                    && head.startsWith("zu")
                    && head.endsWith("n")
                    && analyzeSimpleWord(head).isEmpty();
            List<MorphologicalAnalysis> analyses = analyzeSimpleWord(hasInfixedZu ? head.substring(2) : head).stream()
                    .filter(analysis -> analysis.upos() == Upos.VERB ? isVerbPrefix : analysis.upos() != Upos.PROPN)
                    .toList();
            if (!analyses.isEmpty() && (isVerbPrefix || modifier.equals("un") || isModifier(modifier))) {
                return addModifier(modifier, analyses);
            }
        }
        return List.of();
    }

    /** A long modifier may itself be a compound. A short one must be a word, with or without a linking "s". */
    private boolean isModifier(String modifier) {
        return modifier.length() > 5
                || (modifier.length() > 2
                        && Stream.of(modifier, modifier + "e", modifier + "en", modifier.replaceFirst("s$", ""))
                                .anyMatch(form -> !analyzeSimpleWord(form).isEmpty()));
    }

    private static List<MorphologicalAnalysis> addModifier(String modifier, List<MorphologicalAnalysis> headAnalyses) {
        return headAnalyses.stream()
                .map(head -> new MorphologicalAnalysis(
                        head.upos(), modifier + head.lemma(), COMPOUND_WEIGHT * head.weight()))
                .toList();
    }

    private List<MorphologicalAnalysis> analyzeSimpleWord(String word) {
        Map<Upos, MorphologicalAnalysis> bestByUpos = new EnumMap<>(Upos.class);
        for (DictionaryEntry entry : findEntriesInBothCases(word)) {
            MorphologicalAnalysis analysis = toAnalysis(entry, word);
            if (analysis != null) {
                bestByUpos.merge(
                        analysis.upos(), analysis, (best, next) -> next.weight() > best.weight() ? next : best);
            }
        }
        return List.copyOf(bestByUpos.values());
    }

    private List<DictionaryEntry> findEntriesInBothCases(String word) {
        if (word.isEmpty()) {
            return List.of();
        }
        List<DictionaryEntry> entries = dictionary.findEntries(word);
        entries.addAll(dictionary.findEntries(Character.toUpperCase(word.charAt(0)) + word.substring(1)));
        return entries;
    }

    /** The dictionary has no frequencies, so the weight is a prior for the inflection. */
    private static @Nullable MorphologicalAnalysis toAnalysis(DictionaryEntry entry, String word) {
        String tag = entry.tag();
        String lemma = entry.lemma().toLowerCase(Locale.ROOT);
        return switch (tag.substring(0, Math.min(3, tag.length()))) {
            case "SUB" -> new MorphologicalAnalysis(Upos.NOUN, lemma, estimateNounWeight(tag, lemma, word));
            case "EIG" -> new MorphologicalAnalysis(Upos.PROPN, lemma, lemma.equals(word) ? 1 : 0.9);
            case "VER" -> new MorphologicalAnalysis(Upos.VERB, lemma, estimateVerbWeight(tag));
            case "ADJ" ->
                new MorphologicalAnalysis(
                        Upos.ADJ, ORDINAL_ENDING.matcher(lemma).replaceFirst(""), tag.contains("KOM") ? 0.8 : 1);
            case "PA1", "PA2" -> new MorphologicalAnalysis(Upos.ADJ, lemma, tag.contains("PRD") ? 0.3 : 0.9);
            case "ADV" -> new MorphologicalAnalysis(Upos.ADV, lemma, 1);
            default -> null;
        };
    }

    /** A nominalized infinitive is rarer than the plural that has its form, as "Fragen". */
    private static double estimateNounWeight(String tag, String lemma, String word) {
        if (tag.contains("INF")) {
            return 0.6;
        }
        return lemma.equals(word) ? 1 : tag.contains("PLU") ? 0.9 : 0.8;
    }

    /** In news, verbs are mostly infinitives, participles or in the third person of the indicative. */
    private static double estimateVerbWeight(String tag) {
        if (tag.contains("IMP") || tag.contains(":2:")) {
            return 0.05;
        } else if (tag.contains("AUX") || tag.contains("MOD")) {
            return 1.1;
        } else if (tag.contains(":1:") || tag.contains("KJ")) {
            return 0.3;
        }
        // Irregular verbs are the frequent ones: "dachte" is a form of "denken", and only rarely of "dachen".
        return (tag.contains("PA2") ? 0.9 : 1) * (tag.contains("NON") && !tag.contains("PRÄ") ? 1.05 : 1);
    }

    /** Removes the genitive "s" of a name that the dictionary lists, as in "Deutschlands". */
    @Override
    public String lemmatizeProperNoun(String name) {
        List<DictionaryEntry> entries = dictionary.findEntries(name);
        return entries.stream().anyMatch(entry -> entry.lemma().equals(name))
                ? name
                : entries.stream()
                        .filter(entry ->
                                entry.tag().startsWith("EIG") || entry.tag().startsWith("SUB:GEN:SIN"))
                        .map(DictionaryEntry::lemma)
                        .findFirst()
                        .orElse(name);
    }

    @Override
    public String guessLemma(String word, Upos upos) {
        return switch (upos) {
            case NOUN -> NOUN_ENDING.matcher(word).replaceFirst("");
            // An adjective from a place name, as "Berliner", does not inflect.
            case ADJ ->
                word.matches(".*(?<!isch|lich|ig|end|bar|al|iv|ell|t)er")
                        ? word
                        : ADJECTIVE_ENDING.matcher(word).replaceFirst("");
            case VERB -> word.replaceFirst("(?<=ier)(t|te|ten)$", "en");
            default -> word;
        };
    }
}
