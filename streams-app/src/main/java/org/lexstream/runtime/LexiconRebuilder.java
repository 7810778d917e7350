package org.lexstream.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.config.Manifest;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.io.InputLimits;
import org.lexstream.io.Plurals;
import org.lexstream.io.TextFormats;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.kafka.MergingTopicReader;
import org.lexstream.kafka.ServiceException;
import org.lexstream.kafka.TopicAdmin;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.Topic;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.replica.StoredInventory;

/**
 * Copies the input topics of a source lexicon into a target lexicon. The source is only read, and can keep serving.
 * The target directory holds a checkpoint, so a second run copies only the records that arrived since.
 */
public final class LexiconRebuilder {
    private static final String CHECKPOINT_FILE = "rebuild.json";
    private static final String INVENTORY_DIRECTORY = "inventory";

    /**
     * @param sourceTopicId the id of the sentences topic of the source
     * @param offsets the next offset to copy, by partition name
     */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record Checkpoint(
            @JsonProperty("source") String sourceTopicId,
            @JsonProperty("offsets") Map<String, Long> offsets) {}

    private final KafkaCluster source;
    private final LexiconLocator target;
    private final Checkpoint checkpoint;
    private final @Nullable StoredInventory inventory;

    /**
     * Validates a rebuild, and writes nothing.
     *
     * @param isEmbedded whether the source has an embedded broker; the target then gets its own
     * @param overrides the settings that differ from those of the source
     */
    public LexiconRebuilder(
            LexiconClient sourceClient, boolean isEmbedded, Path targetPath, Map<String, String> overrides) {
        source = sourceClient.getCluster();
        DataDirectory directory = new DataDirectory(targetPath);
        DataDirectory.Connection connection = directory.readConnection();
        Checkpoint saved = directory.readJson(CHECKPOINT_FILE, Checkpoint.class);

        Map<String, String> values = source.settings().getConnectionSettings();
        if (saved == null || saved.offsets.isEmpty()) {
            // A service's own settings are those of its start, and a command may have changed them since.
            values.putAll(
                    Objects.requireNonNullElse(sourceClient.getReplica().findManifest(), Manifest.of(source.settings()))
                            .settings());
            values.put(Settings.PREFIX.key(), source.settings().get(Settings.PREFIX));
        } else if (connection != null) {
            values.put(Settings.PREFIX.key(), connection.prefix());
        }
        inventory = overrides.containsKey(Settings.INVENTORY.key())
                ? null
                : findInventoryToCopy(sourceClient.getReplica(), new Settings(values));
        if (inventory != null) {
            values.put(
                    Settings.INVENTORY.key(),
                    targetPath.resolve(INVENTORY_DIRECTORY).toString());
        }
        values.putAll(overrides);
        target = new LexiconLocator(directory, isEmbedded ? null : source.bootstrapServers(), new Settings(values));

        try (Admin admin = source.createAdmin()) {
            String sourceTopicId = requireNonNull(
                            new TopicAdmin(source, admin).describeTopics().get(Topic.SENTENCES))
                    .topicId()
                    .toString();
            boolean holdsOtherLexicon = saved == null ? connection != null : !saved.sourceTopicId.equals(sourceTopicId);
            if (holdsOtherLexicon) {
                throw new ServiceException(
                        targetPath + " holds a lexicon that was not rebuilt from this one; name a new directory");
            }
            if (!isEmbedded && connection == null) {
                checkPrefixUnused(admin, target.userSettings().get(Settings.PREFIX));
            }
            checkpoint = saved == null ? new Checkpoint(sourceTopicId, new TreeMap<>()) : saved;
        }
    }

    /** Returns the source's custom inventory, unless its directory on this machine still has the same content. */
    private static @Nullable StoredInventory findInventoryToCopy(ReplicaReader replica, Settings settings) {
        return StoredInventory.find(replica, settings.get(Settings.INVENTORY_VERSION))
                .filter(stored -> !stored.matchesDirectory(
                        Path.of(settings.get(Settings.INVENTORY)), settings.get(Settings.LANGUAGE)))
                .orElse(null);
    }

