package org.lexstream.lexicon.query;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.codec.EntryMapper;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Signature;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.distributional.fusion.RankFusion;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.ranking.features.DictionaryEvidence;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Reports what the definitions of two words have in common, with their senses weighted as in the ranking. Thread-safe. */
public final class DefinitionComparer {
    private static final int MAX_SHARED_WORDS = 10;
    private static final int MAX_SENSES = 3;
    private static final int MAX_SENSE_WORDS = 5;
    private static final double MIN_SENSE_SHARE = 0.05;

    /**
     * A dictionary sense. The component names of these records are JSON field names.
     *
     * @param number its one-based position among the word's senses, where those of users' definitions come first
     * @param share its part of the votes of the word's neighbors
     * @param words the words that describe it best
     */
    public record SenseShare(int number, double share, List<String> words) {}

    /**
     * The dictionary's evidence for a pair.
     *
     * @param relevance how far the entry's definitions apply to its use in the corpus, from 0 to 1
     * @param senses the entry's main senses in the corpus
     * @param definitionCosine the cosine of the weighted words of the definitions
     * @param sharedWords those with the largest terms in that cosine
     */
    public record DefinitionEvidence(
            double relevance,
            double otherRelevance,
            List<SenseShare> senses,
            List<SenseShare> otherSenses,
            double conceptualCosine,
            double definitionCosine,
            List<String> sharedWords) {}

    private final LexiconView view;
    private final ConceptSpace space;

    DefinitionComparer(LexiconView view, ConceptSpace space) {
        this.view = view;
        this.space = space;
    }

    /** Returns null unless both entries have definitions that the ranking uses. */
    @Nullable
    DefinitionEvidence compareEntries(Entry entry, Entry other) {
        WeightedHeadword first = findDefinition(entry);
        WeightedHeadword second = findDefinition(other);
        if (first == null || second == null) {
            return null;
        }
        Signature signature = first.signature();
        return new DefinitionEvidence(
                first.relevance(),
                second.relevance(),
                listSenses(first),
                listSenses(second),
                first.comparisonVector().cosine(second.comparisonVector()),
                signature.computeCosine(second.signature()),
                selectWords(
                                signature,
                                i -> signature.getWeightAt(i)
                                        * second.signature().getWeightOf(signature.getLemmaHashAt(i)))
                        .limit(MAX_SHARED_WORDS)
                        .toList());
    }

    private @Nullable WeightedHeadword findDefinition(Entry entry) {
        Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
        InitialNeighbors neighbors = new ProfileReader(view).readInitialNeighbors(word);
        return DictionaryEvidence.usesDefinitions(space, word.computeId(), word.pos())
                ? space.getSenseWeighter().weightSenses(word.computeId(), entry.getFrequency(), neighbors.wordIds())
                : null;
    }

    private List<SenseShare> listSenses(WeightedHeadword word) {
        double weightSum = Arrays.stream(word.senseWeights()).sum();
        return Arrays.stream(RankFusion.sortByScore(word.senseWeights()))
                .limit(MAX_SENSES)
                .filter(sense -> word.senseWeights()[sense] >= MIN_SENSE_SHARE)
                .mapToObj(sense -> {
                    Signature signature = word.headword().senses().get(sense).signature();
                    List<String> words = selectWords(signature, signature::getWeightAt)
                            .filter(lemma ->
                                    !lemma.equals(word.headword().word().lemma()))
                            .limit(MAX_SENSE_WORDS)
                            .toList();
                    return new SenseShare(sense + 1, word.senseWeights()[sense] / weightSum, words);
                })
                .toList();
    }

    /** Returns the lemmas of {@code signature} that are headwords and have a positive {@code weight}, highest first. */
    private Stream<String> selectWords(Signature signature, IntToDoubleFunction weight) {
        double[] weights =
                IntStream.range(0, signature.size()).mapToDouble(weight).toArray();
        return Arrays.stream(RankFusion.sortByScore(weights))
                .filter(i -> weights[i] > 0)
                .boxed()
                .flatMap(i -> WordClass.ALL.stream()
                        .flatMap(pos ->
                                Stream.ofNullable(space.findHeadword(Word.computeId(signature.getLemmaHashAt(i), pos))))
                        .limit(1))
                .map(headword -> headword.word().lemma());
    }
}
