package org.lexstream.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Form;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Review;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.EntryMapper;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.protocol.FormKey;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.DocumentJournal;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.text.Word;

/** A replica that a test fills directly, for queries that need no topology. */
public final class InMemoryReplica implements ReplicaReader {

    private final NavigableMap<byte[], byte[]> rows = new TreeMap<>(Arrays::compareUnsigned);

    public <K, V> void put(TableDefinition<K, V> table, K key, V value) {
        DocumentJournal.addEntries(List.of(ReplicaStore.Write.of(table, key, value)), this)
                .forEach(write -> rows.put(write.key(), write.value()));
    }

    /** Stores an entry with confidence 0.5, version 7 and unlabeled neighbors whose scores are 1 / rank. */
    public Entry putEntry(Word word, long frequency, Map<String, Long> formCounts, String... neighborLemmas) {
        List<Form> forms = new ArrayList<>();
        formCounts.forEach((form, count) -> {
            forms.add(new Form(form, count));
            put(Tables.FORMS, new FormKey(Word.normalize(form), word), true);
        });
        List<Neighbor> neighbors = new ArrayList<>();
        for (String lemma : neighborLemmas) {
            int rank = neighbors.size() + 1;
            neighbors.add(Neighbor.newBuilder()
                    .setLemma(lemma)
                    .setScore(1f / rank)
                    .setCosine(0.25f)
                    .setInitialRank(rank)
                    .setVotes(0)
                    .setSamples(0)
                    .setDemoted(false)
                    .setRelation(Relation.RELATED)
                    .setReview(Review.NONE)
                    .setSearchSafe(false)
                    .build());
        }
        Entry entry = new Entry(word.lemma(), EntryMapper.toPos(word.pos()), frequency, forms, 0.5f, neighbors, 7L);
        put(Tables.ENTRIES, word, entry);
        return entry;
    }

    public void putDecision(Action action, String subject, String target) {
        Decision decision = Decisions.validate(Decisions.of(action, subject, target, null));
        put(Tables.DECISIONS, Decisions.createKey(decision), decision);
    }

    @Override
    public byte[] get(byte[] key) {
        return rows.get(key);
    }

    @Override
    public void scan(byte[] prefix, byte[] from, BiPredicate<byte[], byte[]> visitor) {
        for (Map.Entry<byte[], byte[]> row : rows.tailMap(from, true).entrySet()) {
            byte[] key = row.getKey();
            boolean hasPrefix =
                    key.length >= prefix.length && Arrays.equals(key, 0, prefix.length, prefix, 0, prefix.length);
            if (!hasPrefix || !visitor.test(key, row.getValue())) {
                return;
            }
        }
    }

    /** Returns a concept space without definitions. */
    public static ConceptSpace createKernelSpace() {
        return ConceptSpace.ofKernel(ConceptInventory.loadBuiltIn("en"), true);
    }
}
