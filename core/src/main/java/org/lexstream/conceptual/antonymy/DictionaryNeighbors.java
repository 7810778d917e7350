package org.lexstream.conceptual.antonymy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.ConceptSpace.Match;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.HeadwordSearch;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Ranks the neighbors of a word from the dictionary alone, for words that the corpus cannot rank yet. Thread-safe. */
public final class DictionaryNeighbors {
    /** The weights, relative to the conceptual cosine, of a synonym link and of the log familiarity of a neighbor. */
    private static final double SYNONYM_WEIGHT = 0.25;

    private static final double FAMILIARITY_WEIGHT = 0.05;

    /** The familiarity above which a word is common. More would only favor words with many senses. */
    private static final int MAX_FAMILIARITY = 20;

    /** A word that is not a synonym needs this conceptual cosine. */
    private static final double MIN_COSINE = 0.6;

    /**
     * A neighbor in a {@link DictionaryList}. The component names of both are JSON field names.
     *
     * @param relation {@code SYNONYM} or {@code ANTONYM} if the dictionary links the words, and else {@code RELATED}
     */
    public record DictionaryNeighbor(String lemma, float score, String relation) {}

    /** The neighbors of one word, best first. */
    public record DictionaryList(String lemma, WordClass pos, List<DictionaryNeighbor> neighbors) {}

    private final ConceptSpace space;
    private final Predicate<Word> isAllowed;

    /** A word that fails {@code isAllowed} neither has a list nor is in one. */
    public DictionaryNeighbors(ConceptSpace space, Predicate<Word> isAllowed) {
        this.space = space;
        this.isAllowed = isAllowed;
    }

    /** Returns the list of each of {@link #findHeadwords}. */
    public List<DictionaryList> findLists(String text, @Nullable WordClass requiredClass, int limit) {
        return findHeadwords(text, requiredClass).stream()
                .map(headword -> rankNeighbors(headword, limit))
                .filter(list -> !list.neighbors().isEmpty())
                .toList();
    }

    /** Returns the headwords whose lemma is {@code text}, then those that it inflects, each most familiar first. */
    public List<Headword> findHeadwords(String text, @Nullable WordClass requiredClass) {
        String form = Word.normalize(text);
        List<Headword> headwords = new ArrayList<>();
        for (WordClass pos : requiredClass == null ? WordClass.ALL : List.of(requiredClass)) {
            findHeadword(form, pos).ifPresent(headwords::add);
        }
        // The dictionary lists many common nouns as proper nouns too, with the same senses.
        if (headwords.stream().anyMatch(headword -> headword.word().pos() != WordClass.PROPN)) {
            headwords.removeIf(headword -> headword.word().pos() == WordClass.PROPN);
        }
        return headwords.stream()
                .sorted(Comparator.comparing(
                                (Headword headword) -> !headword.word().lemma().equals(form))
                        .thenComparingInt(headword -> -headword.familiarity()))
                .toList();
    }

    private Optional<Headword> findHeadword(String form, WordClass pos) {
        return HeadwordResolver.generateLemmaCandidates(space, form, pos).stream()
                .flatMap(lemma -> Stream.ofNullable(space.findHeadword(new Word(lemma, pos))))
                .filter(headword -> isAllowed.test(headword.word()))
                .findFirst();
    }

    private DictionaryList rankNeighbors(Headword headword, int limit) {
        Word word = headword.word();
        HeadwordSearch search = new HeadwordSearch(space, headword.vector(), word.pos(), limit);
        List<Match> matches = search.findCloseMatches(
                headword.links().synonyms(),
                MIN_COSINE,
                computeFamiliarityBonus(MAX_FAMILIARITY),
                other -> scoreNeighbor(headword, other, search.computeCosine(other)));
        return new DictionaryList(
                word.lemma(),
                word.pos(),
                matches.stream()
                        .map(match -> new DictionaryNeighbor(
                                match.headword().word().lemma(),
                                (float) match.score(),
                                findRelation(headword, match.headword())))
                        .toList());
    }

    private double scoreNeighbor(Headword headword, Headword other, double cosine) {
        double synonymStrength = AntonymyScorer.getListedSynonymStrength(headword, other);
        if ((cosine < MIN_COSINE && synonymStrength == 0)
                || other.id() == headword.id()
                || other.offensive()
                || !isAllowed.test(other.word())) {
            return 0;
        }
        return cosine + SYNONYM_WEIGHT * synonymStrength + computeFamiliarityBonus(other.familiarity());
    }

    private static double computeFamiliarityBonus(int familiarity) {
        return FAMILIARITY_WEIGHT * StrictMath.log1p(Math.min(MAX_FAMILIARITY, familiarity));
    }

    private static String findRelation(Headword headword, Headword other) {
        if (AntonymyScorer.getListedAntonymStrength(headword, other) > 0) {
            return "ANTONYM";
        }
        return AntonymyScorer.areListedSynonyms(headword, other) ? "SYNONYM" : "RELATED";
    }
}
