package org.lexstream.lemmas;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Checks a parser's lemma against the token's form and WordNet. A listed lemma is kept unless the form has a much more
 * familiar analysis. An unlisted one is replaced by the first analysis that the dictionary supports.
 */
final class EnglishLemmaRepairer implements LemmaRepairer {
    /** The factor in familiarity by which an analysis must exceed a listed lemma: "tax" over "taxis" for "taxes". */
    private static final int MIN_FAMILIARITY_RATIO = 8;

    /** The minimum length of the inflected last part of a compound, such as "spending" in "outspending". */
    private static final int MIN_HEAD_LENGTH = 4;

    private static final int MAX_FORM_LENGTH = 40;
    private static final Pattern NEGATION_CLITIC = Pattern.compile("n'?t");
    private static final Pattern AUXILIARY_CLITIC = Pattern.compile("'(s|m|d|re|ve|ll)");
    private static final Pattern PARTICIPLE = Pattern.compile(".{3,}(ed|ing)");
    private static final Pattern AMBIGUOUS_FORM = Pattern.compile(".*(er|a|i)|.{0,3}");
    private static final Pattern ACRONYM_PLURAL = Pattern.compile("\\p{Lu}{2,}s");
    private static final Pattern VERB_PREFIX = Pattern.compile("(re|co|de|pre|out|over|under|mis|dis|fore)-?");

    private final GlossGrammar grammar;

    EnglishLemmaRepairer(GlossGrammar grammar) {
        this.grammar = grammar;
    }

    @Override
    public TokenType repairToken(TokenType type) {
        if (type.form().length() > MAX_FORM_LENGTH) {
            return type;
        }
        if ((type.upos() == Upos.PROPN || !type.upos().isContent())
                && type.lemma().indexOf('\'') < 0) {
            return type;
        }
        String form = Word.normalize(type.form());
        if (NEGATION_CLITIC.matcher(form).matches() && !isAcronym(type.form())) {
            return replaceAnalysis(type, "not", Upos.PART);
        }
        if (!type.upos().isContent()) {
            return type;
        }
        if (AUXILIARY_CLITIC.matcher(type.lemma()).matches()) {
            return replaceAnalysis(type, type.lemma(), Upos.AUX);
        }
        if (type.upos() == Upos.PROPN) {
            return type;
        }
        int familiarity = getFamiliarity(type.lemma(), type.upos().toWordClass());
        return familiarity > 0 ? checkListedLemma(type, form, familiarity) : repairUnlistedLemma(type, form);
    }

    private TokenType checkListedLemma(TokenType type, String form, int familiarity) {
        if (form.equals(type.lemma()) || (type.upos() != Upos.NOUN && type.upos() != Upos.VERB)) {
            return type;
        }
        WordClass pos = type.upos().toWordClass();
        String lemma = findListedLemma(form, pos);
        // An irregular past such as "found" is also a lemma, which the parser has already ruled out.
        boolean isBetter = lemma != null
                && (pos == WordClass.NOUN || !lemma.equals(form))
                && getFamiliarity(lemma, pos) >= MIN_FAMILIARITY_RATIO * familiarity;
        return lemma != null && isBetter ? replaceAnalysis(type, lemma, type.upos()) : type;
    }

    private TokenType repairUnlistedLemma(TokenType type, String form) {
        if (isAcronym(type.form()) && type.upos() == Upos.NOUN && findListedLemma(form, WordClass.NOUN) == null) {
            return replaceAnalysis(type, form, Upos.NOUN);
        }
        boolean isUninflected = form.equals(type.lemma());
        // These match the rules by accident, or are lexicalized: "birther", "capita", and the plural "APIs".
        boolean isAmbiguous = type.upos() != Upos.VERB
                && (isUninflected
                        ? AMBIGUOUS_FORM.matcher(form).matches()
                        : ACRONYM_PLURAL.matcher(type.form()).matches());
        String lemma = isAmbiguous ? null : findListedLemma(form, type.upos().toWordClass());
        if (lemma != null) {
            return replaceAnalysis(type, lemma, type.upos());
        }
        if (type.upos() == Upos.VERB) {
            return repairUnlistedVerb(type, form);
        }
        if (!isUninflected && !WordNetIndex.getInstance().containsLemma(type.lemma())) {
            String verb = findListedLemma(form, WordClass.VERB);
            if (verb != null) {
                return replaceAnalysis(type, verb, Upos.VERB);
            }
        }
        return type;
    }

