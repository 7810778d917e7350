package org.lexstream.conceptual.antonymy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.conceptual.vectors.AntonymType;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Tests queries and relation labels on the complete WordNet. */
class EnglishAntonymyTest {
    private static ConceptSpace space;

    private final ConceptQueries queries = new ConceptQueries(space, CorpusStatistics.EMPTY);

    @BeforeAll
    static void learnWordNet() {
        space = ConceptSpace.ofWordNet(ConceptInventory.loadBuiltIn("en"), true, null);
        space.applyChanges(Map.of(
                "1", createSense("k8s", List.of("kubernetes", "bank"), List.of(), List.of()),
                "2", createSense("wugger", List.of("teenager"), List.of(), List.of("Derogatory")),
                "3", createSense("onprem", List.of(), List.of("cloud"), List.of())));
    }

    @AfterAll
    static void releaseWordNet() {
        space = null;
    }

    private static DictionarySense createSense(
            String lemma, List<String> synonyms, List<String> antonyms, List<String> tags) {
        return new DictionarySense(new Word(lemma, WordClass.NOUN), 1, "", synonyms, antonyms, List.of(), tags);
    }

    private List<String> findAntonymLemmas(String word, String context, AntonymType type) {
        return queries.findAntonyms(word, null, context, null, type, 3).getFirst().antonyms().stream()
                .map(ConceptQueries.Antonym::lemma)
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"hot,cold", "increase,decrease", "peace,war", "life,death", "win,lose", "scorching,cold", "Wins,lose"})
    void ranksConventionalAntonymFirst(String word, String antonym) {
        assertThat(findAntonymLemmas(word, null, null)).first().isEqualTo(antonym);
    }

    @Test
    void returnsNoAntonymForConcreteNounAndNoResultForUnknownWord() {
        assertThat(findAntonymLemmas("banana", null, null)).isEmpty();
        assertThat(queries.findAntonyms("qwzx", null, null, null, null, 3)).isEmpty();
        assertThatThrownBy(() -> findAntonymLemmas("hot", "qwzx", null))
                .hasMessage("the context \"qwzx\" has no vector");
    }

    @ParameterizedTest
    @CsvSource({"geese,goose", "bought,buy", "happiest,happy"})
    void irregularFormResolvesToItsLemma(String form, String lemma) {
        assertThat(queries.findConcepts(form, null, null, 1))
                .extracting(ConceptQueries.Concepts::lemma)
                .containsExactly(lemma);
    }

    @Test
    void contextAndTypeFilterAntonyms() {
        assertThat(findAntonymLemmas("hard", "stone", null)).startsWith("soft").doesNotContain("easy");
        assertThat(findAntonymLemmas("hard", "problem", null))
                .startsWith("easy")
                .doesNotContain("soft");
        assertThat(findAntonymLemmas("hot", null, AntonymType.SCALAR)).startsWith("cold");
        assertThat(findAntonymLemmas("hot", null, AntonymType.DUAL)).isEmpty();
    }

    @Test
    void contextChangesMainConcept() {
        assertThat(queries.findConcepts("bank", WordClass.NOUN, "loan", 5)
                        .getFirst()
                        .concepts())
                .first()
                .returns("BANKING", ConceptQueries.Concept::id);
        assertThat(queries.findConcepts("bank", WordClass.NOUN, "river", 5)
                        .getFirst()
                        .concepts())
                .first()
                .matches(concept -> !concept.id().equals("BANKING"));
    }

    @ParameterizedTest
    @CsvSource({"rise,fall,true", "soar,plunge,true", "big,large,false", "car,automobile,false", "hot,hot,false"})
    void oppositionScoreIsSymmetricAndSeparatesAntonymsFromSynonyms(String first, String second, boolean antonyms) {
        assertThat(queries.scoreOpposition(first, second))
                .isEqualTo(queries.scoreOpposition(second, first))
                .returns(antonyms, ConceptQueries.OppositionResult::antonyms);
    }

    private static WeightedHeadword weightSenses(String lemma, WordClass pos, String neighbors) {
        long[] neighborIds = Arrays.stream(neighbors.split(" ", -1))
                .mapToLong(neighbor -> new Word(neighbor, pos).computeId())
                .toArray();
        return space.getSenseWeighter().weightSenses(new Word(lemma, pos).computeId(), 1_000, neighborIds);
    }

    @ParameterizedTest
    @CsvSource({
        "NOUN,bill,invoice,receipt payment statement,SYNONYM",
        "NOUN,bill,invoice,legislation statute amendment,RELATED",
        "NOUN,k8s,bank,river,SYNONYM",
        "NOUN,immigrant,refugee,migrant,RELATED",
        "NOUN,smell,stench,odor,RELATED",
        "VERB,rise,fall,climb,ANTONYM",
        "VERB,worsen,improve,change,ANTONYM"
    })
    void verifiedLabelNeedsAUsedSenseOrStrongOpposition(
            WordClass pos, String first, String second, String neighbors, RelationLabel expected) {
        RelationLabel label =
                new RelationClassifier(space, new Word(first, pos)).classifyNeighbor(new Word(second, pos), 2, 3);
        assertThat(label).isNotEqualTo(RelationLabel.RELATED);
        RelationLabel verified = new RelationVerifier(space)
                .verifyLabel(label, weightSenses(first, pos, neighbors), weightSenses(second, pos, neighbors), 2);
        assertThat(verified).isEqualTo(expected);
    }

    @Test
    void unknownWordGetsMinScore() {
        assertThat(queries.scoreOpposition("hot", "qwzx"))
                .returns(AntonymyScorer.MIN_SCORE, ConceptQueries.OppositionResult::score)
                .returns(false, ConceptQueries.OppositionResult::antonyms);
    }

    @ParameterizedTest
    @CsvSource({
        "VERB,rise,fall,ANTONYM",
        "VERB,soar,plunge,ANTONYM",
        "VERB,acquit,convict,ANTONYM",
        "ADJ,tweetable,untweetable,ANTONYM",
        "ADJ,valuable,invaluable,RELATED",
        "NOUN,democrat,republican,RELATED",
        "PROPN,monday,wednesday,RELATED",
        "NOUN,car,automobile,SAFE_SYNONYM",
        "NOUN,car,gondola,SYNONYM",
        "NOUN,crap,turd,SYNONYM",
        "PROPN,usa,america,SYNONYM",
        "NOUN,k8s,kubernetes,SAFE_SYNONYM",
        "NOUN,k8s,bank,SYNONYM",
        "NOUN,wugger,teenager,SYNONYM",
        "NOUN,onprem,cloud,ANTONYM"
    })
    void labelOfMutualNeighborsIsSymmetric(WordClass pos, String first, String second, RelationLabel label) {
        Word a = new Word(first, pos);
        Word b = new Word(second, pos);

        assertThat(new RelationClassifier(space, a).classifyNeighbor(b, 2, 3)).isEqualTo(label);
        assertThat(new RelationClassifier(space, b).classifyNeighbor(a, 3, 2)).isEqualTo(label);
    }
}
