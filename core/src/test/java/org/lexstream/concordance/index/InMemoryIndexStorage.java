package org.lexstream.concordance.index;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.distributional.contexts.TestSentences;
import org.lexstream.io.ByteSource;
import org.lexstream.language.LanguageProfile;
import org.lexstream.lemmas.LemmaRepairer;
import org.lexstream.text.StoredDocument;

/** Documents, their journal and a stored index, all on the heap. */
public final class InMemoryIndexStorage implements IndexStorage {
    private final Map<String, StoredDocument> documents = new ConcurrentHashMap<>();
    private final NavigableMap<Long, String> journal = new ConcurrentSkipListMap<>();
    private final Map<BlockKey, byte[]> blocks = new ConcurrentHashMap<>();
    private volatile byte[] manifest = new byte[0];
    private LanguageProfile language = LanguageProfile.load("en");
    private long lastSequence;
    private boolean isWritable = true;

    /** Stores a record of {@code sentences}, in the notation of {@link TestSentences}. The date and source may be null. */
    public void putRecord(String key, String date, String source, List<String> sentences) {
        documents.put(
                key,
                new StoredDocument(
                        new StoredDocument.RecordVersion(0, 0),
                        false,
                        new StoredDocument.Provenance(source, null, date == null ? null : LocalDate.parse(date)),
                        TestSentences.parseBlock(sentences),
                        new ByteSource(new byte[sentences.size()])));
        journal.put(++lastSequence, key);
    }

    /** Writes a record again, unchanged, which moves it to a new segment. */
    public void touchRecord(String key) {
        journal.put(++lastSequence, key);
    }

    public void deleteRecord(String key) {
        documents.remove(key);
        journal.put(++lastSequence, key);
    }

    void setWritable(boolean writable) {
        isWritable = writable;
    }

    boolean hasBlockWith(String text) {
        return blocks.values().stream().anyMatch(block -> new String(block, UTF_8).contains(text));
    }

    long countSegments() {
        return blocks.keySet().stream().filter(key -> key.block() == 0).count();
    }

    @Override
    public List<Change> readChanges(long sequence, int maxCount) {
        return journal.tailMap(sequence, false).entrySet().stream()
                .limit(maxCount)
                .map(entry -> new Change(entry.getKey(), entry.getValue()))
                .toList();
    }

    @Override
    public StoredDocument findRecord(String recordKey) {
        return documents.get(recordKey);
    }

    @Override
    public SentenceAnalyzer createAnalyzer() {
        return new SentenceAnalyzer(language, LemmaRepairer.NONE);
    }

    public void setLanguage(String code) {
        language = LanguageProfile.load(code);
    }

    @Override
    public byte[] readManifest() {
        return manifest;
    }

    @Override
    public byte[] readBlock(BlockKey key) {
        return blocks.get(key);
    }

    @Override
    public boolean isWritable() {
        return isWritable;
    }

    @Override
    public void commit(byte[] newManifest, Map<BlockKey, byte[]> writes, List<Change> appliedChanges) {
        assertThat(isWritable).isTrue();
        manifest = newManifest;
        writes.forEach((key, block) -> blocks.compute(key, (_, _) -> block));
        appliedChanges.forEach(change -> journal.remove(change.sequence()));
    }
}
