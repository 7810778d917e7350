package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.lexstream.avro.Action;
import org.lexstream.avro.Article;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Document;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.config.Settings;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.MergingTopicReader;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** A small lexicon with a non-default setting and records on every input topic, for the tests of each recovery. */
final class RecoveryFixture {
    static final Map<String, String> PROCESS_SETTINGS =
            Map.of("threads", "1", "store.memory.mb", "64", "broker.port", "0", "kafka.session.timeout.ms", "6000");
    static final String THRESHOLD = "8";

    private static final AvroSerde<Document> SERDE = new AvroSerde<>(Document.class);

    private RecoveryFixture() {}

    /** {@code bootstrapServers} is null for the embedded broker. Each of {@code settings} is {@code key=value}. */
    static LexiconInstance startInstance(Path data, String bootstrapServers, OpenMode mode, String... settings)
            throws IOException, InterruptedException {
        Settings merged = TopologyTestHarness.parseSettings(settings).with(PROCESS_SETTINGS);
        return LexiconInstance.start(new LexiconLocator(new DataDirectory(data), bootstrapServers, merged), mode);
    }

    /** Includes an article that a parser's document has replaced, which annotating it again must not undo. */
    static void ingest(LexiconClient client) throws InterruptedException {
        for (String key : List.of("article", "reparsed")) {
            Article article =
                    new Article("The minister signed the " + key + " treaty.", null, null, null, null, "en", false);
            client.send(Topic.ARTICLES, key, new AvroSerde<>(Article.class).encode(article));
        }
        client.send(
                Topic.SENTENCES, "withdrawn", encodeDocument(new SyntheticCorpus(1).generateSentencesWith("gone", 40)));
        client.send(Topic.SENTENCES, "kept", encodeDocument(new SyntheticCorpus(2).generateSentences(200)));
        runRefresh(client);
        client.send(Topic.SENTENCES, "reparsed", encodeDocument(new SyntheticCorpus(3).generateSentences(100)));
        client.send(Topic.SENTENCES, "withdrawn", null);
        Decision decision = Decisions.validate(Decisions.of(Action.BLOCK, "nounab", null, Pos.NOUN));
        client.send(Topic.CURATION, Decisions.createKey(decision), new AvroSerde<>(Decision.class).encode(decision));
        runRefresh(client);
    }

    static byte[] encodeDocument(List<SyntheticCorpus.GeneratedSentence> sentences) {
        return SERDE.encode(SyntheticCorpus.createDocument(sentences));
    }

    static void runRefresh(LexiconClient client) throws InterruptedException {
        client.awaitPublished(client.requestRefresh(), () -> {});
    }

    static String exportLexicon(Path data) {
        String export = CommandResult.run("export", "--data", data).requireSuccess();
        assertThat(export).contains("nounaa");
        return export;
    }

    /** Returns the keys and versions on the neighbors topic in order, with 0 for a tombstone. */
    static Map<String, List<Long>> readVersions(KafkaCluster cluster) {
        AvroSerde<Entry> serde = new AvroSerde<>(Entry.class);
        Map<String, List<Long>> versions = new TreeMap<>();
        try (MergingTopicReader reader = new MergingTopicReader(cluster)) {
            reader.readToEnd(
                    Topic.NEIGHBORS,
                    new HashMap<>(),
                    record -> versions.computeIfAbsent(new String(record.key(), UTF_8), _ -> new ArrayList<>())
                            .add(
                                    record.value() == null
                                            ? 0
                                            : serde.decode(record.value()).getVersion()));
        }
        return versions;
    }
}
