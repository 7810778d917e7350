package org.lexstream.protocol;

import static org.lexstream.io.BinaryCodec.BYTES;
import static org.lexstream.io.BinaryCodec.FIXED_LONG;
import static org.lexstream.io.BinaryCodec.STRING;
import static org.lexstream.io.BinaryCodec.VARINT;
import static org.lexstream.protocol.Codecs.PARTITION;
import static org.lexstream.protocol.Codecs.SINGLETON;
import static org.lexstream.protocol.Codecs.WORD;
import static org.lexstream.protocol.Codecs.createAvroCodec;
import static org.lexstream.protocol.Codecs.createJsonCodec;
import static org.lexstream.protocol.TableDefinition.Replication.LOCAL;
import static org.lexstream.protocol.TableDefinition.Replication.REPLICATED;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.aliases.AliasLink;
import org.lexstream.aliases.Observation;
import org.lexstream.avro.AliasGroup;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Entry;
import org.lexstream.avro.FeedHealth;
import org.lexstream.avro.WordSenses;
import org.lexstream.avro.WordVector;
import org.lexstream.concordance.index.IndexStorage;
import org.lexstream.config.Manifest;
import org.lexstream.distributional.counting.CorpusSize;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.BinaryCodec;
import org.lexstream.io.LogChunkKey;
import org.lexstream.protocol.ControlMessage.RankingWork;
import org.lexstream.protocol.SentenceReferences.DuplicateKey;
import org.lexstream.protocol.SentenceReferences.SentenceId;
import org.lexstream.ranking.PublishedEntryState;
import org.lexstream.senses.SenseTagger;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Word;

/** Every table, grouped by the processor that writes it. All stores and the replica share this key space. */
public final class Tables {
    private static final Map<Character, TableDefinition.Replication> REGISTRY = new HashMap<>();

    // Clients

    /** The lexicon's format and settings. */
    public static final TableDefinition<SingletonKey, Manifest> MANIFEST =
            define('M', REPLICATED, SINGLETON, new MemoizingCodec<>(BinaryCodec.of(Manifest::encode, Manifest::read)));

    /** Chunks of the files of custom concept inventories, by version, name and offset. They precede their manifest. */
    public static final TableDefinition<String, byte[]> INVENTORY_FILES = define('|', REPLICATED, STRING, BYTES);

    // Every processor

    /** The value of each watermark in each task. */
    public static final TableDefinition<Watermark.Key, Long> WATERMARKS =
            define('K', REPLICATED, Watermark.Key.CODEC, VARINT);

    /** The last barrier round received from each sender, by topic and sender. */
    public static final TableDefinition<String, Long> BARRIER_ROUNDS = define('m', LOCAL, STRING, VARINT);

    public static final TableDefinition<SingletonKey, PhaseProgress> PHASE_PROGRESS =
            define('p', LOCAL, SINGLETON, createJsonCodec(PhaseProgress.class));

    /** Single numbers, by name. */
    public static final TableDefinition<String, Long> COUNTERS = define('c', LOCAL, STRING, VARINT);

    /** The keys of withdrawn records, by the day of their withdrawal. Annotation and document tasks each have one. */
    public static final TableDefinition<DatedKey, Boolean> WITHDRAWN_KEYS =
            define('!', LOCAL, DatedKey.CODEC, Codecs.SET_MEMBER);

    // AnnotationProcessor

    /** By record key. */
    public static final TableDefinition<String, ArticleState> ARTICLE_STATES =
            define('a', LOCAL, STRING, ArticleState.CODEC);

    /** The last poll of each feed, by address. */
    public static final TableDefinition<String, FeedHealth> FEED_HEALTH =
            define('H', REPLICATED, STRING, createAvroCodec(FeedHealth.class));

    /** The provenance of each article that is skipped for its language, by record key. It has no sentences. */
    public static final TableDefinition<String, StoredDocument> SKIPPED_ARTICLES =
            define('B', REPLICATED, STRING, BinaryCodec.of(StoredDocument::encode, StoredDocument::read));

    /** The number of those articles, by partition. */
    public static final TableDefinition<Integer, Long> SKIPPED_ARTICLE_COUNTS =
            define('A', REPLICATED, PARTITION, VARINT);

    /** The keys of those articles, by their date. */
    public static final TableDefinition<DatedKey, Boolean> SKIPPED_ARTICLE_DATES =
            define('#', LOCAL, DatedKey.CODEC, Codecs.SET_MEMBER);

    // DocumentDiffProcessor

    /** The last version of each record of the sentences topic. */
    public static final TableDefinition<DocumentKey, StoredDocument> DOCUMENTS =
            define('D', REPLICATED, DocumentKey.CODEC, new CompressingCodec<>(SKIPPED_ARTICLES.valueCodec()));

