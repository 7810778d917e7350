package org.lexstream.distributional.weighting;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.language.LanguageProfile;
import org.lexstream.language.NameRole;
import org.lexstream.text.WordClass;

/** The part of the {@link RealWordFilter} for proper nouns: it rejects fragments of names, and names with extra words. */
final class NameFilter {
    /** The minimum normalized PMI between the first and last lemma of a name, which capitalization already delimits. */
    private static final double MIN_NPMI = 0.25;

    /** The minimum share of a name's occurrences that are not inside a longer name. */
    private static final double MIN_STANDALONE_SHARE = 0.15;

    private static final double MIN_FREQUENT_STANDALONE_SHARE = 0.04;

    /** The share of its rarest word's occurrences from which a name of three or more words is cohesive. */
    private static final double MIN_RAREST_WORD_SHARE = 0.05;

    /** The minimum share that a name has of the occurrences of a word beside its conjunction. */
    private static final double MIN_CONJUNCT_SHARE = 0.2;

    /** A word of a name is a common word if it occurs as one at least this often for each use as a proper noun. */
    private static final double MIN_COMMON_WORD_RATIO = 0.1;

    /** Matches "r-ky.", a party and a state after a politician's name. */
    private static final Pattern AFFILIATION = Pattern.compile("\\p{L}-\\p{L}.*");

    /** Matches "PaulSenate", but not "McConnell" or "MacArthur". */
    private static final Pattern JOINED_WORDS = Pattern.compile("\\p{Lu}\\p{Ll}{3,}\\p{Lu}");

    private final LemmaStatistics statistics;
    private final LanguageProfile language;

    NameFilter(LemmaStatistics statistics) {
        this.statistics = statistics;
        language = statistics.language();
    }

    boolean accepts(WordEvidence evidence) {
        long standaloneCount = evidence.frequency - evidence.namePartCount;
        double minShare = evidence.termCount == 0 && statistics.isFrequent(standaloneCount)
                ? MIN_FREQUENT_STANDALONE_SHARE
                : MIN_STANDALONE_SHARE;
        List<String> words = List.of(evidence.word.lemma().split(" ", -1));
        if (2 * standaloneCount < statistics.threshold()
                || standaloneCount < minShare * evidence.frequency
                || continuesName(evidence, words)
                || isMalformed(evidence)) {
            return false;
        }
        if (evidence.termCount == 0) {
            return standaloneCount >= minShare * getFrequencyWithLemmas(evidence.word.lemma())
                    && !isFunctionWord(evidence)
                    && !isAffiliation(evidence);
        }
        return statistics.isListed(evidence.word)
                || ((statistics.isCohesive(evidence, MIN_NPMI) || isCohesiveLongName(evidence, words))
                        && !isCoordination(words, evidence.frequency)
                        && !isPhraseFragment(evidence, words)
                        && !hasExtraWords(words));
    }

    private boolean isFunctionWord(WordEvidence evidence) {
        String lemma = evidence.word.lemma();
        return statistics.isStopWord(lemma)
                && evidence.computeFormShare(form -> form.equals(lemma.toUpperCase(Locale.ROOT))) < 0.5;
    }

    /** Matches "R-Ky." and "D-Texas", but not "C-SPAN" or "T-Mobile". */
    private boolean isAffiliation(WordEvidence evidence) {
        String lemma = evidence.word.lemma();
        if (!AFFILIATION.matcher(lemma).matches()) {
            return false;
        }
        String state = lemma.substring(lemma.indexOf('-') + 1);
        return lemma.endsWith(".")
                || evidence.hasFixedLemma(-1, previous -> previous.matches("[,(]"))
                || (!isCommonWord(state)
                        && getNameFrequency(state) + getNameFrequency(state + ".") > evidence.frequency);
    }

    /**
     * Matches "Army Lt", which ends in an abbreviated title, "then-Senate", which starts with an adverb, and
     * names in which markup removal joined two words.
     */
    private boolean isMalformed(WordEvidence evidence) {
        String lemma = evidence.word.lemma();
        String[] parts = lemma.split("[ -]", -1);
        String lastPart = parts[parts.length - 1];
        boolean endsInTitle = getRole(lastPart) == NameRole.TITLE
                && (lastPart.endsWith(".")
                        || language.annotationRules().titles().stream().anyMatch(lastPart::equalsIgnoreCase));
        boolean startsWithAdverb =
                2 * statistics.getFrequency(parts[0], WordClass.ADV) > statistics.getFrequency(parts[0], WordClass.ALL)
                        && evidence.computeFormShare(form -> form.startsWith(parts[0] + "-")) > 0.5;
        return endsInTitle
                || startsWithAdverb
                || (parts.length > 2
                        && evidence.computeFormShare(
                                        form -> JOINED_WORDS.matcher(form).find())
                                > 0.5);
    }

