package org.lexstream.distributional.weighting;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Rejects the candidates that are not words of the language: fragments of names and terms, terms with low cohesion,
 * and tagging errors. The paper's presets do not use it.
 */
final class RealWordFilter {
    /** Letters and digits, with the marks that occur inside words and names. */
    private static final Pattern WELL_FORMED_LEMMA =
            Pattern.compile("(?!\\p{IsLatin}\\.?$|.*//)[\\p{L}\\p{M}\\p{N}\\p{Cf} .'&/·-]*[\\p{L}\\p{M}\\p{N}.'+#]+");

    /** Matches "you're" and "it's", which a tokenizer failed to split. */
    private static final Pattern ENGLISH_CONTRACTION = Pattern.compile("(i|you|he|she|it|we|they|that)'\\p{L}{1,2}");

    /** The minimum normalized PMI between the first and last lemma of a term. */
    private static final double MIN_TERM_NPMI = 0.4;

    private static final double MIN_FREQUENT_TERM_NPMI = 0.35;

    /** The minimum share of a lemma's occurrences for a class in which the dictionary does not list it. */
    private static final double MIN_CLASS_SHARE = 0.15;

    /** The minimum share of a word's occurrences from which one of its forms counts as attested. */
    private static final double MIN_FORM_SHARE = 0.05;

    /** The share of capitalized occurrences from which a word is a name. */
    private static final double MIN_CAPITALIZED_SHARE = 0.8;

    private static final Pattern CAPITALIZED_FORM = Pattern.compile("\\p{Lu}.*\\p{Ll}.*");

    private static final List<WordClass> NOMINAL_CLASSES = List.of(WordClass.NOUN, WordClass.PROPN, WordClass.ADJ);

    private final LemmaStatistics statistics;
    private final NameFilter nameFilter;

    RealWordFilter(ContextMarginals marginals, LanguageProfile language, int threshold) {
        statistics = new LemmaStatistics(marginals, language, threshold);
        nameFilter = new NameFilter(statistics);
    }

    boolean accepts(WordEvidence evidence) {
        Word word = evidence.word;
        boolean usesWordNet = statistics.language().usesWordNet();
        if (!WELL_FORMED_LEMMA.matcher(word.lemma()).matches()
                || (usesWordNet && ENGLISH_CONTRACTION.matcher(word.lemma()).matches())) {
            return false;
        }
        if (word.pos() == WordClass.PROPN) {
            return nameFilter.accepts(evidence);
        }
        if (evidence.termCount > 0) {
            double minNpmi = statistics.isFrequent(evidence.frequency) ? MIN_FREQUENT_TERM_NPMI : MIN_TERM_NPMI;
            return statistics.isListed(word)
                    || (statistics.isCohesive(evidence, minNpmi) && !continuesNounPhrase(evidence));
        }
        if (word.pos() == WordClass.VERB && word.lemma().contains(" ")) {
            return statistics.isListed(word) || statistics.reachesTermThreshold(evidence.frequency);
        }
        if (!usesWordNet) {
            return true;
        }
        return !isMistaggedName(evidence)
                && (statistics.isListed(word) || !(isTaggingError(evidence) || isBoundWord(evidence)));
    }

    /** Matches "estate magnate" after "real", and "cockpit voice" before "recorder". */
    private boolean continuesNounPhrase(WordEvidence evidence) {
        Predicate<String> isNominal = lemma -> !statistics.isStopWord(lemma)
                && statistics.getFrequency(lemma, NOMINAL_CLASSES) >= evidence.frequency / 2.0
                && 2 * statistics.getFrequency(lemma, NOMINAL_CLASSES) > statistics.getFrequency(lemma, WordClass.ALL);
        return evidence.hasFixedLemma(-1, isNominal) || evidence.hasFixedLemma(1, isNominal);
    }