    /** By partition. */
    public static final TableDefinition<Integer, IngestionStats> INGESTION_STATS =
            define('I', REPLICATED, PARTITION, IngestionStats.CODEC);

    /** The number of non-withdrawn records whose key is {@code id#part}, by document id. */
    public static final TableDefinition<String, Long> PART_COUNTS = define('n', LOCAL, STRING, VARINT);

    /** The number of documents with each date, by day since 1970. */
    public static final TableDefinition<Long, Long> DOCUMENT_DATES = define('d', LOCAL, FIXED_LONG, VARINT);

    public static final TableDefinition<SingletonKey, ExpiryProgress> EXPIRY_PROGRESS =
            define('e', LOCAL, SINGLETON, createJsonCodec(ExpiryProgress.class));

    /** The number of {@code id#part} records, by date and document id. */
    public static final TableDefinition<DatedKey, Long> DATED_PART_COUNTS = define('$', LOCAL, DatedKey.CODEC, VARINT);

    /** By document id. */
    public static final TableDefinition<String, LastPart> LAST_PARTS = define('%', LOCAL, STRING, LastPart.CODEC);

    /** The set of record keys whose stored version has a backup on the sentences topic. */
    public static final TableDefinition<String, Boolean> BACKED_UP_KEYS = define('&', LOCAL, STRING, Codecs.SET_MEMBER);

    /** The retention tombstones to send at the next barrier, by record key. */
    public static final TableDefinition<String, ControlMessage.RetentionTombstone> PENDING_TOMBSTONES =
            define('(', LOCAL, STRING, createJsonCodec(ControlMessage.RetentionTombstone.class));

    /** The ids of the documents of which a record has expired since the last barrier. */
    public static final TableDefinition<DatedKey, Boolean> PARTLY_EXPIRED_IDS =
            define(')', LOCAL, DatedKey.CODEC, Codecs.SET_MEMBER);

    /** The number of documents that retention has ever removed, by partition. */
    public static final TableDefinition<Integer, Long> EXPIRED_COUNTS = define('*', REPLICATED, PARTITION, VARINT);

    /** The number of active records with each source code, by partition. */
    public static final TableDefinition<Integer, long[]> SOURCE_COUNTS =
            define('+', REPLICATED, PARTITION, Codecs.VARINT_ARRAY);

    // SentenceDeduplicationProcessor

    /** The sentences that have no template. */
    public static final TableDefinition<SentenceId, SentenceReferences> SENTENCE_REFERENCES =
            define('h', LOCAL, SentenceId.CODEC, SentenceReferences.CODEC);

    /** The number of references with each pointer, other than the cited one. */
    public static final TableDefinition<DuplicateKey, Long> SENTENCE_DUPLICATES =
            define('i', LOCAL, DuplicateKey.CODEC, VARINT);

    /** By template hash. */
    public static final TableDefinition<SentenceId, TemplateGroup> TEMPLATE_GROUPS =
            define(',', LOCAL, SentenceId.CODEC, TemplateGroup.CODEC);

    /** Each sentence that is not counted because another of its template is. */
    public static final TableDefinition<TemplateGroup.CopyKey, TemplateGroup.Member> TEMPLATE_MEMBERS =
            define('-', LOCAL, TemplateGroup.CopyKey.CODEC, TemplateGroup.Member.CODEC);

    /** The set of the 64-bit ids of those sentences. */
    public static final TableDefinition<Long, Boolean> TEMPLATE_COPIES =
            define('.', REPLICATED, FIXED_LONG, Codecs.SET_MEMBER);

    /** The distinct sentences and tokens that each sentence task has counted, by partition. */
    public static final TableDefinition<Integer, CorpusSize> CORPUS_SIZES =
            define('N', REPLICATED, PARTITION, BinaryCodec.of(CorpusSize::encode, CorpusSize::read));

    // WordCountProcessor

    /** Chunked logs of the codes that one task's rows give to frequent lemmas and labels. */
    public static final TableDefinition<LogChunkKey, byte[]> SYMBOL_DICTIONARIES =
            define('V', LOCAL, LogChunkKey.CODEC, BYTES);

    /** Chunked logs of word frequencies. */
    public static final TableDefinition<LogChunkKey, byte[]> WORD_FREQUENCIES =
            define('T', REPLICATED, LogChunkKey.CODEC, BYTES);

    /** Chunked logs of the deltas of counts and reservoirs. */
    public static final TableDefinition<LogChunkKey, byte[]> COOCCURRENCE_ROWS =
            define('r', LOCAL, LogChunkKey.CODEC, BYTES);

    /** Records of row deltas that wait to be aggregated, by sequence number. */
    public static final TableDefinition<Long, byte[]> PENDING_DELTAS = define('b', LOCAL, FIXED_LONG, BYTES);

