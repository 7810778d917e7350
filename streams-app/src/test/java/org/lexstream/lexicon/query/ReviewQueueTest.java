package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.lexstream.aliases.AliasKind;
import org.lexstream.aliases.AliasLink;
import org.lexstream.avro.Action;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Relation;
import org.lexstream.protocol.LinkSource;
import org.lexstream.protocol.Tables;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class ReviewQueueTest {
    private final InMemoryReplica replica = new InMemoryReplica();
    private final LexiconView view = new LexiconView(replica);
    private final ReviewQueue queue =
            new ReviewQueue(view, new PairExplainer(view, InMemoryReplica::createKernelSpace));

    @BeforeEach
    void storeEntries() {
        replica.putEntry(new Word("boat", WordClass.NOUN), 100, Map.of(), "ship");
        replica.putEntry(new Word("ship", WordClass.NOUN), 100, Map.of(), "boat");
        replica.putEntry(new Word("vessel", WordClass.NOUN), 100, Map.of(), "ship");
        replica.putEntry(new Word("dinghy", WordClass.NOUN), 11, Map.of(), "boat");
        replica.putEntry(new Word("paris", WordClass.PROPN), 900, Map.of(), "rome");
        replica.putEntry(new Word("rome", WordClass.PROPN), 900, Map.of(), "paris");
    }

    private List<String> getPairs(WordClass pos, int offset, int limit) {
        return queue.getItems(pos, offset, limit).stream()
                .map(item -> item.word() + "/" + item.other())
                .toList();
    }

    @Test
    void mutualPairsComeFirstAndOnlyOnceAndRareWordsComeLast() {
        assertThat(getPairs(null, 0, 10)).containsExactly("boat/ship", "vessel/ship", "dinghy/boat");
        assertThat(getPairs(null, 1, 1)).containsExactly("vessel/ship");
    }

    @Test
    void properNounsAreReturnedOnlyOnRequest() {
        assertThat(getPairs(WordClass.PROPN, 0, 10)).containsExactly("paris/rome");
    }

    @Test
    void equatedPairsAndTransliterationsComeFirst() {
        replica.putEntry(new Word("kiev", WordClass.PROPN), 20, Map.of(), "kyiv");
        replica.putEntry(new Word("kyiv", WordClass.PROPN), 20, Map.of(), "kiev");
        replica.putEntry(new Word("boat", WordClass.NOUN), 100, Map.of(), "ship", "dinghy");
        replica.put(
                Tables.ALIAS_LINKS,
                new LinkSource.Subject("dinghy"),
                List.of(new AliasLink("dinghy", "boat", AliasKind.NAME, AliasLink.Safety.NEEDS_REVIEW, 3, "")));
        assertThat(getPairs(WordClass.PROPN, 0, 10)).containsExactly("kiev/kyiv", "paris/rome");
        assertThat(getPairs(null, 0, 3)).containsExactly("dinghy/boat", "kiev/kyiv", "boat/ship");
    }

    @Test
    void dictionarySynonymsWithRuleAreLeftOut() {
        for (List<String> pair : List.of(List.of("car", "auto"), List.of("auto", "car"))) {
            Word word = new Word(pair.getFirst(), WordClass.NOUN);
            Entry entry = replica.putEntry(word, 100, Map.of(word.lemma(), 100L), pair.getLast());
            entry.getNeighbors().getFirst().setRelation(Relation.SYNONYM);
            entry.getNeighbors().getFirst().setSearchSafe(true);
            replica.put(Tables.ENTRIES, word, entry);
        }
        assertThat(getPairs(null, 0, 10)).containsExactly("boat/ship", "vessel/ship", "dinghy/boat");
    }

    @Test
    void decisionsAndLabelsApplyToTheCachedOrder() {
        assertThat(getPairs(null, 0, 10)).hasSize(3);

        replica.putDecision(Action.REJECT, "ship", "boat");
        Word vessel = new Word("vessel", WordClass.NOUN);
        Entry labeled = view.findEntry(vessel).orElseThrow();
        labeled.getNeighbors().getFirst().setRelation(Relation.ANTONYM);
        replica.put(Tables.ENTRIES, vessel, labeled);

        assertThat(getPairs(null, 0, 10)).containsExactly("dinghy/boat");
    }
}
