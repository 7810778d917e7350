package org.lexstream.lexicon.query;

import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.codec.EntryMapper;
import org.lexstream.conceptual.antonymy.DictionaryNeighbors;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.curation.CurationRules;
import org.lexstream.similarity.CorpusEvidence;
import org.lexstream.similarity.SimilarityScorer;
import org.lexstream.similarity.SimilarityScorer.Reading;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Scores the similarity of two query texts, whether or not either is in the list of the other. One instance serves one command or request. */
public final class WordComparer {
    /** A reading with less of the frequency of a text's main reading is compared only if no other class is shared. */
    private static final double MIN_READING_SHARE = 0.05;

    /**
     * The result for one pair. The component names are JSON field names.
     *
     * @param score from 0 to 1; null if a word is unknown
     * @param pos the class in which the words are closest; null if they share none, or a word is unknown
     */
    public record Similarity(
            String word1,
            String word2,
            @Nullable Float score,
            @Nullable WordClass pos) {}

    private record ScoredPair(Reading first, Reading second, double score) {
        boolean hasSharedClass() {
            return first.word().pos() == second.word().pos();
        }
    }

    private final ProfileReader profiles;
    private final WordLookup lookup;
    private final CurationRules rules;
    private final DictionaryNeighbors dictionary;
    private final SimilarityScorer scorer;

    public WordComparer(LexiconView view, ConceptSpace space) {
        profiles = new ProfileReader(view);
        lookup = new WordLookup(view);
        rules = view.loadWordRules();
        dictionary = new DictionaryNeighbors(space, _ -> true);
        scorer = new SimilarityScorer(space, view.getLanguage());
    }

    /** Compares the readings of the two texts in {@code pos}, or in their closest shared class if it is null. */
    public Similarity compareWords(String first, String second, @Nullable WordClass pos) {
        List<Reading> firstReadings = findReadings(first, pos);
        List<Reading> secondReadings = findReadings(second, pos);
        return firstReadings.stream()
                .flatMap(reading -> secondReadings.stream()
                        .map(other -> new ScoredPair(reading, other, scorer.scorePair(reading, other))))
                .max(Comparator.comparing(ScoredPair::hasSharedClass)
                        .thenComparing(
                                pair -> isCommon(pair.first, firstReadings) && isCommon(pair.second, secondReadings))
                        .thenComparingDouble(ScoredPair::score))
                .map(pair -> new Similarity(
                        first,
                        second,
                        (float) pair.score,
                        pair.hasSharedClass() ? pair.first.word().pos() : null))
                .orElseGet(() -> new Similarity(first, second, null, null));
    }

    private static boolean isCommon(Reading reading, List<Reading> readings) {
        return readings.stream().allMatch(other -> getFrequency(reading) >= MIN_READING_SHARE * getFrequency(other));
    }

    private static long getFrequency(Reading reading) {
        return reading.corpus() == null ? 0 : reading.corpus().getFrequency();
    }

    /** Returns one reading for each class: the word that has an entry, or else the dictionary's. */
    private List<Reading> findReadings(String text, @Nullable WordClass pos) {
        Map<WordClass, Word> wordsByClass = new EnumMap<>(WordClass.class);
        for (Entry entry : lookup.resolveEntries(text, pos)) {
            Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
            wordsByClass.putIfAbsent(word.pos(), word);
        }
        lookup.generateVariants(text).stream()
                .map(variant -> dictionary.findHeadwords(variant, pos))
                .filter(headwords -> !headwords.isEmpty())
                .findFirst()
                .orElse(List.of())
                .forEach(headword -> wordsByClass.putIfAbsent(headword.word().pos(), headword.word()));
        return wordsByClass.values().stream()
                .filter(word -> !rules.isBlocked(word))
                .flatMap(word -> scorer.createReading(word, readCorpusEvidence(word)).stream())
                .toList();
    }

    private @Nullable CorpusEvidence readCorpusEvidence(Word word) {
        return profiles.decodeProfile(
                        word,
                        (profile, vocabulary) ->
                                new CorpusEvidence(profile, vocabulary, profiles.readInitialNeighbors(word)))
                .orElse(null);
    }
}
