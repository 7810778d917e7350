package org.lexstream.lexicon.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.codec.DecisionMapper;
import org.lexstream.codec.Decisions;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.curation.CurationRules;
import org.lexstream.distributional.counting.FrequencyLog;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.language.LanguageProfile;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.FormKey;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.serde.Keys;
import org.lexstream.synonyms.SynonymRuleOptions;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Access by key to the published state of a lexicon. The query classes read the replica through it. Thread-safe. */
public final class LexiconView {
    private final ReplicaReader replica;
    private final SpellingIndex spellingIndex;
    private volatile @Nullable LanguageProfile language;

    public LexiconView(ReplicaReader replica) {
        this.replica = replica;
        this.spellingIndex = new SpellingIndex(replica);
    }

    SpellingIndex getSpellingIndex() {
        return spellingIndex;
    }

    /** Returns the profile of the lexicon's language, which is loaded once. */
    LanguageProfile getLanguage() {
        String code = getSettings().get(Settings.LANGUAGE);
        LanguageProfile profile = language;
        if (profile == null || !profile.code().equals(code)) {
            profile = LanguageProfile.load(code);
            language = profile;
        }
        return profile;
    }

    public ReplicaReader getReplica() {
        return replica;
    }

    /** Returns the settings of the manifest. Process-scoped settings have their default values. */
    public Settings getSettings() {
        Manifest manifest = replica.findManifest();
        return new Settings(manifest == null ? Map.of() : manifest.settings());
    }

    /** Returns the default options of the search rules, with the stop words of the lexicon's language. */
    public SynonymRuleOptions getDefaultRuleOptions() {
        return SynonymRuleOptions.forLanguage(getSettings().get(Settings.LANGUAGE));
    }

    public int getPartitionCount() {
        return getSettings().get(Settings.PARTITIONS);
    }

    /** Returns the phase that the refresh of {@code status} is in; empty if it is idle or still counting. */
    public Optional<RefreshPhase> findRunningPhase(RefreshStatus status) {
        if (status.state() != RefreshStatus.State.RANKING) {
            return Optional.empty();
        }
        // The replica can hold all rows of the last phase before the coordinator has recorded its end.
        return Optional.of(replica.findIncompletePhase(status.round(), getPartitionCount())
                .orElse(List.of(RefreshPhase.values()).getLast()));
    }

    /** Returns a new copy of the entry of {@code word}, which the caller may modify. */
    public Optional<Entry> findEntry(Word word) {
        return replica.getTable(Tables.ENTRIES).find(word);
    }

    /** Returns the frequency and the forms of the entry of {@code word}, without decoding its list. */
    Optional<EntryHeader> findEntryHeader(Word word) {
        return replica.getTable(Tables.ENTRIES.withRawValues()).find(word).map(EntryHeader::decode);
    }

    /** Returns {@code lemma} in the commonest casing of its entry in the class {@code pos}, or as it is if it has none. */
    public String findDisplayForm(String lemma, WordClass pos) {
        Word word = new Word(lemma, pos);
        return findEntryHeader(word)
                .map(header -> header.toSuggestion(word).display())
                .orElse(lemma);
    }

    /** Returns the lemmas in the list of {@code word}, by rank; empty if it has no entry. */
    public List<String> findNeighborLemmas(Word word) {
        return findEntry(word).stream()
                .flatMap(entry -> entry.getNeighbors().stream())
                .map(Neighbor::getLemma)
                .toList();
    }

    /** Visits all entries, ordered by the name of the word class and then by the code points of the lemma. */
    public void forEachEntry(Consumer<Entry> visitor) {
        replica.getTable(Tables.ENTRIES).forEach((_, entry) -> visitor.accept(entry));
    }

    /** Returns the words for which the normalized {@code form} is an attested inflection. */
    List<Word> findWordsByForm(String form) {
        return FormKey.findWords(replica.getTable(Tables.FORMS), form);
    }

    /** Returns the number of occurrences of {@code word} counted so far, whether or not it has an entry. */
    public long getFrequency(Word word) {
        return FrequencyLog.readCount(replica.getTable(Tables.WORD_FREQUENCIES), getPartitionCount(), word.computeId());
    }

    /** Returns the last published profile of {@code word}. */
    public Optional<Profile> findProfile(Word word) {
        return replica.getTable(Tables.PROFILES).find(word.computeId());
    }

    /** Returns the words that have a profile, blocked ones included, in unspecified order. It scans all profiles. */
    public List<Word> listProfiledWords() {
        List<Word> words = new ArrayList<>();
        replica.getTable(Tables.PROFILES).forEach((_, profile) -> words.add(profile.word()));
        return words;
    }

    public Optional<Decision> findDecision(String key) {
        return replica.getTable(Tables.DECISIONS).find(key);
    }

    /** Returns the current decisions whose keys start with {@code keyPrefix}, oldest first. */
    public List<Decision> findDecisions(String keyPrefix) {
        List<Decision> decisions = new ArrayList<>();
        replica.getTable(Tables.DECISIONS).forEachStartingWith(keyPrefix, (_, decision) -> decisions.add(decision));
        decisions.sort(Decisions.OLDEST_FIRST);
        return decisions;
    }

    /** Builds the rules of the blocks and corrections. It does not read the more numerous decisions on pairs. */
    public CurationRules loadWordRules() {
        return DecisionMapper.toRules(findDecisions(Decisions.WORD_KEY_PREFIX));
    }

    /** Visits the record key and the value of each document part that is not withdrawn, in unspecified order. */
    public void forEachDocument(BiConsumer<String, StoredDocument> visitor) {
        replica.getTable(Tables.DOCUMENTS).forEach((key, document) -> {
            if (!document.withdrawn()) {
                visitor.accept(key.recordKey(), document);
            }
        });
    }

    /** Returns the parts, withdrawn ones included, whose document id or record key is {@code id}, by record key. */
    public Map<String, StoredDocument> findDocumentParts(String id) {
        Map<String, StoredDocument> parts = new TreeMap<>();
        replica.getTable(Tables.DOCUMENTS).forEach(DocumentKey.prefixOfDocument(Keys.document(id)), (key, part) -> {
            String recordKey = key.recordKey();
            if (recordKey.equals(id) || Keys.document(recordKey).equals(id)) {
                parts.put(recordKey, part);
            }
        });
        return parts;
    }
}
