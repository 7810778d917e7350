package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class SuggestionFinderTest {
    private final InMemoryReplica replica = new InMemoryReplica();
    private final SuggestionFinder finder = new SuggestionFinder(new LexiconView(replica));

    @Test
    void exactMatchPrecedesMoreFrequentCompletions() {
        replica.putEntry(new Word("car", WordClass.NOUN), 20, Map.of("cars", 5L), "bus");
        replica.putEntry(new Word("card", WordClass.NOUN), 300, Map.of());
        replica.putEntry(new Word("carry", WordClass.VERB), 5_000_000_000L, Map.of());
        replica.putEntry(new Word("cat", WordClass.NOUN), 900, Map.of());

        assertThat(finder.findByPrefix("Car", null, 10))
                .containsExactly(
                        new Suggestion("car", WordClass.NOUN, 20, "car"),
                        new Suggestion("carry", WordClass.VERB, 5_000_000_000L, "carry"),
                        new Suggestion("card", WordClass.NOUN, 300, "card"));
        assertThat(finder.findByPrefix("cars", null, 10))
                .extracting(Suggestion::lemma)
                .containsExactly("car");
        assertThat(finder.findByPrefix("", WordClass.NOUN, 2))
                .extracting(Suggestion::lemma)
                .containsExactly("cat", "card");
    }
}