    private TokenType repairUnlistedVerb(TokenType type, String form) {
        Matcher prefix = VERB_PREFIX.matcher(type.lemma());
        if (prefix.lookingAt() && getFamiliarity(type.lemma().substring(prefix.end()), WordClass.VERB) > 0) {
            return type;
        }
        String prefixedLemma = findCompoundLemma(form, /* requiresVerbPrefix= */ true);
        if (prefixedLemma != null) {
            return replaceAnalysis(type, prefixedLemma, Upos.VERB);
        }
        if (form.equals(type.lemma()) || !PARTICIPLE.matcher(form).matches()) {
            return type;
        }
        // "cratered", "texting": a verb that was converted from another class.
        String convertedLemma = generateLemmas(form, WordClass.VERB)
                .filter(lemma -> !lemma.equals(form) && getFamiliarity(lemma, WordClass.NOUN) > 0)
                .max(Comparator.comparingInt(lemma -> getFamiliarity(lemma, WordClass.NOUN)))
                .orElse(null);
        if (getFamiliarity(form, WordClass.ADJ) > 0 || form.startsWith("un") || form.contains("-")) {
            return replaceAnalysis(type, form, Upos.ADJ);
        }
        String lemma = convertedLemma == null ? findCompoundLemma(form, false) : convertedLemma;
        return replaceAnalysis(type, lemma == null ? EnglishStems.guessVerbLemma(form) : lemma, Upos.VERB);
    }

    /** Lemmatizes the longest suffix of {@code form} that is a form of a listed verb: "re" and "wrote". */
    private @Nullable String findCompoundLemma(String form, boolean requiresVerbPrefix) {
        for (int start = 2; start + MIN_HEAD_LENGTH <= form.length(); start++) {
            String prefix = form.substring(0, start);
            if (!requiresVerbPrefix || VERB_PREFIX.matcher(prefix).matches()) {
                String head = findListedLemma(form.substring(start), WordClass.VERB);
                if (head != null && (requiresVerbPrefix || isCompoundHead(form.substring(start), head))) {
                    return prefix + head;
                }
            }
        }
        return null;
    }

    /** Excludes an uninflected {@code suffix}, and an irregular past that a regular one ends in: "bled" in "burbled". */
    private static boolean isCompoundHead(String suffix, String lemma) {
        return !suffix.equals(lemma)
                && (!suffix.endsWith("ed") || suffix.startsWith(lemma.substring(0, lemma.length() - 1)));
    }

    /** Returns the most familiar listed lemma that {@code form} is, or is an inflection of. */
    private @Nullable String findListedLemma(String form, WordClass pos) {
        return generateLemmas(form, pos)
                .filter(lemma -> getFamiliarity(lemma, pos) > 0)
                .max(Comparator.comparingInt(lemma -> getFamiliarity(lemma, pos)))
                .orElse(null);
    }

    private Stream<String> generateLemmas(String form, WordClass pos) {
        Stream<String> regularLemmas =
                grammar.generateLemmaCandidates(form, pos).stream().filter(lemma -> isRegularInflection(form, lemma));
        return Stream.concat(WordNetIndex.getInstance().findIrregularLemmas(form, pos).stream(), regularLemmas);
    }

    /** Excludes "hop" for "hoped", "plan" for "planes" and "discus" for "discuss". */
    private static boolean isRegularInflection(String form, String lemma) {
        if (!form.startsWith(lemma)) {
            return true;
        }
        return switch (form.substring(lemma.length())) {
            case "ed", "ing", "er", "est" -> !EnglishStems.doublesConsonant(lemma);
            case "es" -> lemma.matches(".*([sxzo]|[cs]h)");
            case "s" -> !lemma.endsWith("s");
            default -> true;
        };
    }

    private static int getFamiliarity(String lemma, WordClass pos) {
        return WordNetIndex.getInstance().getFamiliarity(lemma, pos);
    }

    private static boolean isAcronym(String form) {
        return form.chars().allMatch(Character::isUpperCase);
    }

    private static TokenType replaceAnalysis(TokenType type, String lemma, Upos upos) {
        return new TokenType(type.form(), lemma, upos, type.xpos());
    }
}
