package org.lexstream.conceptual.antonymy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.vectors.AntonymType;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The worked cases of Schwab, Lafourcade and Prince (2002). */
class AntonymyPaperExamplesTest {
    private static final ConceptInventory FRENCH = ConceptInventory.loadBuiltIn("fr");
    private static final String DICTIONARY = """
            existence: Fait d'exister.
            inexistence: Caractère de ce qui n'existe pas.
            non-être: Absence d'existence.
            père: Homme qui a un enfant ; parent de sexe masculin.
            mère: Femme qui a un enfant ; parent de sexe féminin.
            enfant: Fils ou fille, par rapport à ses parents.
            automobile: Véhicule à moteur, voiture.
            ferrari: Automobile rapide.
            tacot: Automobile lente.
            gastéropode: Animal lent.
            """;
    private static final ConceptSpace SPACE = learnSpace(true);

    private final Anti anti = new Anti(FRENCH, null);
    private final AntiLex antiLex = new AntiLex(SPACE, null);

    private static List<String> findNearestToOpposite(AntiLex.VectorPair vectors) {
        return toLemmas(SPACE.findNeighborhood(vectors.opposite(), WordClass.NOUN, 1));
    }

    private static ConceptSpace learnSpace(boolean useAntonymy) {
        Map<String, DictionarySense> senses = new HashMap<>();
        DICTIONARY.lines().map(line -> line.split(": ", 2)).forEach(cells -> {
            senses.put(cells[0], DictionarySense.of(new Word(cells[0], WordClass.NOUN), cells[1]));
        });
        ConceptSpace space = ConceptSpace.ofKernel(FRENCH, useAntonymy);
        space.applyChanges(senses);
        return space;
    }

    private static ConceptVector createConceptVector(String id) {
        return ConceptVector.of(FRENCH.hierarchy().findIndex(id).orElseThrow());
    }

    private static String getMainConceptLabel(ConceptVector vector) {
        return FRENCH.hierarchy()
                .getLabel(vector.streamConceptsByWeight().findFirst().orElseThrow());
    }

    private static Headword findNoun(String lemma) {
        return SPACE.findHeadword(new Word(lemma, WordClass.NOUN));
    }

    private static ConceptVector getNounVector(ConceptSpace space, String lemma) {
        return space.findHeadword(new Word(lemma, WordClass.NOUN)).vector();
    }

    private static List<String> toLemmas(List<ConceptSpace.Match> matches) {
        return matches.stream().map(match -> match.headword().word().lemma()).toList();
    }

    @Test
    void antonymOfVieIsMort() {
        assertThat(getMainConceptLabel(anti.antiA(createConceptVector("LIFE")))).isEqualTo("mort");
        assertThat(findNearestToOpposite(antiLex.antiLexA(findNoun("vie")))).containsExactly("mort");
        assertThat(findNearestToOpposite(antiLex.antiLexR(findNoun("vie"), findNoun("existence"))))
                .containsExactly("mort");
    }

    @Test
    void oppositeOfDesordreDependsOnContext() {
        ConceptVector disorder = createConceptVector("DISORDER");

        assertThat(getMainConceptLabel(
                        anti.antiR(disorder, createConceptVector("ORDER").plus(disorder))))
                .isEqualTo("ordre");
        assertThat(getMainConceptLabel(
                        anti.antiR(disorder, createConceptVector("ORDER").plus(createConceptVector("CLASSIFICATION")))))
                .isEqualTo("classification");
        assertThat(getMainConceptLabel(anti.antiR(
                        disorder, createConceptVector("ORGANIZATION").plus(createConceptVector("DISORGANIZATION")))))
                .isEqualTo("organisation");
    }

    @Test
    void pereOpposesMereOrEnfantByReferent() {
        assertThat(findNearestToOpposite(antiLex.antiLexS(findNoun("père"), findNoun("famille"), findNoun("mariage"))))
                .containsExactly("mère");
        assertThat(findNearestToOpposite(antiLex.antiLexB(findNoun("père"), findNoun("mariage"))))
                .containsExactly("mère");
        assertThat(new ConceptQueries(SPACE, CorpusStatistics.EMPTY)
                        .findAntonyms("père", null, "famille", "filiation", null, 3)
                        .getFirst()
                        .antonyms())
                .extracting(ConceptQueries.Antonym::lemma)
                .contains("enfant")
                .doesNotContain("mère");
    }

    @Test
    void automobileIsItsOwnAntonym() {
        ConceptVector automobile = createConceptVector("AUTOMOBILE");

        assertThat(getMainConceptLabel(anti.antiA(automobile))).isEqualTo("automobile");
        assertThat(anti.mantiEval(automobile, automobile)).isLessThan(0.05);
        assertThat(anti.computePotentialAntonymy(automobile)).isNegative();
        assertThat(anti.computePotentialAntonymy(createConceptVector("LIFE"))).isPositive();
        assertThat(new ConceptQueries(SPACE, CorpusStatistics.EMPTY)
                        .findAntonyms("automobile", null, null, null, null, 5))
                .allMatch(result -> result.antonyms().isEmpty())
                .isNotEmpty();
    }

    @Test
    void oppositeOfFastCarIsCloserToSlowCarThanToSlowAnimal() {
        ConceptVector opposite = anti.antiA(findNoun("ferrari").vector());

        assertThat(opposite.angle(findNoun("tacot").vector()))
                .isLessThan(opposite.angle(findNoun("ferrari").vector()))
                .isLessThan(opposite.angle(findNoun("gastéropode").vector()));
    }

    @Test
    void mantiEvalIsNearZeroForOpposedConceptsAndLargeForUnrelatedConcepts() {
        Anti complementary = new Anti(FRENCH, AntonymType.COMPLEMENTARY);

        assertThat(complementary.mantiEval(createConceptVector("EXISTENCE"), createConceptVector("NONEXISTENCE")))
                .isLessThan(0.05);
        assertThat(complementary.mantiEval(createConceptVector("EXISTENCE"), createConceptVector("AUTOMOBILE")))
                .isGreaterThan(0.4);
    }

    @Test
    void learningWithAntonymyLowersMantiEvalOfExistenceAndInexistence() {
        ConceptSpace baselineSpace = learnSpace(false);

        for (String opposite : List.of("inexistence", "non-être")) {
            assertThat(anti.mantiEval(getNounVector(SPACE, "existence"), getNounVector(SPACE, opposite)))
                    .isLessThan(anti.mantiEval(
                                    getNounVector(baselineSpace, "existence"), getNounVector(baselineSpace, opposite))
                            - 0.1);
        }
    }

    @Test
    void mantiEvalIsSymmetricAndAntiIsNullOnlyForNullVector() {
        Random random = new Random(6);
        for (int trial = 0; trial < 50; trial++) {
            ConceptVector a = ConceptVector.of(
                    random.ints(1 + trial % 7, 0, FRENCH.getDimensionCount()).toArray());
            ConceptVector b = ConceptVector.of(
                    random.ints(3, 0, FRENCH.getDimensionCount()).toArray());

            assertThat(anti.mantiEval(a, b)).isEqualTo(anti.mantiEval(b, a)).isBetween(0.0, Math.PI / 2);
            assertThat(anti.antiR(a, b).cosine(anti.antiR(a, b))).isCloseTo(1, within(1e-6));
        }
        assertThat(anti.antiA(ConceptVector.NULL).isNull()).isTrue();
    }
}
