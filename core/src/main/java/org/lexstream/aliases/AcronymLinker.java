package org.lexstream.aliases;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.lexstream.aliases.AliasLink.Safety;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Links an acronym to its long forms. Long forms that differ only in function words, endings or one extra word are one
 * meaning. The acronym expands only if one meaning dominates and it is not also a common word.
 */
final class AcronymLinker {
    /** The share of the evidence from which a meaning dominates. */
    static final double DOMINANT_SHARE = 0.75;

    /** Below this share of the evidence, a query for the long form must not retrieve the acronym. */
    private static final double MINOR_SHARE = 0.15;

    /** The share of the acronym's documents that must show a meaning for the acronym to expand to it. */
    private static final double MIN_COVERAGE = 0.1;

    /** The same for a meaning that only one document shows. */
    private static final double MIN_SINGLE_DOCUMENT_COVERAGE = 0.3;

    /** The same for a meaning with many documents: a well-known acronym is seldom written out. */
    private static final double MIN_WELL_KNOWN_COVERAGE = 0.02;

    private static final int MIN_WELL_KNOWN_DOCUMENTS = 10;

    /** The share of the acronym's documents that must show a long form that no text defines. */
    private static final double MIN_UNDEFINED_COVERAGE = 0.05;

    private static final int MIN_INITIALS_DOCUMENTS = 3;
    private static final int MIN_SPELLING_DOCUMENTS = 3;
    private static final int MIN_VARIANT_DEFINITIONS = 3;

    private static final int MIN_TWO_LETTER_DOCUMENTS = 10;
    private static final double MIN_TWO_LETTER_COVERAGE = 0.5;
    private static final double MIN_DEFINED_TWO_LETTER_COVERAGE = 0.25;
    private static final int MAX_NEIGHBOR_RANK = 10;

    /** A variant of a long form is kept from this share of the documents of its meaning's main form. */
    private static final double MIN_VARIANT_SHARE = 0.1;

    /** The acronym is a common word from this many lower-case uses for each of its documents. */
    private static final double MIN_LOWER_CASE_RATIO = 0.15;

    /** From this many documents on, the corpus and not the dictionary decides whether it is a common word. */
    private static final int MIN_DOCUMENTS_WITHOUT_DICTIONARY = 50;

    /** Up to this many uses as a name for each document, they are a house style, as "Nato" is. */
    private static final int MAX_NAME_RATIO = 3;

    /** Above this many uses as a word or name for each document, the long form must not retrieve the acronym. */
    private static final int MAX_COMMON_WORD_RATIO = 3;

    /** Nor must it retrieve a common word that is an acronym in fewer documents than this. */
    private static final int MIN_COMMON_WORD_DOCUMENTS = 5;

    /** For such an acronym, a word that the dictionary has in two senses is common enough. */
    private static final int MIN_RARE_WORD_FAMILIARITY = 2;

    private static final int MAX_LONG_FORMS = 32;
    private static final int MIN_WORD_LENGTH_WITH_VARIANTS = 5;
    private static final Pattern WORD_SEPARATOR = Pattern.compile("[\\s,'’-]+");

    /** One long form, with the number of documents that define it strictly or loosely, or that show it in any way. */
    private record LongForm(String text, long strictCount, long looseCount, long documentCount, List<String> stems) {
        long countDefinitions() {
            return strictCount + looseCount;
        }
    }

    private final AliasLexicon lexicon;

    AcronymLinker(AliasLexicon lexicon) {
        this.lexicon = lexicon;
    }

    List<AliasLink> findLinks(SubjectEvidence evidence) {
        long usedCount = evidence.countDocuments(EvidenceType.USED);
        SortedMap<String, SubjectEvidence> spellings = evidence.groupBy(Observation::name);
        List<List<LongForm>> meanings = groupByMeaning(evidence.groupBy(Observation::other).values().stream()
                .map(AcronymLinker::toLongForm)
                .filter(longForm -> isCredible(longForm, evidence.subject(), usedCount, spellings.keySet()))
                .sorted(Comparator.comparingLong(LongForm::documentCount).reversed())
                .limit(MAX_LONG_FORMS)
                .toList());
        long totalCount = meanings.stream()
                .mapToLong(meaning -> meaning.getFirst().documentCount())
                .sum();
        List<AliasLink> links = new ArrayList<>();
        for (List<LongForm> meaning : meanings) {
            LongForm main = meaning.getFirst();
            boolean isMinor = main.documentCount() < MINOR_SHARE * totalCount;
            if (isMinor && main.countDefinitions() < 2) {
                continue;
            }

            boolean isDominant = main.documentCount() >= DOMINANT_SHARE * totalCount;
            Safety dominantSafety = rateCoverage(main, evidence.subject(), usedCount, spellings.keySet());
            spellings.forEach((spelling, uses) -> {
                long spellingCount = uses.countDocuments(EvidenceType.USED);
                if (spellingCount >= MIN_SPELLING_DOCUMENTS || 2 * spellingCount >= usedCount) {
                    Safety safety;
                    if (isMinor) {
                        safety = Safety.MINOR_MEANING;
                    } else if (isMostlyCommonWord(spelling, evidence)) {
                        safety = Safety.MOSTLY_COMMON_WORD;
                    } else {
                        safety = isDominant && !isCommonWord(spelling, evidence) ? dominantSafety : Safety.AMBIGUOUS;
                    }
                    addLinks(uses.findMostFrequentText(Observation::name), meaning, safety, links);
                }
            });
        }
        return links;
    }