    /** The set of the ids of the declared terms whose profiles this task has published. */
    public static final TableDefinition<Long, Boolean> DECLARED_TERM_IDS =
            define('~', LOCAL, FIXED_LONG, Codecs.SET_MEMBER);

    /** The set of attested inflected forms. */
    public static final TableDefinition<FormKey, Boolean> FORMS =
            define('F', REPLICATED, FormKey.CODEC, Codecs.SET_MEMBER);

    /** Chunks of each task's share of the context marginals, as of the last full refresh. */
    public static final TableDefinition<ChunkId, byte[]> MARGINALS = define('S', REPLICATED, ChunkId.CODEC, BYTES);

    /** By word id. */
    public static final TableDefinition<Long, Profile> PROFILES =
            define('P', REPLICATED, FIXED_LONG, new CompressingCodec<>(BinaryCodec.of(Profile::encode, Profile::read)));

    // ReferenceDataProcessor

    /** Users' definitions, by sense id. */
    public static final TableDefinition<String, Definition> DEFINITIONS =
            define('G', REPLICATED, STRING, createAvroCodec(Definition.class));

    /** Maintainers' decisions, by their key on the curation topic. */
    public static final TableDefinition<String, Decision> DECISIONS =
            define('U', REPLICATED, STRING, createAvroCodec(Decision.class));

    /** What an undo restores, by the time and key of the replacing decision and the replaced key. Clients write it. */
    public static final TableDefinition<String, Decision> REPLACED_DECISIONS =
            define('^', REPLICATED, STRING, createAvroCodec(Decision.class));

    /** By topic name without the prefix. */
    public static final TableDefinition<String, ReferencePosition> REFERENCE_POSITIONS =
            define('[', REPLICATED, STRING, ReferencePosition.CODEC);

    /** The state of each backup of a definition or a decision, by topic and key. */
    public static final TableDefinition<String, Long> REFERENCE_BACKUPS = define(']', LOCAL, STRING, VARINT);

    // RankingProcessor

    /** By word id. */
    public static final TableDefinition<Long, InitialNeighbors> INITIAL_NEIGHBORS =
            define('L', REPLICATED, FIXED_LONG, BinaryCodec.of(InitialNeighbors::encode, InitialNeighbors::read));

    /** The entries as published. */
    public static final TableDefinition<Word, Entry> ENTRIES =
            define('E', REPLICATED, WORD, createAvroCodec(Entry.class));

    /** The conceptual vectors as published. */
    public static final TableDefinition<Word, WordVector> VECTORS =
            define('W', REPLICATED, WORD, createAvroCodec(WordVector.class));

    /** By word id. A row outlives its entry, so that versions never decrease. */
    public static final TableDefinition<Long, PublishedEntryState> PUBLISHED_ENTRY_STATES =
            define('v', LOCAL, FIXED_LONG, BinaryCodec.of(PublishedEntryState::encode, PublishedEntryState::read));

    /** The last version of each vector that was removed. */
    public static final TableDefinition<Word, Long> REMOVED_VECTOR_VERSIONS = define('w', LOCAL, WORD, VARINT);

    /** By partition. */
    public static final TableDefinition<Integer, RankingStats> RANKING_STATS =
            define('R', REPLICATED, PARTITION, createJsonCodec(RankingStats.class));

    /** Live work, by sequence number. */
    public static final TableDefinition<Long, RankingWork> RANKING_QUEUE =
            define('q', LOCAL, FIXED_LONG, createJsonCodec(RankingWork.class));

    /** The senses as published, without the ids that they continue. */
    public static final TableDefinition<Word, WordSenses> SENSES =
            define('Y', REPLICATED, WORD, createAvroCodec(WordSenses.class));

    /** The tagger of each word that has several senses. */
    public static final TableDefinition<Word, SenseTagger> SENSE_TAGGERS =
            define('Z', REPLICATED, WORD, BinaryCodec.of(SenseTagger::encode, SenseTagger::read));

    /** By the name of the word class. */
    public static final TableDefinition<String, ContextModelIds> CONTEXT_MODEL_IDS =
            define('y', REPLICATED, STRING, ContextModelIds.CODEC);

    public static final TableDefinition<ContextModelChunk, byte[]> CONTEXT_MODEL_CHUNKS =
            define('z', REPLICATED, ContextModelChunk.CODEC, BYTES);

    /** The words for which senses were induced, by word id. */
    public static final TableDefinition<Long, InducedWord> INDUCED_WORDS =
            define('x', LOCAL, FIXED_LONG, InducedWord.CODEC);

