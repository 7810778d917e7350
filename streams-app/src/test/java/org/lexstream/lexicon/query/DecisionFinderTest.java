package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.protocol.Tables;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class DecisionFinderTest {
    private final InMemoryReplica replica = new InMemoryReplica();
    private final DecisionFinder finder = new DecisionFinder(new LexiconView(replica));

    private List<Action> findActions(String... words) {
        return finder.findDecisions(List.of(words), null).stream()
                .map(Decision::getAction)
                .toList();
    }

    @Test
    void wordsMatchInEitherOrderAndFallBackToTheirLemmas() {
        replica.putEntry(new Word("tax", WordClass.NOUN), 50, Map.of("taxes", 20L));
        replica.putDecision(Action.APPROVE, "tax", "levy");
        replica.putDecision(Action.REJECT, "tax", "taxi");

        assertThat(findActions()).containsExactlyInAnyOrder(Action.APPROVE, Action.REJECT);
        assertThat(findActions("Levy", "tax")).containsExactly(Action.APPROVE);
        assertThat(findActions("taxes", "taxi")).containsExactly(Action.REJECT);
        assertThat(findActions("levy", "taxi")).isEmpty();
    }

    @Test
    void literalMatchTakesPrecedenceOverLemmas() {
        replica.putEntry(new Word("tax", WordClass.NOUN), 50, Map.of("taxes", 20L));
        replica.putDecision(Action.APPROVE, "tax", "levy");
        replica.putDecision(Action.BLOCK, "taxes", null);

        assertThat(findActions("taxes")).containsExactly(Action.BLOCK);
    }

    @Test
    void patternIsFoundByWordThatItBlocks() {
        replica.putDecision(Action.BLOCK_PATTERN, "getty.*", null);

        assertThat(finder.findDecisionsAndPatterns(List.of("Getty Images"), null))
                .extracting(Decision::getSubject)
                .containsExactly("getty.*");
        assertThat(finder.findDecisionsAndPatterns(List.of("spaghetti"), null)).isEmpty();
    }

    @Test
    void definitionsExcludeIngestedDictionariesAndLongerLemmas() {
        Definition definition =
                new Definition("tax", Pos.NOUN, "a charge", List.of(), List.of(), List.of(), List.of(), 1);
        for (String id : List.of("curated:tax|NOUN|1", "curated:taxi|NOUN|1", "glossary:tax|NOUN|1")) {
            replica.put(Tables.DEFINITIONS, id, definition);
        }

        assertThat(finder.findDefinitions("Tax")).containsOnlyKeys("curated:tax|NOUN|1");
        assertThat(finder.findDefinitions("")).containsOnlyKeys("curated:tax|NOUN|1", "curated:taxi|NOUN|1");
    }
}
