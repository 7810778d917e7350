package org.lexstream.distributional.neighbors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.language.LanguageProfile;

class SpellingTest {
    private static final LanguageProfile ENGLISH = LanguageProfile.load("en");

    private static Spelling createSpelling(String lemma) {
        return new Spelling(lemma, lemma, ENGLISH);
    }

    @ParameterizedTest
    @CsvSource({
        "e-mail,email",
        "health care,healthcare",
        "u.s.,us",
        "café,cafe",
        "colour,color",
        "neighbourhood,neighborhood",
        "organise,organize",
        "centre,center",
        "defence,defense",
        "adviser,advisor",
        "traveller,traveler",
        "judgement,judgment",
        "democrats,democrat"
    })
    void variantsHaveEqualKeys(String first, String second) {
        assertThat(createSpelling(first).getKey())
                .isEqualTo(createSpelling(second).getKey());
    }

    @ParameterizedTest
    @CsvSource({
        "four,for",
        "filling,filing",
        "employer,employee",
        "mourning,morning",
        "prise,prize",
        "loss,los",
        "мой,мои"
    })
    void differentWordsHaveDifferentKeys(String first, String second) {
        assertThat(createSpelling(first).getKey())
                .isNotEqualTo(createSpelling(second).getKey());
    }

    @Test
    void incorrectLemmaMatchesThroughItsMostFrequentForm() {
        assertThat(new Spelling("taxis", "Taxes", ENGLISH).isVariantOrCompoundOf(createSpelling("tax")))
                .isTrue();
        assertThat(createSpelling("tax").isVariantOrCompoundOf(new Spelling("taxis", "taxes", ENGLISH)))
                .isTrue();
        assertThat(createSpelling("tax").isVariantOrCompoundOf(createSpelling("taxi")))
                .isFalse();
    }

    @Test
    void compoundMatchesWholePartsOnly() {
        assertThat(createSpelling("income tax").isVariantOrCompoundOf(createSpelling("tax")))
                .isTrue();
        assertThat(createSpelling("pouvoir d'achat").isVariantOrCompoundOf(createSpelling("achat")))
                .isTrue();
        assertThat(createSpelling("vice-president").isVariantOrCompoundOf(createSpelling("president")))
                .isTrue();
        assertThat(createSpelling("taxi driver").isVariantOrCompoundOf(createSpelling("tax")))
                .isFalse();
        assertThat(createSpelling("tax cut").isVariantOrCompoundOf(createSpelling("tax hike")))
                .isFalse();
    }

    @Test
    void similarityCombinesNgramsAffixesAndLength() {
        // "cart" has 9 grams and "card" too; they share " ca", "car" and " car", and three first letters.
        assertThat(createSpelling("cart").computeSimilarity(createSpelling("card")))
                .isCloseTo(Math.sqrt(3 / 9.0) + 0.6, within(1e-9));
        assertThat(createSpelling("cart").computeSimilarity(createSpelling("film")))
                .isZero();
        assertThat(createSpelling("tax cut").computeSimilarity(createSpelling("tax hike")))
                .isZero();
    }
}
