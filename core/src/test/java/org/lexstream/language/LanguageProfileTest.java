package org.lexstream.language;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.io.BadInputException;
import org.lexstream.text.WordClass;

class LanguageProfileTest {
    private static final LanguageProfile ENGLISH = LanguageProfile.load("en");

    @Test
    void languageWithoutResourcesGetsNeutralDefaults() {
        LanguageProfile profile = LanguageProfile.load("zz");

        assertThat(profile.usesWordNet()).isFalse();
        assertThat(profile.annotationRules().posModel()).isEmpty();
        assertThat(profile.spellingRules().canonicalize("colours")).isEqualTo("colours");
        assertThat(profile.glossGrammar().isStopWord("the")).isFalse();
        assertThat(profile.glossGrammar().generateLemmaCandidates("cats", WordClass.NOUN))
                .containsExactly("cats");
    }

    @ParameterizedTest
    @ValueSource(strings = {"da", "en", "fi", "hu", "nl", "no", "ru", "sv"})
    void languageOverridesOnlyTheKeysThatItDeclares(String code) {
        LanguageProfile.TermRules rules = LanguageProfile.load(code).termRules();

        assertThat(rules.hasPostnominalAdjectives()).isFalse();
        assertThat(rules.linkingPrepositions()).contains("of", "à");
    }

    @ParameterizedTest
    @CsvSource({"colour,color", "e-mail,email", "café,cafe", "centre,center", "organisation,organization", "taxes,tax"})
    void englishSpellingVariantsHaveEqualKeys(String first, String second) {
        SpellingRules rules = ENGLISH.spellingRules();
        assertThat(rules.canonicalize(first)).isEqualTo(rules.canonicalize(second));
    }

    @ParameterizedTest
    @CsvSource({"four,for", "filling,filing", "мой,мои"})
    void differentWordsHaveDifferentKeys(String first, String second) {
        SpellingRules rules = ENGLISH.spellingRules();
        assertThat(rules.canonicalize(first)).isNotEqualTo(rules.canonicalize(second));
    }

    @ParameterizedTest
    @CsvSource({
        "fr,cour,cours,false",
        "fr,tâche,tache,false",
        "fr,sûr,sur,false",
        "fr,côte,côté,false",
        "fr,pêcheur,pécheur,false",
        "fr,maître,maitre,true",
        "fr,cœur,coeur,true",
        "fr,événement,évènement,true",
        "fr,état,etat,true",
        "fr,clé,clef,true",
        "fr,aiguë,aigüe,true",
        "de,zählen,zahlen,false",
        "de,maße,masse,false",
        "de,straße,strasse,true",
        "de,münchen,muenchen,true",
        "de,photographie,fotografie,true",
        "es,año,ano,false"
    })
    void spellingRulesDependOnTheLanguage(String code, String first, String second, boolean areVariants) {
        SpellingRules rules = LanguageProfile.load(code).spellingRules();

        assertThat(rules.canonicalize(first).equals(rules.canonicalize(second))).isEqualTo(areVariants);
    }

    @Test
    void antonymAffixesMatchInEitherOrder() {
        GlossGrammar grammar = ENGLISH.glossGrammar();

        assertThat(grammar.areOpposedByAffix("able", "unable")).isTrue();
        assertThat(grammar.areOpposedByAffix("careless", "careful")).isTrue();
        assertThat(grammar.areOpposedByAffix("able", "table")).isFalse();
    }

    @Test
    void initialsDependOnTheLanguage() {
        assertThat(ENGLISH.annotationRules().isAbbreviation("I")).isFalse();
        assertThat(LanguageProfile.load("fr").annotationRules().isAbbreviation("I"))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"our or", "(our => or"})
    void malformedSpellingRuleIsReportedWithItsFile(String rule) {
        assertThatThrownBy(() -> SpellingRules.parse(rule))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("spelling-rules.txt", rule);
    }
}