    /**
     * Matches a word that hardly occurs outside one expression that the dictionary lists: "fide", "rican". */
    private static boolean isBoundWord(WordEvidence evidence) {
        String lemma = evidence.word.lemma();
        WordNetIndex index = WordNetIndex.getInstance();
        return evidence.hasFixedLemma(-1, previous -> index.containsLemma(previous + ' ' + lemma))
                || evidence.hasFixedLemma(1, next -> index.containsLemma(lemma + ' ' + next));
    }

    /** Matches an unlisted name that was tagged as a common word, and "sander" as the lemma of the name "Sanders". */
    private boolean isMistaggedName(WordEvidence evidence) {
        if (evidence.computeFormShare(form -> CAPITALIZED_FORM.matcher(form).matches()) < MIN_CAPITALIZED_SHARE) {
            return false;
        }
        Word word = evidence.word;
        if (!statistics.isListed(word)) {
            return word.pos() != WordClass.ADJ;
        }
        return statistics.getFrequency(word.lemma(), WordClass.PROPN) < evidence.frequency
                && statistics.getFrequency(evidence.findMainForm(), WordClass.PROPN) > evidence.frequency;
    }

    /** Matches an unlisted word whose lemma mostly has another class, or whose forms do not fit its class. */
    private boolean isTaggingError(WordEvidence evidence) {
        Word word = evidence.word;
        if (statistics.isStopWord(word.lemma())) {
            return true;
        }
        boolean isMinorClass =
                evidence.frequency < MIN_CLASS_SHARE * statistics.getFrequency(word.lemma(), WordClass.ALL);
        if (word.pos() == WordClass.VERB) {
            return isFalseVerb(evidence, isMinorClass);
        }
        boolean isNounAsAdverb = word.pos() == WordClass.ADV
                && isListedNoun(word.lemma())
                && !statistics.isListed(new Word(word.lemma(), WordClass.ADJ));
        return isMinorClass || isNounAsAdverb || hasFalseLemma(evidence) || isInflectionAsNoun(evidence);
    }

    /** Any noun can be tagged as a bare verb or a third person, so only participles attest a verb. */
    private static boolean isFalseVerb(WordEvidence evidence, boolean isMinorClass) {
        String lemma = evidence.word.lemma();
        boolean hasParticiple =
                evidence.computeFormShare(form -> !Word.normalize(form).matches(Pattern.quote(lemma) + "(e?s)?"))
                        >= MIN_FORM_SHARE;
        String mainForm = evidence.findMainForm();
        boolean hasOneForm =
                evidence.computeFormShare(form -> Word.normalize(form).equals(mainForm)) > 1 - MIN_FORM_SHARE;
        return (isMinorClass && !hasParticiple) || (hasOneForm && !mainForm.equals(lemma));
    }

    /**
     * Matches a lemma that is never attested, unless the word may be a noun that has only occurred in the plural:
     * "monie" for "monies", "high-stake" for "high-stakes", "slugf" for "slugfest".
     */
    private static boolean hasFalseLemma(WordEvidence evidence) {
        String lemma = evidence.word.lemma();
        boolean mayBePlural =
                !lemma.matches(".*(-.*|[aeiou])") && evidence.findMainForm().equals(lemma + "s");
        return !mayBePlural
                && evidence.computeFormShare(form -> Word.normalize(form).equals(lemma)) == 0;
    }

    /** Matches "quieter" and "oversaw" as nouns. */
    private boolean isInflectionAsNoun(WordEvidence evidence) {
        String form = evidence.word.lemma();
        return evidence.word.pos() == WordClass.NOUN
                && evidence.computeFormShare(text -> Word.normalize(text).equals(form)) == 1
                && (statistics.getInflectedLemmaFrequency(form, WordClass.ADJ) > evidence.frequency
                        || Stream.of(WordClass.ADJ, WordClass.VERB)
                                .anyMatch(pos -> !form.endsWith("ing")
                                        && !WordNetIndex.getInstance()
                                                .findIrregularLemmas(form, pos)
                                                .isEmpty()));
    }

    private boolean isListedNoun(String lemma) {
        return statistics.isListed(new Word(lemma, WordClass.NOUN));
    }
}
