package org.lexstream.conceptual.antonymy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.ConceptSpace.Match;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.vectors.AntonymType;
import org.lexstream.conceptual.vectors.ConceptHierarchy;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Concept and antonym queries on the words that a {@link HeadwordResolver} finds for user input. Angles are in degrees.
 * The nested records are serialized to JSON, so their component names are public API.
 */
public final class ConceptQueries {
    private static final int MAX_MAIN_CONCEPTS = 8;
    private static final double MIN_MAIN_CONCEPT_WEIGHT = 0.1;

    /** Negative, to subtract the word's main sense from the senses that a context selects. */
    private static final double WORD_VECTOR_WEIGHT = -0.3;

    /** The weight of log familiarity in selecting the nearest words. */
    private static final double FAMILIARITY_WEIGHT = 0.02;

    /** The source of a vector. */
    public enum Origin {
        DICTIONARY,
        NEIGHBORS
    }

    public record Concept(String id, String label, float weight) {}

    /** A word in the thematic neighborhood, with its angle to the queried vector. */
    public record NearestWord(String lemma, double angle) {}

    /** A word's main concepts by descending weight, and the nearest words of its class. */
    public record Concepts(
            String lemma, WordClass pos, Origin origin, List<Concept> concepts, List<NearestWord> nearest) {}

    /**
     * One antonym of a word.
     *
     * @param angle the angle between the antonym and the opposite vector
     * @param listed whether a dictionary lists it as an antonym
     */
    public record Antonym(String lemma, double score, double angle, boolean listed) {}

    /**
     * The antonyms of a word in one class.
     *
     * @param potential the result of {@link Anti#computePotentialAntonymy}
     * @param opposite the main concepts of the opposite vector
     * @param antonyms best first; empty if the word is its own antonym
     */
    public record Antonyms(
            String lemma, WordClass pos, double potential, List<Concept> opposite, List<Antonym> antonyms) {}

    /** The antonymy score of a word pair. {@code mantiEval} is in radians, as in the paper. */
    public record OppositionResult(double score, boolean antonyms, double angle, double mantiEval) {
        static final OppositionResult UNKNOWN = new OppositionResult(AntonymyScorer.MIN_SCORE, false, 90, Math.PI / 2);
    }

    private final ConceptSpace space;
    private final CorpusStatistics corpus;
    private final HeadwordResolver resolver;

    public ConceptQueries(ConceptSpace space, CorpusStatistics corpus) {
        this.space = space;
        this.corpus = corpus;
        resolver = new HeadwordResolver(space, corpus);
    }

    /**
     * Returns one result for each class in which {@code text} has a vector, most frequent class first. The list is
     * empty for an unknown word.
     *
     * @throws BadInputException if {@code context} has no vector
     */
    public List<Concepts> findConcepts(String text, @Nullable WordClass pos, @Nullable String context, int limit) {
        Headword contextWord = resolver.resolveOptionalWord("context", context);
        List<Concepts> results = new ArrayList<>();
        for (Headword word : resolver.findRelevantInterpretations(text, pos, contextWord)) {
            ConceptVector vector = contextWord == null ? findCorpusVector(word) : contextualize(word, contextWord);
            if (!vector.isNull()) {
                boolean isDerived = !resolver.hasDictionaryVector(word.word())
                        || (contextWord == null && corpus.isVectorDerived(word.word()));
                Origin origin = isDerived ? Origin.NEIGHBORS : Origin.DICTIONARY;
                results.add(new Concepts(
                        word.word().lemma(),
                        word.word().pos(),
                        origin,
                        selectMainConcepts(vector),
                        findNearestWords(word, vector, limit)));
            }
        }
        return results;
    }

    /**
     * Returns the main concepts of {@code word} without a neighborhood search, or an empty list if it has no vector.
     */
    public List<Concept> findMainConcepts(Word word) {
        return resolver.findHeadword(word)
                .map(headword -> selectMainConcepts(findCorpusVector(headword)))
                .orElse(List.of());
    }

    /**
     * Returns one result for each class in which {@code text} is known, most frequent class first. The list is empty
     * for an unknown word.
     *
     * @throws BadInputException if {@code context} or {@code referent} has no vector
     */
    public List<Antonyms> findAntonyms(
            String text,
            @Nullable WordClass pos,
            @Nullable String context,
            @Nullable String referent,
            @Nullable AntonymType type,
            int limit) {
        Headword contextWord = resolver.resolveOptionalWord("context", context);
        Headword referentWord = resolver.resolveOptionalWord("referent", referent);
        List<Antonyms> results = new ArrayList<>();
        for (Headword word : resolver.findRelevantInterpretations(text, pos, contextWord)) {
            if (word.word().pos() == WordClass.PROPN && !results.isEmpty()) {
                continue;
            }
            AntonymSearch search = new AntonymSearch(space, corpus, word, contextWord, referentWord, type);
            List<Antonym> antonyms = search.findAntonyms(limit).stream()
                    .map(match -> new Antonym(
                            match.headword().word().lemma(),
                            match.score(),
                            computeAngleDegrees(match.headword().vector(), search.getOppositeVector()),
                            AntonymyScorer.getListedAntonymStrength(word, match.headword()) > 0))
                    .toList();
            double potential = new Anti(space.getInventory(), type).computePotentialAntonymy(word.vector());
            results.add(new Antonyms(
                    word.word().lemma(),
                    word.word().pos(),
                    potential,
                    selectMainConcepts(search.getOppositeVector()),
                    antonyms));
        }
        return results;
    }

