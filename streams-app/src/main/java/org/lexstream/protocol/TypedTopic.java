package org.lexstream.protocol;

import java.util.function.Function;
import org.apache.kafka.common.serialization.Serde;
import org.apache.kafka.common.serialization.Serdes;
import org.lexstream.io.ByteSource;
import org.lexstream.protocol.Messages.DeltaBatch;
import org.lexstream.protocol.Messages.EvidenceBatch;
import org.lexstream.protocol.Messages.ForAliases;
import org.lexstream.protocol.Messages.ForArticles;
import org.lexstream.protocol.Messages.ForCoordinator;
import org.lexstream.protocol.Messages.ForDocuments;
import org.lexstream.protocol.Messages.ForEntries;
import org.lexstream.protocol.Messages.ForSentences;
import org.lexstream.protocol.Messages.ForWords;
import org.lexstream.protocol.Messages.Input;
import org.lexstream.protocol.Messages.RoutedArticle;
import org.lexstream.protocol.Messages.RoutedDocument;
import org.lexstream.protocol.Messages.WordDeltas;

/** A topic that processors read or write, with the type and the serde of its values. */
public record TypedTopic<M>(Topic topic, Serde<M> serde) {
    public static final TypedTopic<Input> ARTICLES = ofInput(Topic.ARTICLES);
    public static final TypedTopic<Input> SENTENCES = ofInput(Topic.SENTENCES);
    public static final TypedTopic<Input> DEFINITIONS = ofInput(Topic.DEFINITIONS);
    public static final TypedTopic<Input> CURATION = ofInput(Topic.CURATION);
    public static final TypedTopic<Input> FEEDS = ofInput(Topic.FEEDS);

    public static final TypedTopic<ForArticles> BY_ARTICLE = ofData(
            Topic.BY_ARTICLE,
            ForArticles.class,
            RoutedArticle.class,
            RoutedArticle::encode,
            bytes -> RoutedArticle.read(new ByteSource(bytes)));
    public static final TypedTopic<ForDocuments> BY_DOCUMENT = ofData(
            Topic.BY_DOCUMENT,
            ForDocuments.class,
            RoutedDocument.class,
            RoutedDocument::encode,
            RoutedDocument::decode);
    public static final TypedTopic<ForSentences> BY_SENTENCE =
            ofData(Topic.BY_SENTENCE, ForSentences.class, DeltaBatch.class, DeltaBatch::deltas, DeltaBatch::new);
    public static final TypedTopic<ForWords> BY_WORD =
            ofData(Topic.BY_WORD, ForWords.class, WordDeltas.class, WordDeltas::bytes, WordDeltas::new);
    public static final TypedTopic<ForEntries> BY_ENTRY = ofControl(Topic.BY_ENTRY, ForEntries.class);
    public static final TypedTopic<ForAliases> BY_ALIAS =
            ofData(Topic.BY_ALIAS, ForAliases.class, EvidenceBatch.class, EvidenceBatch::deltas, EvidenceBatch::new);
    public static final TypedTopic<ForCoordinator> CONTROL = ofControl(Topic.CONTROL, ForCoordinator.class);

    /** Rows of replicated {@link Tables}, encoded by their definitions. */
    public static final TypedTopic<byte[]> SHARED = ofEncoded(Topic.SHARED);

    // The output topics, whose values are in the lexicon's own encoding.
    public static final TypedTopic<byte[]> NEIGHBORS = ofEncoded(Topic.NEIGHBORS);
    public static final TypedTopic<byte[]> VECTORS = ofEncoded(Topic.VECTORS);
    public static final TypedTopic<byte[]> ALIASES = ofEncoded(Topic.ALIASES);
    public static final TypedTopic<byte[]> SENSES = ofEncoded(Topic.SENSES);
    public static final TypedTopic<byte[]> CHANGES = ofEncoded(Topic.CHANGES);
    public static final TypedTopic<byte[]> REJECTED = ofEncoded(Topic.REJECTED);

    private static TypedTopic<Input> ofInput(Topic topic) {
        return new TypedTopic<>(topic, InputSerde.create());
    }

    private static <M, D extends M> TypedTopic<M> ofData(
            Topic topic,
            Class<M> messageType,
            Class<D> dataType,
            Function<D, byte[]> encoder,
            Function<byte[], D> decoder) {
        return new TypedTopic<>(
                topic,
                new MessageSerde<M, D>(
                        messageType, dataType, encoder, bytes -> bytes == null ? null : decoder.apply(bytes)));
    }

    private static <M> TypedTopic<M> ofControl(Topic topic, Class<M> messageType) {
        return new TypedTopic<>(topic, new MessageSerde<M, M>(messageType, messageType, _ -> null, _ -> null));
    }

    private static TypedTopic<byte[]> ofEncoded(Topic topic) {
        return new TypedTopic<>(topic, Serdes.ByteArray());
    }
}