    private void checkPrefixUnused(Admin admin, String prefix) {
        if (source.awaitResult(admin.listTopics().names()).contains(Topic.SHARED.getName(prefix))) {
            throw new SettingException(
                    "the cluster has a lexicon with prefix=%s; give the new one another, as in --set prefix=%sv2."
                            .formatted(prefix, prefix));
        }
    }

    /** Returns the shell command that serves the target, whose directory has its broker address and its prefix. */
    public String formatServeCommand() {
        String path = target.dataDirectory().path().toString();
        return "lexstream run --data " + TextFormats.quoteForShell(path);
    }

    /** Opens the target lexicon, and creates it if it does not exist. */
    public LexiconSession openTarget() throws IOException, InterruptedException {
        Files.createDirectories(target.dataDirectory().path());
        target.dataDirectory().writeJson(CHECKPOINT_FILE, checkpoint);
        if (inventory != null) {
            inventory.writeDirectory(target.dataDirectory().path().resolve(INVENTORY_DIRECTORY));
        }
        return LexiconSession.openForWriting(target, OpenMode.LOAD);
    }

    /** Copies new records through {@code client}, from {@link #openTarget}. Returns the status once it is exact. */
    public LexiconStatus run(LexiconClient client, Consumer<String> progressListener) throws InterruptedException {
        // For a key on both topics the one copied last wins: sentences, unless the articles get another annotator.
        boolean hasSameLanguage = client.getCluster()
                .settings()
                .get(Settings.LANGUAGE)
                .equals(source.settings().get(Settings.LANGUAGE));
        Topic firstTopic = hasSameLanguage ? Topic.ARTICLES : Topic.SENTENCES;
        Topic lastTopic = hasSameLanguage ? Topic.SENTENCES : Topic.ARTICLES;
        try (MergingTopicReader reader = new MergingTopicReader(source)) {
            copyTopic(reader, Topic.CURATION, client, progressListener);
            copyTopic(reader, Topic.DEFINITIONS, client, progressListener);
            if (copyTopic(reader, firstTopic, client, progressListener) > 0) {
                client.awaitInputCounted();
            }
            copyTopic(reader, lastTopic, client, progressListener);
        }
        progressListener.accept("counting and ranking");
        client.awaitPublished(client.requestRefresh(), () -> {});
        return LexiconReader.forCommand(
                        client.getReplica(),
                        target.userSettings(),
                        target.dataDirectory().path())
                .getStatus();
    }

    /** Returns the number of records copied. */
    private long copyTopic(
            MergingTopicReader reader, Topic topic, LexiconClient client, Consumer<String> progressListener) {
        AtomicLong recordCount = new AtomicLong();
        reader.readToEnd(topic, checkpoint.offsets, record -> {
            if (copyRecord(topic, record, client)) {
                recordCount.incrementAndGet();
            }
        });
        client.flush();
        target.dataDirectory().writeJson(CHECKPOINT_FILE, checkpoint);
        progressListener.accept("copied %s of %s"
                .formatted(Plurals.formatCount(recordCount.get(), "record"), source.getTopicName(topic)));
        return recordCount.get();
    }

    /** Copies {@code record} unless it is a barrier, or one that the source rejected and the target's topic might too. */
    private static boolean copyRecord(Topic topic, ConsumerRecord<byte[], byte[]> record, LexiconClient client) {
        if (record.key() == null || record.key().length > 2 * InputLimits.MAX_NAME_BYTES) {
            return false;
        }
        String key = new String(record.key(), UTF_8);
        long maxValueBytes = topic == Topic.SENTENCES ? DocumentDecoder.MAX_VALUE_BYTES : InputLimits.MAX_RECORD_BYTES;
        if (!Arrays.equals(record.key(), key.getBytes(UTF_8)) || record.serializedValueSize() > maxValueBytes) {
            return false;
        }
        // All input topics have the same serde.
        Messages.Input message = TypedTopic.SENTENCES
                .serde()
                .deserializer()
                .deserialize(record.topic(), record.headers(), record.value());
        if (message == null || message instanceof ControlMessage.Barrier) {
            return false;
        }
        List<Header> headers = message instanceof Messages.Payload
                ? List.of()
                : List.of(record.headers().lastHeader(ControlMessage.HEADER));
        var _ = client.sendRecord(topic, key, record.value(), headers);
        return true;
    }
}