    /** Rates the dominant meaning of an acronym by how many of the acronym's documents show it. */
    private Safety rateCoverage(LongForm main, String subject, long usedCount, Set<String> spellings) {
        long documentCount = main.documentCount();
        boolean isWellKnown = documentCount >= MIN_WELL_KNOWN_DOCUMENTS;
        boolean isCovered;
        if (subject.length() == 2) {
            isCovered = isWellKnown && documentCount >= MIN_COVERAGE * usedCount;
        } else if (documentCount == 1) {
            isCovered = documentCount >= MIN_SINGLE_DOCUMENT_COVERAGE * usedCount;
        } else {
            isCovered = documentCount >= (isWellKnown ? MIN_WELL_KNOWN_COVERAGE : MIN_COVERAGE) * usedCount;
        }
        if (isCovered || isConfirmed(main, spellings)) {
            return Safety.BOTH_WAYS;
        }
        return documentCount == 1 && documentCount < MIN_COVERAGE * usedCount ? Safety.MINOR_MEANING : Safety.ONE_WAY;
    }

    private static void addLinks(String acronym, List<LongForm> meaning, Safety safety, List<AliasLink> links) {
        LongForm main = meaning.getFirst();
        for (LongForm longForm : meaning) {
            if (longForm.documentCount() == main.documentCount()
                    || longForm.countDefinitions() >= MIN_VARIANT_DEFINITIONS
                    || longForm.documentCount() >= Math.max(2, MIN_VARIANT_SHARE * main.documentCount())) {
                String description = longForm.countDefinitions() > 0
                        ? "defined in " + AliasLink.formatDocuments(longForm.countDefinitions())
                        : "same initials, together in " + AliasLink.formatDocuments(longForm.documentCount());
                links.add(new AliasLink(
                        acronym, longForm.text(), AliasKind.ACRONYM, safety, longForm.documentCount(), description));
            }
        }
    }

    private static LongForm toLongForm(SubjectEvidence evidence) {
        String text = evidence.findMostFrequentText(Observation::other);
        long strictCount = evidence.countDocuments(EvidenceType.DEFINED);
        long looseCount = evidence.countDocuments(EvidenceType.DEFINED_LOOSELY);
        List<String> stems = WORD_SEPARATOR
                .splitAsStream(text)
                .filter(word -> word.length() > 3 || (word.length() == 3 && Character.isUpperCase(word.charAt(0))))
                .filter(word -> !word.contains("."))
                .map(Acronyms::foldLetters)
                .map(word -> word.replaceFirst("s$", ""))
                .toList();
        long documentCount = Math.max(strictCount + looseCount, evidence.countDocuments(EvidenceType.INITIALS));
        return new LongForm(text, strictCount, looseCount, documentCount, stems);
    }

    private boolean isCredible(LongForm longForm, String subject, long usedCount, Set<String> spellings) {
        long documentCount = longForm.documentCount();
        if (Acronyms.toInitials(subject).length() == 2) {
            return longForm.strictCount() >= 2
                    || (longForm.strictCount() == 1
                            && documentCount
                                    >= Math.max(MIN_INITIALS_DOCUMENTS, MIN_DEFINED_TWO_LETTER_COVERAGE * usedCount))
                    || (documentCount >= MIN_TWO_LETTER_DOCUMENTS
                            && (documentCount >= MIN_TWO_LETTER_COVERAGE * usedCount
                                    || isConfirmed(longForm, spellings)));
        }
        return longForm.strictCount() >= 1
                || longForm.looseCount() >= 2
                || (documentCount >= MIN_INITIALS_DOCUMENTS && documentCount >= MIN_UNDEFINED_COVERAGE * usedCount)
                || (documentCount >= Math.max(MIN_WELL_KNOWN_DOCUMENTS, MIN_WELL_KNOWN_COVERAGE * usedCount)
                        && Character.isUpperCase(longForm.text().charAt(0)))
                || isConfirmed(longForm, spellings);
    }

