package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.avro.Action;
import org.lexstream.avro.Neighbor;
import org.lexstream.protocol.FormKey;
import org.lexstream.protocol.Tables;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class WordLookupTest {
    private final InMemoryReplica replica = new InMemoryReplica();
    private final WordLookup lookup = new WordLookup(new LexiconView(replica));

    private List<String> findKeys(String text, WordClass pos) {
        return lookup.findEntries(text, pos).entries().stream()
                .map(entry -> entry.getLemma() + "|" + entry.getPos())
                .toList();
    }

    @Test
    void entriesAreOrderedByFrequencyOfTheFormAndThenByTotalFrequency() {
        replica.putEntry(new Word("leaf", WordClass.NOUN), 50, Map.of("leaves", 30L, "leaf", 20L));
        replica.putEntry(new Word("leave", WordClass.VERB), 900, Map.of("leaves", 10L, "left", 890L));
        replica.putEntry(new Word("leave", WordClass.NOUN), 40, Map.of("Leaves", 10L, "leave", 30L));

        assertThat(findKeys(" LEAVES ", null)).containsExactly("leaf|NOUN", "leave|VERB", "leave|NOUN");
        assertThat(findKeys("leaves", WordClass.VERB)).containsExactly("leave|VERB");
    }

    @Test
    void exactLemmaPrecedesMoreFrequentReadings() {
        replica.putEntry(new Word("wind", WordClass.VERB), 900, Map.of("wound", 500L), "twist");
        replica.putEntry(new Word("wound", WordClass.VERB), 300, Map.of("wound", 20L), "injure");
        replica.putEntry(new Word("injure", WordClass.VERB), 300, Map.of(), "wound");
        assertThat(findKeys("wound", null)).containsExactly("wound|VERB", "wind|VERB");
        assertThat(new PairExplainer(new LexiconView(replica), InMemoryReplica::createKernelSpace)
                        .explain("injure", "wound", null)
                        .other())
                .isEqualTo("wound");
    }

    @Test
    void rareNameDoesNotPrecedeCommonPlural() {
        replica.putEntry(new Word("worker", WordClass.NOUN), 900, Map.of("workers", 700L, "Workers", 10L));
        replica.putEntry(new Word("workers", WordClass.PROPN), 30, Map.of("Workers", 30L));
        assertThat(findKeys("workers", null)).containsExactly("worker|NOUN", "workers|PROPN");
        assertThat(findKeys("Workers", null)).containsExactly("workers|PROPN", "worker|NOUN");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        tariffs.;              tariff|NOUN
        (“tariff”),;           tariff|NOUN
        Orban;                 orbán|PROPN
        Orban’s;               orbán|PROPN
        the White House;       white house|PROPN
        President Orbán;       orbán|PROPN
        Climate-Change;        climate change|NOUN
        climate_change;        climate change|NOUN
        "U.S.",;               u.s.|PROPN
        US;                    u.s.|PROPN
        """)
    void typedVariantResolvesToTheEntry(String text, String expectedKey) {
        replica.putEntry(new Word("tariff", WordClass.NOUN), 50, Map.of("tariffs", 30L));
        replica.putEntry(new Word("climate change", WordClass.NOUN), 50, Map.of());
        Stream.of("orbán", "white house", "u.s.")
                .forEach(lemma -> replica.putEntry(new Word(lemma, WordClass.PROPN), 50, Map.of()));
        assertThat(findKeys(text, null)).containsExactly(expectedKey);
    }

    @Test
    void misspellingGivesSuggestions() {
        replica.putEntry(new Word("tariff", WordClass.NOUN), 50, Map.of("tariffs", 30L));
        replica.putEntry(new Word("tarmac", WordClass.NOUN), 500, Map.of());
        replica.putEntry(new Word("résumé", WordClass.NOUN), 50, Map.of());
        assertThat(lookup.findEntries("tarrifs", null).suggestions())
                .extracting(Suggestion::lemma)
                .containsExactly("tariff");
        assertThat(lookup.findEntries("tarrif", null).reason()).endsWith("Did you mean: tariff?");
        assertThat(lookup.findEntries("resume", null).reason()).endsWith("Did you mean: résumé?");
        assertThat(lookup.findEntries("tariff", WordClass.VERB).reason()).endsWith("Did you mean: tariff (NOUN)?");
        assertThat(lookup.findEntries("?!", null).suggestions()).isEmpty();
    }

    @Test
    void inflectedTermResolvesThroughTheLemmasOfItsTokens() {
        replica.putEntry(new Word("attorney", WordClass.NOUN), 50, Map.of("attorneys", 20L));
        replica.putEntry(new Word("attorney general", WordClass.NOUN), 20, Map.of());

        assertThat(findKeys("attorneys general", null)).containsExactly("attorney general|NOUN");
    }

    @Test
    void correctionRedirectsTheFormsOfTheIncorrectLemma() {
        replica.putEntry(new Word("tax", WordClass.NOUN), 50, Map.of());
        replica.put(Tables.FORMS, new FormKey("taxes", new Word("taxis", WordClass.NOUN)), true);
        assertThat(findKeys("taxes", null)).isEmpty();

        replica.putDecision(Action.CORRECT, "taxis", "tax");

        assertThat(findKeys("taxes", null)).containsExactly("tax|NOUN");
    }

    @Test
    void truncationDoesNotAffectLaterLookups() {
        replica.putEntry(new Word("ship", WordClass.NOUN), 50, Map.of(), "boat", "vessel", "plane");

        assertThat(lookup.findEntries("ship", null, 2).entries().getFirst().getNeighbors())
                .extracting(Neighbor::getLemma)
                .containsExactly("boat", "vessel");
        assertThat(lookup.findEntries("ship", null, 10).entries().getFirst().getNeighbors())
                .hasSize(3);
    }

    @Test
    void reasonIsPresentOnlyWithoutEntries() {
        replica.putEntry(new Word("ship", WordClass.NOUN), 50, Map.of());

        assertThat(lookup.findEntries("ship", null).reason()).isNull();
        assertThat(lookup.findEntries("boat", null).reason()).startsWith("'boat' has not been seen");
    }
}
