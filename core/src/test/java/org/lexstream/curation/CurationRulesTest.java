package org.lexstream.curation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lexstream.curation.DecisionAction.APPROVE;
import static org.lexstream.curation.DecisionAction.BLOCK;
import static org.lexstream.curation.DecisionAction.BLOCK_PATTERN;
import static org.lexstream.curation.DecisionAction.CORRECT;
import static org.lexstream.curation.DecisionAction.PIN;
import static org.lexstream.curation.DecisionAction.REJECT;
import static org.lexstream.curation.DecisionAction.RELABEL;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class CurationRulesTest {
    private long epochSecond;

    private CurationDecision createDecision(DecisionAction action, String subject, String target) {
        LexicalRelation relation = action == RELABEL ? LexicalRelation.ANTONYM : null;
        epochSecond++;
        return new CurationDecision(
                        action, subject, null, target, relation, false, "", Instant.ofEpochSecond(epochSecond), null)
                .validate();
    }

    private static Word createNoun(String lemma) {
        return new Word(lemma, WordClass.NOUN);
    }

    @Test
    void rulesAreIndependentOfArrivalOrder() {
        Random random = new Random(7);
        List<Word> words = "abcdef"
                .chars()
                .mapToObj(letter -> createNoun(Character.toString(letter)))
                .toList();
        for (int trial = 0; trial < 200; trial++) {
            List<CurationDecision> decisions = new ArrayList<>();
            for (int i = 0; i < 10; i++) {
                DecisionAction action = DecisionAction.values()[random.nextInt(DecisionAction.values().length)];
                int subjectIndex = random.nextInt(6);
                String target =
                        words.get((subjectIndex + 1 + random.nextInt(5)) % 6).lemma();
                decisions.add(createDecision(
                        action, words.get(subjectIndex).lemma(), action.requiresTarget() ? target : null));
            }
            CurationRules original = new CurationRules(decisions);
            Collections.shuffle(decisions, random);
            CurationRules shuffled = new CurationRules(decisions);
            assertThat(shuffled.findChangedWords(original, words)).isEmpty();
            assertThat(shuffled.findChangedEntries(original, Set.of())).isEmpty();
        }
    }

    @Test
    void laterOfTwoConflictingDecisionsWins() {
        CurationRules rules =
                new CurationRules(List.of(createDecision(REJECT, "b", "a"), createDecision(PIN, "a", "b")));
        assertThat(rules.getOverrides(createNoun("a")))
                .containsEntry("b", new PairOverride(false, false, true, null, false));
        assertThat(rules.getOverrides(createNoun("b")))
                .containsEntry("a", new PairOverride(false, true, false, null, false));
    }

    @Test
    void keysHaveTheStoredFormat() {
        assertThat(createDecision(REJECT, "B", "a").createKey()).isEqualTo("verdict|*|a|b");
        assertThat(createDecision(APPROVE, "a", "b").createKey()).isEqualTo("verdict|*|a|b");
        assertThat(createDecision(PIN, "b", "a").createKey()).isEqualTo("pin|*|b|a");
        assertThat(createDecision(CORRECT, "b", "a").createKey()).isEqualTo("word-correct|*|b");
        assertThat(createDecision(BLOCK_PATTERN, "x|y%", null).createKey()).isEqualTo("word-block-pattern|*|x%7Cy%25");
    }

    @Test
    void correctionsFollowChainsAndIgnoreCycles() {
        CurationRules rules = new CurationRules(List.of(
                createDecision(CORRECT, "taxe", "taxis"),
                createDecision(CORRECT, "taxis", "tax"),
                createDecision(CORRECT, "x", "y"),
                createDecision(CORRECT, "y", "x"),
                createDecision(BLOCK, "tax", null)));
        assertThat(rules.getIncorrectLemmas(createNoun("tax")))
                .containsExactly(createNoun("taxe"), createNoun("taxis"));
        assertThat(rules.getCorrectedWord(createNoun("x"))).isEqualTo(createNoun("x"));
        assertThat(rules.isBlocked(createNoun("taxe"))).isTrue();
    }

    @Test
    void patternMatchesWholeLemmasInLinearTime() {
        CurationRules rules = new CurationRules(
                List.of(createDecision(BLOCK_PATTERN, "Getty.*", null), createDecision(BLOCK_PATTERN, "(a+)+b", null)));
        assertThat(rules.isBlocked(createNoun("getty image"))).isTrue();
        assertThat(rules.isBlocked(createNoun("spaghetty"))).isFalse();
        assertThat(rules.isBlocked(createNoun("a".repeat(3_000)))).isFalse();
    }

    @Test
    void oversizedOverbroadAndMalformedPatternsAreRejected() {
        for (String regex : List.of("((a{999}){999}){999}", ".*", ".+", "(a", "(?=a)b", "a".repeat(400))) {
            assertThatThrownBy(() -> createDecision(BLOCK_PATTERN, regex, null))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("pattern");
        }
    }
}
