package org.lexstream.aliases;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** What the linkers read of the entries and the dictionary. Words are in lower case. */
public interface AliasLexicon {
    /** A word that has a profile, with its attested forms in descending order of count. */
    record Term(Word word, long frequency, List<Profile.FormCount> forms) {
        /** Returns the lemma in its most frequent casing. */
        String getDisplayForm() {
            return forms.stream()
                    .map(Profile.FormCount::text)
                    .filter(form -> Word.normalize(form).equals(word.lemma()))
                    .findFirst()
                    .orElse(word.lemma());
        }
    }

    @Nullable
    Term findTerm(Word word);

    /** Returns up to {@code maxCount} neighbors, in descending order of corpus cosine. */
    List<Term> findNeighbors(Word word, int maxCount);

    /** Returns the other terms of the same class that have the spelling key of {@code word}, in any order. */
    List<Term> findSameSpellingKey(Word word);

    /** Returns the words that may have {@code form} as an inflection. */
    List<Word> findWordsByForm(String form);

    /** Returns the number of occurrences of {@code word}, whether or not it has a profile. */
    long getFrequency(Word word);

    @Nullable
    Headword findHeadword(Word word);

    /** Returns the terms of all classes with {@code lemma}. */
    default List<Term> findTerms(String lemma) {
        return WordClass.ALL.stream()
                .flatMap(pos -> Stream.ofNullable(findTerm(new Word(lemma, pos))))
                .toList();
    }

    /** Returns the 1-based rank of {@code other} among the first {@code maxRank} neighbors of {@code word}, or 0. */
    default int findRank(Word word, Word other, int maxRank) {
        return findNeighbors(word, maxRank).stream().map(Term::word).toList().indexOf(other) + 1;
    }

    /** Returns the terms other than proper nouns that have {@code form} as their lemma or as a form. */
    default List<Term> findCommonTerms(String form) {
        return Stream.concat(findTerms(form).stream().map(Term::word), findWordsByForm(form).stream())
                .distinct()
                .filter(word -> word.pos() != WordClass.PROPN)
                .flatMap(word -> Stream.ofNullable(findTerm(word)))
                .toList();
    }

    /** Returns how often {@code form} occurs exactly so, in lower case, as a word that is not a proper noun. */
    default long countLowerCaseUses(String form) {
        return findCommonTerms(form).stream()
                .flatMap(term -> term.forms().stream())
                .filter(attested -> attested.text().equals(form))
                .mapToLong(Profile.FormCount::count)
                .sum();
    }

    /** Returns whether a name that is in {@code documentCount} documents is also a common word. */
    default boolean isCommonWord(String name, long documentCount) {
        return countLowerCaseUses(name) > documentCount / 2 || isCommonInDictionary(name);
    }

    /** Returns whether the dictionary has {@code lemma} as a familiar word that is not only a capitalized noun. */
    default boolean isCommonInDictionary(String lemma) {
        return isInDictionary(lemma, /* minFamiliarity= */ 5);
    }

    default boolean isInDictionary(String lemma, int minFamiliarity) {
        Headword name = findHeadword(new Word(lemma, WordClass.PROPN));
        int nameFamiliarity = name == null ? 0 : name.familiarity();
        return Stream.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ, WordClass.ADV)
                .flatMap(pos -> Stream.ofNullable(findHeadword(new Word(lemma, pos))))
                .anyMatch(headword -> headword.familiarity()
                        >= minFamiliarity + (headword.word().pos() == WordClass.NOUN ? nameFamiliarity : 0));
    }
}