    /** Returns the error message for a query on {@code text} that has no result. */
    public static String explainMissingVector(String text) {
        return "'%s' has no vector: no definition gives it one, and no neighbor in the corpus does"
                .formatted(Word.cleanText(text));
    }

    /** Returns the maximum score over the classes that the two words share, or over all pairs if they share none. */
    public OppositionResult scoreOpposition(String first, String second) {
        List<Headword> firstHeadwords = resolver.findInterpretations(first, null);
        List<Headword> secondHeadwords = resolver.findInterpretations(second, null);
        boolean hasSharedClass =
                firstHeadwords.stream().anyMatch(a -> secondHeadwords.stream().anyMatch(b -> hasSameClass(a, b)));
        AntonymyScorer scorer = new AntonymyScorer(space);
        Anti anti = new Anti(space.getInventory(), null);
        OppositionResult best = OppositionResult.UNKNOWN;
        for (Headword a : firstHeadwords) {
            for (Headword b : secondHeadwords) {
                if (hasSharedClass && !hasSameClass(a, b)) {
                    continue;
                }
                double score = scorer.scorePair(a, b);
                if (score > best.score()) {
                    boolean antonyms = score > AntonymyScorer.ANTONYM_THRESHOLD
                            && !a.word().equals(b.word());
                    best = new OppositionResult(
                            score,
                            antonyms,
                            computeAngleDegrees(a.vector(), b.vector()),
                            anti.mantiEval(a.vector(), b.vector()));
                }
            }
        }
        return best;
    }

    /** Returns the published vector of {@code word}, in which the corpus weights its senses, or else the dictionary's. */
    private ConceptVector findCorpusVector(Headword word) {
        ConceptVector published = corpus.getPublishedVector(word.word());
        return published.isNull() ? word.vector() : published;
    }

    private ConceptVector contextualize(Headword word, Headword contextWord) {
        ConceptVector context = findCorpusVector(contextWord);
        ConceptHierarchy hierarchy = space.getInventory().hierarchy();
        return word.contextualizeStrongly(context, hierarchy, WORD_VECTOR_WEIGHT)
                .contextualizeWeakly(context);
    }

    private static boolean hasSameClass(Headword a, Headword b) {
        return a.word().pos() == b.word().pos();
    }

    private List<Concept> selectMainConcepts(ConceptVector vector) {
        ConceptHierarchy hierarchy = space.getInventory().hierarchy();
        return vector.streamConceptsByWeight()
                .limit(MAX_MAIN_CONCEPTS)
                .mapToObj(concept ->
                        new Concept(hierarchy.getId(concept), hierarchy.getLabel(concept), vector.getWeightOf(concept)))
                .filter(concept -> concept.weight() >= MIN_MAIN_CONCEPT_WEIGHT)
                .toList();
    }

    /**
     * Returns the nearest words, biased to familiar ones, since hundreds of rare words can lie within a few degrees.
     */
    private List<NearestWord> findNearestWords(Headword word, ConceptVector vector, int limit) {
        int candidateCount = (int) Math.min(Integer.MAX_VALUE, 5L * limit + 1);
        return space.findNeighborhood(vector, word.word().pos(), candidateCount).stream()
                .filter(match ->
                        match.headword().id() != word.id() && !match.headword().offensive())
                .map(match -> new Match(
                        match.headword(), match.score() + FAMILIARITY_WEIGHT * computeLogFamiliarity(match.headword())))
                .sorted(Match.BEST_FIRST)
                .limit(limit)
                .map(match -> new NearestWord(
                        match.headword().word().lemma(),
                        computeAngleDegrees(match.headword().vector(), vector)))
                .sorted(Comparator.comparingDouble(NearestWord::angle))
                .toList();
    }

    private double computeLogFamiliarity(Headword word) {
        return StrictMath.log1p((double) word.familiarity() + corpus.getFrequency(word.word()));
    }

    private static double computeAngleDegrees(ConceptVector a, ConceptVector b) {
        return Math.toDegrees(a.angle(b));
    }
}
