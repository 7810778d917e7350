package org.lexstream.aliases;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lexstream.aliases.AliasLexicon.Term;
import org.lexstream.aliases.AliasLink.Safety;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.Plurals;
import org.lexstream.language.SpellingRules;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Links the spellings of one word: other entries with its spelling key, its own forms, and its open compound. */
final class SpellingLinker {
    private static final int COMPARED_NEIGHBORS = 50;

    /** Fewer shared neighbors show two words that only look alike, such as "resign" and "re-sign". */
    private static final int MIN_SHARED_NEIGHBORS = 5;

    private static final int MIN_FORM_COUNT = 3;
    private static final int MIN_OPEN_COMPOUND_COUNT = 5;
    /** Shorter words may differ in meaning by their hyphen alone, as "re-creation" does. */
    private static final int MIN_CLOSED_FORM_LENGTH = 11;

    private static final int MIN_PART_LENGTH = 3;
    private static final int MIN_MIDDLE_NAME_RATIO = 10;
    private static final Pattern NUMBERED_NAME = Pattern.compile("(\\p{L}{4,})-\\d+");

    private final AliasLexicon lexicon;
    private final SpellingRules rules;

    SpellingLinker(AliasLexicon lexicon, SpellingRules rules) {
        this.lexicon = lexicon;
        this.rules = rules;
    }

    List<AliasLink> findLinks(Term term) {
        List<AliasLink> links = new ArrayList<>();
        lexicon.findSameSpellingKey(term.word()).stream()
                .filter(other -> other.frequency() >= term.frequency())
                .filter(other -> areVariants(term.word().lemma(), other.word().lemma()))
                .filter(other -> term.word().pos() != WordClass.PROPN || haveSameLetters(term, other))
                .sorted(Comparator.comparing(Term::word))
                .forEach(other -> linkIfUsedAlike(term, other, AliasKind.SPELLING, Safety.BOTH_WAYS, links));
        Matcher numbered = NUMBERED_NAME.matcher(term.word().lemma());
        Term shortForm = numbered.matches()
                ? lexicon.findTerm(new Word(numbered.group(1), term.word().pos()))
                : null;
        if (shortForm != null && shortForm.frequency() < term.frequency()) {
            linkIfUsedAlike(shortForm, term, AliasKind.SHORT_FORM, Safety.BOTH_WAYS, links);
        }
        linkWithoutMiddleName(term, links);
        if (term.word().pos() != WordClass.PROPN) {
            linkForms(term, links);
            linkClosedForm(term, links);
        }
        if (term.word().pos() == WordClass.NOUN) {
            linkOpenCompound(term, links);
        }
        return links;
    }

    /**
     * Excludes what else can share a spelling key: a plural or possessive, and an abbreviation, which the evidence on
     * acronyms decides.
     */
    private static boolean areVariants(String text, String other) {
        return !text.equals(other)
                && Stream.of(text, other).noneMatch(word -> word.startsWith("-") || word.endsWith("-"))
                && text.endsWith("s") == other.endsWith("s")
                && text.contains(".") == other.contains(".")
                && text.contains("'s") == other.contains("'s");
    }

    /** Names that differ by a spelling rule, such as Philips and Phillips, belong to different people. */
    private static boolean haveSameLetters(Term term, Term other) {
        return Acronyms.foldLetters(term.word().lemma())
                .equals(Acronyms.foldLetters(other.word().lemma()));
    }

    private void linkIfUsedAlike(Term term, Term other, AliasKind kind, Safety safety, List<AliasLink> links) {
        Set<Word> neighbors = lexicon.findNeighbors(term.word(), COMPARED_NEIGHBORS).stream()
                .map(Term::word)
                .collect(Collectors.toSet());
        long sharedCount = lexicon.findNeighbors(other.word(), COMPARED_NEIGHBORS).stream()
                .filter(neighbor -> neighbors.contains(neighbor.word()))
                .count();
        boolean differsOnlyInHyphens = term.word()
                .lemma()
                .replace('-', ' ')
                .equals(other.word().lemma().replace('-', ' '));

        if (sharedCount >= MIN_SHARED_NEIGHBORS
                || differsOnlyInHyphens
                || (kind == AliasKind.SPELLING && isListedVariant(term, other))) {
            links.add(new AliasLink(
                    term.getDisplayForm(),
                    other.getDisplayForm(),
                    kind,
                    safety,
                    Math.min(term.frequency(), other.frequency()),
                    "spelled alike, with %d of %d neighbors in common".formatted(sharedCount, COMPARED_NEIGHBORS)));
        }
    }

