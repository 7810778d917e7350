package org.lexstream.conceptual.learning;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class SenseWeighterTest {
    private final ConceptSpace space = ConceptSpace.ofKernel(ConceptInventory.loadBuiltIn("en"), true);

    private static Word createNoun(String lemma) {
        return new Word(lemma, WordClass.NOUN);
    }

    private static long[] computeIds(String... lemmas) {
        return Arrays.stream(lemmas)
                .mapToLong(lemma -> createNoun(lemma).computeId())
                .toArray();
    }

    private Set<Word> defineSense(String lemma, int number, String gloss, String... synonyms) {
        return space.applyChanges(Map.of(
                lemma + number,
                new DictionarySense(
                        createNoun(lemma), number, gloss, List.of(synonyms), List.of(), List.of(), List.of())));
    }

    private WeightedHeadword weightSenses(String lemma, long[] neighborIds) {
        return space.getSenseWeighter().weightSenses(createNoun(lemma).computeId(), 10_000, neighborIds);
    }

    @Test
    void neighborsSelectTheSenseThatTheyResemble() {
        defineSense("wug", 1, "a bird with feathers");
        defineSense("wug", 2, "a tax or fee");
        WeightedHeadword fiscal = weightSenses("wug", computeIds("tax", "fee", "qwzx"));
        WeightedHeadword animal = weightSenses("wug", computeIds("bird", "eagle"));
        assertThat(fiscal.senseWeights()[1]).isEqualTo(1);
        assertThat(fiscal.senseWeights()[0]).isLessThan(0.1);
        assertThat(animal.senseWeights()[1]).isLessThan(0.1);
        int dimensionCount = space.getInventory().getDimensionCount();
        ConceptVector tax = space.findHeadword(createNoun("tax")).vector();
        assertThat(fiscal.computeVector(dimensionCount).cosine(tax)).isGreaterThan(0.5);
        assertThat(animal.computeVector(dimensionCount).cosine(tax)).isLessThan(0.1);
    }

    @Test
    void dictionaryOrderDecidesWithoutDefinedNeighbors() {
        defineSense("wug", 1, "a bird");
        defineSense("wug", 2, "a tax");
        assertThat(weightSenses("wug", computeIds("qwzx")).senseWeights())
                .containsExactly(new double[] {1, 0.34}, within(0.01));
        assertThat(weightSenses("qwzx", computeIds("tax"))).isNull();
    }

    @Test
    void unsupportedDefinitionIsIrrelevantOnlyForAFrequentWord() {
        WeightedHeadword bird =
                weightSenses("bird", computeIds("tax", "fee", "budget", "loan", "debt", "price", "salary"));
        assertThat(bird.relevance()).isLessThan(0.15);
        assertThat(space.getSenseWeighter()
                        .weightSenses(bird.headword().id(), 20, computeIds("tax", "fee", "budget"))
                        .relevance())
                .isEqualTo(1);
    }

    @Test
    void changedDefinitionOfANeighborInvalidatesTheWeights() {
        defineSense("wug", 1, "a bird");
        defineSense("wug", 2, "a tax");
        long[] neighborIds = computeIds("blick");
        assertThat(weightSenses("wug", neighborIds).senseWeights()[0]).isEqualTo(1);
        defineSense("blick", 1, "a tax");
        assertThat(weightSenses("wug", neighborIds).senseWeights()[0]).isLessThan(0.1);
    }

    @Test
    void listedSynonymsAreSymmetricAndReportedWhenRemoved() {
        defineSense("wug", 1, "a tax", "blick");
        assertThat(space.findListedSynonyms(createNoun("blick"))).containsExactly(createNoun("wug"));
        assertThat(defineSense("wug", 1, "a tax")).contains(createNoun("blick"));
        assertThat(space.findListedSynonyms(createNoun("blick"))).isEmpty();
        assertThat(space.findListedSynonyms(createNoun("wug"))).isEmpty();
    }
}
