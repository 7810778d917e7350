package org.lexstream.lemmas;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;

class LemmaRepairerTest {
    private static final LemmaRepairer REPAIRER = LemmaRepairer.of(LanguageProfile.load("en"));

    @ParameterizedTest
    @CsvSource(quoteCharacter = '"', textBlock = """
            taxes,        taxis,       NOUN, tax|NOUN
            species,      specie,      NOUN, species|NOUN
            singing,      singe,       VERB, sing|VERB
            mumps,        mump,        NOUN, mumps|NOUN
            POTUS,        potu,        NOUN, potus|NOUN
            forgot,       forgot,      VERB, forget|VERB
            remedied,     remedie,     VERB, remedy|VERB
            reposted,     reposte,     VERB, repost|VERB
            outspending,  outspende,   VERB, outspend|VERB
            retook,       retook,      VERB, retake|VERB
            cratered,     cratere,     VERB, crater|VERB
            crowdfunded,  crowdfunde,  VERB, crowdfund|VERB
            fracking,     fracke,      VERB, frack|VERB
            talented,     talente,     VERB, talented|ADJ
            unaddressed,  unaddresse,  VERB, unaddressed|ADJ
            U.S.-based,   u.s.-base,   VERB, u.s.-based|ADJ
            qualifies,    qualifie,    NOUN, qualify|VERB
            bloodiest,    bloodiest,   ADJ,  bloody|ADJ
            n’t,          n't,         ADV,
            's,           's,          VERB,
            """)
    void incorrectLemmaIsRepaired(String form, String lemma, Upos upos, String expectedWord) {
        TokenType repaired = REPAIRER.repairToken(TokenType.of(form, lemma, upos, null));
        assertThat(
                        repaired.upos().isContent()
                                ? new Word(repaired.lemma(), repaired.upos().toWordClass()).toString()
                                : null)
                .isEqualTo(expectedWord);
    }

    @ParameterizedTest
    @CsvSource({
        "taxis, taxi, NOUN", "leaves, leaf, NOUN", "years, year, NOUN", "selfies, selfie, NOUN", "found, found, VERB",
        "found, find, VERB", "sited, site, VERB", "planes, plane, VERB", "vaping, vape, VERB", "birther, birther, ADJ",
        "Sanders, Sanders, PROPN", "snorbled, snorble, VERB"
    })
    void correctLemmaIsKept(String form, String lemma, Upos upos) {
        TokenType type = TokenType.of(form, lemma, upos, null);
        assertThat(REPAIRER.repairToken(type)).isEqualTo(type);
    }

    @Test
    void englishRulesDoNotApplyToOtherLanguages() {
        TokenType type = TokenType.of("taxes", "taxe", Upos.NOUN, null);
        assertThat(LemmaRepairer.of(LanguageProfile.load("fr")).repairToken(type))
                .isEqualTo(type);
    }
}
