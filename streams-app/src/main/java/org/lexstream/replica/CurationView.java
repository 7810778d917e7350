package org.lexstream.replica;

import it.unimi.dsi.fastutil.longs.LongLinkedOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lexstream.avro.Decision;
import org.lexstream.codec.DecisionMapper;
import org.lexstream.curation.CurationRules;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.NeighborIndex;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Watermark;
import org.lexstream.text.Word;

/** The maintainers' decisions, as an immutable snapshot that is replaced at each {@code LIVE_REFERENCES} watermark. */
public final class CurationView implements MaterializedView {
    private record Snapshot(Map<String, Decision> decisions, CurationRules rules) {
        static Snapshot of(Map<String, Decision> decisions) {
            return new Snapshot(Map.copyOf(decisions), DecisionMapper.toRules(decisions.values()));
        }
    }

    private final NeighborIndex index;
    private final Map<String, Decision> decisions = new HashMap<>();
    private volatile Snapshot snapshot = Snapshot.of(Map.of());
    private boolean dirty;

    CurationView(NeighborIndex index) {
        this.index = index;
    }

    @Override
    public List<Listener<?, ?>> getListeners() {
        return List.of(new Listener<>(Tables.DECISIONS, (key, decision) -> {
            decisions.compute(key, (_, _) -> decision);
            dirty = true;
        }));
    }

    @Override
    public void onWatermark(Watermark watermark, long value) {
        if (dirty && watermark.equals(Watermark.LIVE_REFERENCES)) {
            dirty = false;
            snapshot = Snapshot.of(decisions);
        }
    }

    public CurationRules getRules() {
        return snapshot.rules;
    }

    /**
     * The entries that a change of decisions affects: first those that the decisions name, then those whose lists hold
     * a word that was blocked, corrected or restored.
     *
     * @param previousDecisions as in {@link ControlMessage.ReferencesChanged}
     */
    public LongSet findAffectedWordIds(Map<String, byte[]> previousDecisions) {
        LongSet wordIds = new LongLinkedOpenHashSet();
        if (previousDecisions.isEmpty()) {
            return wordIds;
        }
        Snapshot current = snapshot;
        Map<String, Decision> reverted = new HashMap<>(current.decisions);
        previousDecisions.forEach((key, value) ->
                reverted.compute(key, (_, _) -> value.length == 0 ? null : Tables.DECISIONS.decodeValue(value)));
        CurationRules previousRules = Snapshot.of(reverted).rules;

        List<Word> indexedWords;
        try (IndexReader reader = index.openReader()) {
            indexedWords = reader.getWords().stream().map(IndexedWord::getWord).toList();
        }
        Set<Word> changedWords = current.rules.findChangedWords(previousRules, indexedWords);
        changedWords.forEach(word -> wordIds.add(word.computeId()));
        LongList reverseNeighbors = wordIds.isEmpty() ? LongList.of() : findReverseNeighbors(wordIds);
        current.rules.findChangedEntries(previousRules, changedWords).forEach(word -> wordIds.add(word.computeId()));
        wordIds.addAll(reverseNeighbors);
        return wordIds;
    }

    private LongList findReverseNeighbors(LongSet wordIds) {
        try (IndexReader reader = index.openReader()) {
            return reader.findReverseNeighbors(wordIds);
        }
    }
}