    /** Returns whether the dictionary gives {@code other} for {@code term}, which is not mainly a name, as "Labour" is. */
    private boolean isListedVariant(Term term, Term other) {
        Headword headword = lexicon.findHeadword(term.word());
        return headword != null
                && headword.links().synonyms().getStrength(other.word().computeId()) > 0
                && lexicon.getFrequency(new Word(term.word().lemma(), WordClass.PROPN)) < term.frequency();
    }

    /** The short name is not expanded, because two people may share it and differ in their middle names. */
    private void linkWithoutMiddleName(Term term, List<AliasLink> links) {
        String[] words = term.word().lemma().split(" ", -1);
        if (term.word().pos() == WordClass.PROPN
                && words.length == 3
                && !words[1].equals(words[2])
                && lexicon.countLowerCaseUses(words[2]) < term.frequency()
                && !lexicon.isCommonInDictionary(words[1])) {
            // A rare initial is optional, but a usual middle name tells two people apart.
            int minRatio = Acronyms.foldLetters(words[1]).length() == 1 ? 1 : MIN_MIDDLE_NAME_RATIO;
            Term shortName = lexicon.findTerm(new Word(words[0] + ' ' + words[2], WordClass.PROPN));
            if (shortName != null && shortName.frequency() > minRatio * term.frequency()) {
                linkIfUsedAlike(shortName, term, AliasKind.SHORT_FORM, Safety.ONE_WAY, links);
            }
        }
    }

    /** Links forms of one lemma, such as "canceled" and "cancelled". */
    private void linkForms(Term term, List<AliasLink> links) {
        List<Profile.FormCount> forms = term.forms().stream()
                .filter(form -> form.count() >= MIN_FORM_COUNT && form.text().equals(Word.normalize(form.text())))
                .toList();
        for (int rarer = 1; rarer < forms.size(); rarer++) {
            String text = forms.get(rarer).text();
            long count = forms.get(rarer).count();
            forms.subList(0, rarer).stream()
                    .map(Profile.FormCount::text)
                    .filter(other -> Math.abs(other.length() - text.length()) <= 1
                            && other.charAt(other.length() - 1) == text.charAt(text.length() - 1)
                            && areVariants(text, other)
                            && rules.canonicalize(text).equals(rules.canonicalize(other)))
                    .findFirst()
                    .ifPresent(other -> links.add(new AliasLink(
                            text,
                            other,
                            AliasKind.SPELLING,
                            Safety.BOTH_WAYS,
                            count,
                            "spellings of one form of " + term.word().lemma())));
        }
    }

    /** Links "pre-existing" to "preexisting", which a parser may tag differently and which need not have a profile. */
    private void linkClosedForm(Term term, List<AliasLink> links) {
        String lemma = term.word().lemma();
        String closed = lemma.replace("-", "");
        if (closed.length() == lemma.length() - 1
                && closed.length() >= MIN_CLOSED_FORM_LENGTH
                && closed.chars().allMatch(Character::isLetter)
                && !lemma.endsWith("-")
                && lexicon.findTerm(new Word(closed, term.word().pos())) == null) {
            long count = Math.max(
                    lexicon.countLowerCaseUses(closed),
                    lexicon.getFrequency(new Word(closed, term.word().pos())));
            if (count >= MIN_FORM_COUNT) {
                links.add(new AliasLink(
                        closed,
                        lemma,
                        AliasKind.SPELLING,
                        Safety.BOTH_WAYS,
                        count,
                        "written without its hyphen " + Plurals.formatCount(count, "time")));
            }
        }
    }

    /** Links "cellphone" to "cell phone", where the compound is too rare or too loose to have a profile. */
    private void linkOpenCompound(Term term, List<AliasLink> links) {
        String lemma = term.word().lemma();
        if (!lemma.chars().allMatch(Character::isLetter)
                || !term.getDisplayForm().equals(lemma)) {
            return;
        }
        for (int split = MIN_PART_LENGTH; split <= lemma.length() - MIN_PART_LENGTH; split++) {
            String first = lemma.substring(0, split);
            String last = lemma.substring(split);
            Word compound = new Word(first + ' ' + last, WordClass.NOUN);
            if (lexicon.findTerm(new Word(last, WordClass.NOUN)) != null
                    && lexicon.findTerm(new Word(first, WordClass.NOUN)) != null
                    && lexicon.findTerm(compound) == null) {
                long count = lexicon.getFrequency(compound);
                if (count >= MIN_OPEN_COMPOUND_COUNT) {
                    links.add(new AliasLink(
                            compound.lemma(),
                            lemma,
                            AliasKind.SPELLING,
                            Safety.BOTH_WAYS,
                            count,
                            String.format(Locale.ROOT, "written as two words %,d times", count)));
                }
            }
        }
    }
}