    /** The set of the ids of the words whose senses are out of date. */
    public static final TableDefinition<Long, Boolean> SENSE_QUEUE = define('u', LOCAL, FIXED_LONG, Codecs.SET_MEMBER);

    // AliasProcessor

    /** The number of documents that show each observation. */
    public static final TableDefinition<Observation, Long> ALIAS_EVIDENCE =
            define('<', LOCAL, Observation.CODEC, VARINT);

    /** The set of sources whose links are out of date. */
    public static final TableDefinition<LinkSource, Boolean> PENDING_LINK_SOURCES =
            define('=', LOCAL, LinkSource.CODEC, Codecs.SET_MEMBER);

    /** The links of each source, including those that need review. */
    public static final TableDefinition<LinkSource, List<AliasLink>> ALIAS_LINKS =
            define('>', REPLICATED, LinkSource.CODEC, AliasLink.LIST_CODEC);

    /** The groups as published, by their key on the aliases topic. */
    public static final TableDefinition<String, AliasGroup> ALIAS_GROUPS =
            define('?', REPLICATED, STRING, createAvroCodec(AliasGroup.class));

    /** The set of the groups of each name. */
    public static final TableDefinition<AliasNameKey, Boolean> ALIAS_NAMES =
            define('@', REPLICATED, AliasNameKey.CODEC, Codecs.SET_MEMBER);

    // RefreshCoordinator

    public static final TableDefinition<SingletonKey, CoordinatorState> COORDINATOR_STATE =
            define('s', LOCAL, SINGLETON, createJsonCodec(CoordinatorState.class));

    /** The last document day on which each trend was reported, by kind and lemma. */
    public static final TableDefinition<String, Long> REPORTED_TRENDS = define('t', LOCAL, STRING, FIXED_LONG);

    public static final TableDefinition<SingletonKey, RefreshStatus> REFRESH_STATUS =
            define('X', REPLICATED, SINGLETON, new MemoizingCodec<>(createJsonCodec(RefreshStatus.class)));

    /** The last report of each document task, by task name. */
    public static final TableDefinition<String, ControlMessage.DocumentDates> DATE_REPORTS =
            define('{', LOCAL, STRING, createJsonCodec(ControlMessage.DocumentDates.class));

    /** The number of documents that are dated after the retention window. */
    public static final TableDefinition<SingletonKey, Long> STRAY_DATE_COUNT =
            define('}', REPLICATED, SINGLETON, VARINT);

    // Several processors

    /** When each task last worked on a full refresh, by task name. */
    public static final TableDefinition<String, Long> REFRESH_HEARTBEATS = define('_', REPLICATED, STRING, VARINT);

    /** The set of the input keys of which a task has copied a record to the rejected topic. */
    public static final TableDefinition<String, Boolean> REJECTED_KEYS = define('`', LOCAL, STRING, Codecs.SET_MEMBER);

    /** When each task last superseded such a copy after a withdrawal, by task name. */
    public static final TableDefinition<String, Long> REJECTION_ERASURES = define(';', REPLICATED, STRING, VARINT);

    // ReplicaConsumer

    /** The next offset to copy, by topic partition. Each replica writes its own. */
    public static final TableDefinition<String, Long> REPLICA_POSITIONS = define('o', LOCAL, STRING, VARINT);

    // CorpusIndex. Each replica writes its own.

    /** The key of each document record that was written since the index was last updated, by sequence number. */
    public static final TableDefinition<Long, String> DOCUMENT_JOURNAL = define('1', LOCAL, FIXED_LONG, STRING);

    /** The last sequence number that {@link #DOCUMENT_JOURNAL} has used. */
    public static final TableDefinition<SingletonKey, Long> DOCUMENT_JOURNAL_END =
            define('2', LOCAL, SINGLETON, VARINT);

    public static final TableDefinition<SingletonKey, byte[]> CORPUS_INDEX_MANIFEST =
            define('3', LOCAL, SINGLETON, BYTES);

    public static final TableDefinition<IndexStorage.BlockKey, byte[]> CORPUS_INDEX_BLOCKS =
            define('4', LOCAL, IndexStorage.BlockKey.CODEC, BYTES);

    private Tables() {}

    /** Whether a replica keeps the row of {@code storedKey}. It keeps unknown tables, which a later release may need. */
    public static boolean isReplicated(byte[] storedKey) {
        return REGISTRY.get((char) storedKey[0]) != LOCAL;
    }

    private static <K, V> TableDefinition<K, V> define(
            char code, TableDefinition.Replication replication, BinaryCodec<K> keyCodec, BinaryCodec<V> valueCodec) {
        if (REGISTRY.put(code, replication) != null) {
            throw new IllegalStateException("two tables have the code '" + code + "'");
        }
        return new TableDefinition<>(code, replication, keyCodec, valueCodec);
    }
}
