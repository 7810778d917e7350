package org.lexstream.topology;

import static org.lexstream.protocol.TypedTopic.ALIASES;
import static org.lexstream.protocol.TypedTopic.ARTICLES;
import static org.lexstream.protocol.TypedTopic.BY_ALIAS;
import static org.lexstream.protocol.TypedTopic.BY_ARTICLE;
import static org.lexstream.protocol.TypedTopic.BY_DOCUMENT;
import static org.lexstream.protocol.TypedTopic.BY_ENTRY;
import static org.lexstream.protocol.TypedTopic.BY_SENTENCE;
import static org.lexstream.protocol.TypedTopic.BY_WORD;
import static org.lexstream.protocol.TypedTopic.CHANGES;
import static org.lexstream.protocol.TypedTopic.CONTROL;
import static org.lexstream.protocol.TypedTopic.CURATION;
import static org.lexstream.protocol.TypedTopic.DEFINITIONS;
import static org.lexstream.protocol.TypedTopic.FEEDS;
import static org.lexstream.protocol.TypedTopic.NEIGHBORS;
import static org.lexstream.protocol.TypedTopic.REJECTED;
import static org.lexstream.protocol.TypedTopic.SENSES;
import static org.lexstream.protocol.TypedTopic.SENTENCES;
import static org.lexstream.protocol.TypedTopic.SHARED;
import static org.lexstream.protocol.TypedTopic.VECTORS;

import java.util.List;
import org.apache.kafka.streams.Topology;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.distributional.counting.SentenceCounter;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.Tables;
import org.lexstream.senses.SenseInducer;
import org.lexstream.topology.aliases.AliasProcessor;
import org.lexstream.topology.articles.AnnotationProcessor;
import org.lexstream.topology.coordinator.RefreshCoordinator;
import org.lexstream.topology.documents.DocumentDiffProcessor;
import org.lexstream.topology.entries.RankingProcessor;
import org.lexstream.topology.references.ReferenceDataProcessor;
import org.lexstream.topology.sentences.SentenceDeduplicationProcessor;
import org.lexstream.topology.support.InstancePool;
import org.lexstream.topology.support.ProcessorDependencies;
import org.lexstream.topology.support.TopologyAssembler;
import org.lexstream.topology.words.WordCountProcessor;

/**
 * Builds the Kafka Streams topology. A document takes this path, with topics in upper case and each processor named by
 * its package:
 *
 * <pre>
 * ARTICLES    -> articles    annotates raw text, from feeds and files
 * SENTENCES   -> documents   stores it, and compares it with its previous version
 * BY_SENTENCE -> sentences   drops repeated sentences, and counts the contexts of the others
 * BY_WORD     -> words       sums the counts of each word, and weights them into a profile
 * BY_ENTRY    -> entries     ranks neighbors, and induces senses -> NEIGHBORS, VECTORS, SENSES, CHANGES
 *
 * documents -> BY_ALIAS -> aliases -> ALIASES
 * DEFINITIONS, CURATION -> references -> the replica -> entries, aliases
 * CONTROL -> coordinator -> barriers on the input topics, then StartRefresh -> words, entries, aliases
 * </pre>
 *
 * <p>Despite its name, a record of {@code SENTENCES} is a whole parsed document or one part of it. Parsed files (CoNLL)
 * enter there, and skip annotation.
 *
 * <p>Each processor has one RocksDB store, which holds its {@link Tables}. In the order of {@link ProcessorId} they are
 * annotated, documents, holders, counts, references, entries, aliases and coordination. Tasks read each other's results
 * only through the replica: a local RocksDB copy, which every process fills from {@code SHARED} and from the changelogs
 * of the document and entry stores.
 *
 * <p>Lists are published in two ways. Live, a word task sends the profiles of stale words to the replica and their ids
 * to {@code BY_ENTRY}. In a full refresh, the word and ranking tasks run each {@link RefreshPhase} over all words.
 */
public final class LexiconTopology {
    private LexiconTopology() {}

