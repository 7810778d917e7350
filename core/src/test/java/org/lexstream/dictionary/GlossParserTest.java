package org.lexstream.dictionary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import org.junit.jupiter.api.Test;
import org.lexstream.language.GlossGrammar;
import org.lexstream.language.LanguageProfile;

class GlossParserTest {
    private static final GlossGrammar GRAMMAR = LanguageProfile.load("en").glossGrammar();

    @Test
    void negationExtendsToEndOfClause() {
        assertThat(GlossParser.extractTerms("not hot or warm; cold", GRAMMAR))
                .containsExactly(
                        new GlossTerm("hot", -1, true),
                        new GlossTerm("warm", -0.8f, false),
                        new GlossTerm("cold", 0.8f, true));
    }

    @Test
    void parentheticalTermHasLowerWeightAndIsNotLeading() {
        assertThat(GlossParser.extractTerms("(of water) frozen", GRAMMAR))
                .containsExactly(new GlossTerm("water", 0.4f, false), new GlossTerm("frozen", 1, true));
    }

    @Test
    void negatingPrefixNegatesOtherPartsOfCompound() {
        assertThat(GlossParser.extractTerms("non-toxic", GRAMMAR))
                .extracting(GlossTerm::form, GlossTerm::weight)
                .containsExactly(tuple("non-toxic", 1f), tuple("toxic", -0.5f));
    }
}