    /** Matches "House Intelligence Committee", whose first and last words are both frequent. */
    private boolean isCohesiveLongName(WordEvidence evidence, List<String> words) {
        return words.size() > 2
                && statistics.reachesTermThreshold(evidence.frequency)
                && words.stream()
                        .filter(word -> !isLinkingWord(word) && !statistics.isStopWord(word))
                        .anyMatch(word -> evidence.frequency >= MIN_RAREST_WORD_SHARE * getNameFrequency(word));
    }

    /** Matches "House and Senate", whose conjuncts mostly occur apart, but not "Food and Drug Administration". */
    private boolean isCoordination(List<String> words, long frequency) {
        for (int index = 1; index + 1 < words.size(); index++) {
            if (getRole(words.get(index)) == NameRole.CONJUNCTION) {
                long rarerFrequency =
                        Math.min(getNameFrequency(words.get(index - 1)), getNameFrequency(words.get(index + 1)));
                if (frequency < MIN_CONJUNCT_SHARE * rarerFrequency) {
                    return true;
                }
            }
        }
        return false;
    }

    /**
     * Matches "Ukraine Marie Yovanovitch" after "ambassador to", "Islamic State of Iraq" before "and", and "Kim Jong"
     * before "-un".
     */
    private boolean continuesName(WordEvidence evidence, List<String> words) {
        boolean followsTitle =
                evidence.hasFixedLemma(-1, statistics::isStopWord) && evidence.hasFixedLemma(-2, this::isTitle);
        boolean isTruncated =
                words.stream().anyMatch(this::isLinkingWord) && evidence.hasFixedLemma(1, this::isLinkingWord);
        boolean isConjunct = isJoinedBy(evidence, lemma -> getRole(lemma) == NameRole.CONJUNCTION);
        return (evidence.termCount > 0 && (followsTitle || isConjunct))
                || isTruncated
                || isJoinedBy(evidence, "-"::equals);
    }

    /** Returns whether, on either side, a fixed {@code joiner} stands between the name and another fixed lemma. */
    private static boolean isJoinedBy(WordEvidence evidence, Predicate<String> joiner) {
        return IntStream.of(-1, 1)
                .anyMatch(offset ->
                        evidence.hasFixedLemma(offset, joiner) && evidence.hasFixedLemma(2 * offset, _ -> true));
    }

    /**
     * Matches "National Federation" before "of", "National Women" before "'s", "Presidential Debates" after "Commission on",
     * "Ted Cruz Rafael" before "(Ted)", and "Bureau of Alcohol" before ", Tobacco".
     */
    private boolean isPhraseFragment(WordEvidence evidence, List<String> words) {
        boolean continuesAfter = evidence.hasFixedLemma(1, next -> isLinkingWord(next) || next.startsWith("'"))
                && isCommonWord(words.getLast());
        boolean continuesBefore = evidence.hasFixedLemma(-1, previous -> !statistics.isContentWord(previous))
                && evidence.hasFixedLemma(-2, statistics::isContentWord)
                && isCommonWord(words.getFirst());
        boolean hasFixedContinuation = evidence.hasFixedLemma(
                        1, next -> next.matches("[(|]") || (next.equals(",") && isCommonWord(words.getLast())))
                && evidence.hasFixedLemma(2, statistics::isContentWord);
        return continuesAfter || continuesBefore || hasFixedContinuation;
    }

    /**
     * Matches "Kamala Harris Harris", and a person's name after a title, as in "President-elect Mike Pence". */
    private boolean hasExtraWords(List<String> words) {
        if (words.size() < 3
                || words.stream().anyMatch(word -> isLinkingWord(word) || getRole(word) == NameRole.JOINER)) {
            return false;
        }
        boolean hasTitle = words.subList(0, words.size() - 2).stream()
                .flatMap(word -> Stream.of(word.split("-", -1)))
                .anyMatch(this::isTitle);
        return Set.copyOf(words).size() < words.size() || (hasTitle && !isCommonWord(words.get(words.size() - 2)));
    }

    /** A hyphenated word is classified by its last part. */
    private boolean isCommonWord(String word) {
        String lemma = word.substring(word.lastIndexOf('-') + 1);
        long nameFrequency = getNameFrequency(lemma);
        return getFrequencyWithLemmas(lemma) - nameFrequency > MIN_COMMON_WORD_RATIO * nameFrequency;
    }

    /** Returns the frequency of {@code form} in any class, plus that of the nouns and verbs that it inflects. */
    private long getFrequencyWithLemmas(String form) {
        return statistics.getFrequency(form, WordClass.ALL)
                + statistics.getInflectedLemmaFrequency(form, WordClass.NOUN)
                + statistics.getInflectedLemmaFrequency(form, WordClass.VERB);
    }

    private long getNameFrequency(String lemma) {
        return statistics.getFrequency(lemma, WordClass.PROPN);
    }

    private boolean isLinkingWord(String lemma) {
        return getRole(lemma) == NameRole.PREPOSITION || getRole(lemma) == NameRole.CONJUNCTION;
    }

    private boolean isTitle(String lemma) {
        return getRole(lemma).isTitle();
    }

    private NameRole getRole(String lemma) {
        return language.termRules().getNameRole(lemma);
    }
}
