package org.lexstream.distributional.contexts;

import static org.assertj.core.api.Assertions.assertThat;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.distributional.counting.CountingConfig;
import org.lexstream.ranking.InMemoryLexicon;
import org.lexstream.ranking.Preset;

class OccurrenceFinderTest {
    /** Returns the multiword lemmas of {@code sentence}. */
    private static List<String> findTerms(String sentence) {
        CountingConfig config =
                InMemoryLexicon.createConfig(Preset.DEFAULT, "en", 1).counting();
        TokenBuffer tokens = new TokenBuffer(new Vocabulary(), config.language(), config.lemmaRepairer());
        tokens.addSentences(TestSentences.parseBlock(List.of(sentence)), IntList.of(0));
        OccurrenceFinder finder = new OccurrenceFinder(tokens, config.contexts(), config.language());
        List<String> lemmas = new ArrayList<>();
        finder.findOccurrences(0, (_, span) -> lemmas.add(finder.buildWord(span).lemma()));
        return lemmas.stream().filter(lemma -> lemma.contains(" ")).toList();
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            Maryland Gov. Larry Hogan,                     larry hogan
            Attorney General Jeff Sessions,                jeff sessions
            Attorney General,                              attorney general
            General Motors,                                general motors
            President Obama,                               ''
            chief of Staff Ron Klain,                      ron klain
            Secretary of State Colin Powell,               secretary of state;colin powell
            Rep. Ileana Ros - Lehtinen,                    ileana ros-lehtinen
            Department of the Interior,                    department of the interior
            Food and Drug Administration,                  food and drug administration;drug administration
            Obama and Biden,                               ''
            Sen. Tom Cotton of Arkansas,                   tom cotton
            Procter & Gamble,                              procter & gamble
            """)
    void namesExcludeTitlesAndIncludeFunctionWords(String text, String expectedNames) {
        String sentence = Stream.of(text.split(" "))
                .map(form ->
                        form + (Character.isUpperCase(form.charAt(0)) ? "/PROPN" : form.equals("the") ? "/DET" : "/X"))
                .collect(Collectors.joining(" "));
        assertThat(String.join(";", findTerms(sentence))).isEqualTo(expectedNames);
    }

    @Test
    void particleDependencyGivesPhrasalVerb() {
        assertThat(findTerms("struck=strike/VERB/0/root it/PRON/1/obj down/ADP/1/prt"))
                .containsExactly("strike down");
        assertThat(findTerms("ran=run/VERB/0/root down/ADP/3/case hill/NOUN/1/obl"))
                .isEmpty();
    }

    @Test
    void phrasalVerbWithoutTreeMustBeListed() {
        assertThat(findTerms("gave=give/VERB up/ADP")).containsExactly("give up");
        assertThat(findTerms("said=say/VERB up/ADP")).isEmpty();
    }

    @Test
    void termKeepsLatinPlural() {
        assertThat(findTerms("social/ADJ media=medium/NOUN")).containsExactly("social media");
    }
}