    public static Topology build(ProcessorDependencies dependencies) {
        TopologyAssembler assembler = new TopologyAssembler(dependencies);
        InstancePool<DocumentDecoder> decoders = new InstancePool<>();
        InstancePool<SentenceCounter> sentenceCounters = new InstancePool<>();
        InstancePool<SenseInducer> senseInducers = new InstancePool<>();

        // By document id: annotates raw articles. BY_ARTICLE repartitions misplaced records. Replicates feed health.
        assembler.addProcessor(
                ProcessorId.ANNOTATION,
                AnnotationProcessor::new,
                /* inputs= */ List.of(ARTICLES, BY_ARTICLE, FEEDS),
                /* outputs= */ List.of(BY_ARTICLE, ARTICLES, SENTENCES, SHARED, REJECTED, CONTROL));

        // By document id: stores each document, and forwards the sentences that its new version adds or removes.
        // BY_DOCUMENT repartitions misplaced records. Writes retention tombstones and backups to the input topics.
        assembler.addProcessor(
                ProcessorId.DOCUMENT_DIFF,
                task -> new DocumentDiffProcessor(task, decoders),
                /* inputs= */ List.of(SENTENCES, BY_DOCUMENT),
                /* outputs= */ List.of(BY_DOCUMENT, BY_SENTENCE, SENTENCES, ARTICLES, BY_ALIAS, REJECTED, CONTROL));

        // By template or sentence hash: a sentence counts once, however many documents contain it. Extracts the
        // contexts of its words, and sends each word's delta to the task that owns the word.
        assembler.addProcessor(
                ProcessorId.SENTENCE_DEDUPLICATION,
                task -> new SentenceDeduplicationProcessor(task, sentenceCounters),
                /* inputs= */ List.of(BY_SENTENCE),
                /* outputs= */ List.of(BY_WORD, SHARED));

        // By word: sums the deltas of each word in its row. Marginals and profiles (weighted
        // context vectors) go to the replicas; BY_ENTRY carries only the ids of the words to rank.
        assembler.addProcessor(
                ProcessorId.WORD_COUNT,
                WordCountProcessor::new,
                /* inputs= */ List.of(BY_WORD),
                /* outputs= */ List.of(SHARED, BY_ENTRY, CONTROL));

        // One task: validates definitions and decisions for the replicas.
        assembler.addProcessor(
                ProcessorId.REFERENCE_DATA,
                ReferenceDataProcessor::new,
                /* inputs= */ List.of(DEFINITIONS, CURATION),
                /* outputs= */ List.of(DEFINITIONS, CURATION, SHARED, BY_ENTRY, BY_ALIAS, REJECTED, CONTROL));

        // By word: searches the replica's index, reranks, labels, applies decisions and publishes. Then induces
        // the senses, from the replica's corpus index.
        assembler.addProcessor(
                ProcessorId.RANKING,
                task -> new RankingProcessor(task, senseInducers),
                /* inputs= */ List.of(BY_ENTRY),
                /* outputs= */ List.of(NEIGHBORS, VECTORS, SENSES, CHANGES, SHARED, BY_ENTRY, BY_ALIAS, CONTROL));

        // One task: sums the documents' alias evidence, links names with the help of the replica's index, and groups
        // them.
        assembler.addProcessor(
                ProcessorId.ALIASES,
                AliasProcessor::new,
                /* inputs= */ List.of(BY_ALIAS),
                /* outputs= */ List.of(ALIASES, SHARED, CONTROL));

        // One task: writes barriers to the input topics, starts the refresh phases, and publishes the status.
        assembler.addProcessor(
                ProcessorId.COORDINATOR,
                RefreshCoordinator::new,
                /* inputs= */ List.of(CONTROL),
                /* outputs= */ List.of(ARTICLES, DEFINITIONS, CURATION, BY_WORD, BY_ENTRY, BY_ALIAS, SHARED, CHANGES));

        return assembler.getTopology();
    }
}