    /** Returns whether the dictionary gives the long form for a spelling of the acronym, or they are close neighbors. */
    private boolean isConfirmed(LongForm longForm, Set<String> spellings) {
        return isInDictionary(longForm, spellings)
                || lexicon.findTerms(Word.normalize(longForm.text())).stream()
                        .anyMatch(term -> spellings.stream()
                                .map(spelling -> new Word(spelling, term.word().pos()))
                                .anyMatch(acronym -> lexicon.findRank(acronym, term.word(), MAX_NEIGHBOR_RANK) > 0
                                        || lexicon.findRank(term.word(), acronym, MAX_NEIGHBOR_RANK) > 0));
    }

    private boolean isInDictionary(LongForm longForm, Set<String> spellings) {
        return Stream.of(WordClass.PROPN, WordClass.NOUN)
                .flatMap(pos -> Stream.ofNullable(lexicon.findHeadword(Word.of(longForm.text(), pos))))
                .anyMatch(headword -> spellings.stream()
                        .map(spelling -> new Word(spelling, headword.word().pos()))
                        .anyMatch(acronym -> headword.links().synonyms().getStrength(acronym.computeId()) > 0));
    }

    /** Groups long forms, which are in descending order of count, under the first one with the same meaning. */
    private static List<List<LongForm>> groupByMeaning(List<LongForm> longForms) {
        List<List<LongForm>> meanings = new ArrayList<>();
        for (LongForm longForm : longForms) {
            meanings.stream()
                    .filter(meaning ->
                            includesStems(meaning.getFirst(), longForm) || includesStems(longForm, meaning.getFirst()))
                    .findFirst()
                    .ifPresentOrElse(
                            meaning -> meaning.add(longForm), () -> meanings.add(new ArrayList<>(List.of(longForm))));
        }
        return meanings;
    }

    private static boolean includesStems(LongForm longer, LongForm shorter) {
        if (Acronyms.foldLetters(longer.text()).equals(Acronyms.foldLetters(shorter.text()))) {
            return true;
        }
        return shorter.stems().size() >= 2
                && shorter.stems().stream()
                        .allMatch(stem -> longer.stems().stream().anyMatch(other -> areSpelledAlike(stem, other)));
    }

    /** Allows one different or extra letter, as in "advisers" and "advisors", or "urbain" and "urbaine". */
    private static boolean areSpelledAlike(String stem, String other) {
        return stem.length() >= MIN_WORD_LENGTH_WITH_VARIANTS
                ? NameSimilarity.areWithinOneEdit(stem, other)
                : stem.equals(other);
    }

    /** Counts the occurrences of the acronym's letters as an ordinary name, such as "Oct" for OCT. */
    private long countUsesAsName(String spelling) {
        return Stream.ofNullable(lexicon.findTerm(new Word(spelling, WordClass.PROPN)))
                .flatMap(term -> term.forms().stream())
                .filter(form -> !Acronyms.isAcronym(form.text()))
                .mapToLong(Profile.FormCount::count)
                .sum();
    }

    /** A search engine stems, so all forms of a word count: CARES would retrieve "care", and LEDs "led". */
    private boolean isMostlyCommonWord(String spelling, SubjectEvidence evidence) {
        long usedCount = evidence.countDocuments(EvidenceType.USED);
        long wordCount = Stream.of(spelling, spelling.replaceFirst("s$", ""))
                .flatMap(form -> lexicon.findCommonTerms(form).stream())
                .distinct()
                .flatMap(term -> term.forms().stream())
                .filter(form -> !Acronyms.isAcronym(form.text()))
                .mapToLong(Profile.FormCount::count)
                .sum();
        return wordCount + countUsesAsName(spelling) > MAX_COMMON_WORD_RATIO * usedCount
                || (usedCount < MIN_COMMON_WORD_DOCUMENTS
                        && (isCommonWord(spelling, evidence)
                                || lexicon.isInDictionary(spelling, MIN_RARE_WORD_FAMILIARITY)));
    }

    private boolean isCommonWord(String spelling, SubjectEvidence evidence) {
        long usedCount = evidence.countDocuments(EvidenceType.USED);
        if (spelling.contains(".")) {
            return lexicon.countLowerCaseUses(spelling) > usedCount;
        }
        long lowerCaseCount =
                Math.max(evidence.countDocuments(EvidenceType.LOWER_CASE), lexicon.countLowerCaseUses(spelling));
        return lowerCaseCount >= MIN_LOWER_CASE_RATIO * usedCount
                || countUsesAsName(spelling) > MAX_NAME_RATIO * usedCount
                || (usedCount < MIN_DOCUMENTS_WITHOUT_DICTIONARY && lexicon.isCommonInDictionary(spelling));
    }
}
