package org.lexstream.upgrade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HashMap;
import java.util.Map;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Document;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.codec.TopicCodec;
import org.lexstream.io.BadInputException;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.Topic;
import org.lexstream.text.StoredDocument.RecordVersion;
import org.lexstream.upgrade.Format1.DocumentRow;
import org.lexstream.upgrade.Format1.Version;

/**
 * Appends records to the input topics wherever a replay would not reproduce what the format-1 stores hold.
 *
 * <ul>
 *   <li>Compaction removes a valid record once a rejected one has the same key. It is sent again from the store.
 *   <li>A document can be gone without a plain tombstone: it expired, or it is a part after a last part that compaction
 *       has since removed. It gets a tombstone.
 * </ul>
 *
 * A key that is merely absent from the stores is left alone, so a repair of partly cleared stores withdraws nothing by
 * mistake. A repair is idempotent, and holds the keys of the sentences topic in memory.
 */
final class InputRepair {
    /** The record of a key that a replay would apply last. */
    private record LastInput(Version version, boolean isTombstone, boolean isConsumed, boolean isExpired) {}

    private final KafkaCluster cluster;
    private final TopicSnapshot snapshot;
    private final TransactionalWriter writer;
    private final TopicCodec codec;

    InputRepair(RewriteContext context) {
        cluster = context.cluster();
        snapshot = context.snapshot();
        writer = context.writer();
        codec = context.codec();
    }

    /** Leaves its writes uncommitted. */
    void run() {
        repairSentences();
        repairReferences(Topic.DEFINITIONS, Format1.DEFINITION, Definition.class);
        repairReferences(Topic.CURATION, Format1.DECISION, Decision.class);
    }

    private void repairSentences() {
        Map<String, LastInput> lastInputs = findLastInputs();
        snapshot.forEachLiveRecord(Topic.DOCUMENT_STORE, record -> {
            if (Format1.getTableCode(record.key()) == Format1.DOCUMENT) {
                String key = Format1.readDocumentKey(record.key());
                repairDocument(key, DocumentRow.read(record.value()), lastInputs.remove(key));
            }
        });
        // The remaining keys are not in the store.
        lastInputs.forEach((key, input) -> {
            if (input.isExpired && input.isConsumed && !input.isTombstone) {
                writer.writeInput(Topic.SENTENCES, key, null);
            }
        });
    }

    private void repairDocument(String key, DocumentRow stored, @Nullable LastInput input) {
        if (stored.isWithdrawn()) {
            boolean wouldReappear = input != null
                    && !input.isTombstone
                    && input.isConsumed
                    && input.version.timestamp() <= stored.version().timestamp();
            if (wouldReappear) {
                writer.writeInput(Topic.SENTENCES, key, null);
            }
        } else if (input == null
                || !input.version.supersedes(stored.version())
                || (input.isExpired && input.isConsumed)) {
            writer.writeInput(
                    Topic.SENTENCES, key, codec.getAvroSerde(Document.class).encode(stored.toDocument()));
        }
    }

    private Map<String, LastInput> findLastInputs() {
        DocumentDecoder decoder = new DocumentDecoder(codec, cluster.getTopicName(Topic.SENTENCES));
        Map<String, LastInput> lastInputs = new HashMap<>();
        snapshot.forEachKeyedRecord(Topic.SENTENCES, record -> {
            String key = new String(record.key(), UTF_8);
            LastInput previous = lastInputs.get(key);
            Version version = new Version(record.partition(), record.timestamp());
            if (Format1.isControlMessage(record)) {
                if (Format1.isRetentionTombstone(record)
                        && previous != null
                        && previous.version.partition() == record.partition()) {
                    lastInputs.put(
                            key, new LastInput(previous.version, previous.isTombstone, previous.isConsumed, true));
                }
            } else if ((previous == null || version.supersedes(previous.version)) && isValid(decoder, record)) {
                lastInputs.put(key, new LastInput(version, record.value() == null, snapshot.isConsumed(record), false));
            }
        });
        return lastInputs;
    }

    private static boolean isValid(DocumentDecoder decoder, ConsumerRecord<byte[], byte[]> record) {
        if (record.value() == null) {
            return true;
        }
        try {
            decoder.decode(record.value(), new RecordVersion(record.partition(), record.timestamp()), _ -> {});
            return true;
        } catch (BadInputException _) {
            return false;
        }
    }

    /** Sends a stored row again if the last record of its key was consumed and differs from it. */
    private <T extends SpecificRecord> void repairReferences(Topic topic, char tableCode, Class<T> type) {
        Map<String, byte[]> storedValues = new HashMap<>();
        snapshot.forEachLiveRecord(Topic.REFERENCE_STORE, record -> {
            if (Format1.getTableCode(record.key()) == tableCode) {
                storedValues.put(Format1.readStringKey(record.key()), record.value());
            }
        });
        Map<String, byte[]> valuesToResend = new HashMap<>();
        snapshot.forEachKeyedRecord(topic, record -> {
            String key = new String(record.key(), UTF_8);
            byte[] storedValue = storedValues.get(key);
            if (storedValue != null && snapshot.isConsumed(record) && !matches(record, type, storedValue)) {
                valuesToResend.put(key, storedValue);
            } else {
                valuesToResend.remove(key);
            }
        });
        valuesToResend.forEach((key, value) -> writer.writeInput(topic, key, value));
    }

    private <T extends SpecificRecord> boolean matches(
            ConsumerRecord<byte[], byte[]> record, Class<T> type, byte[] storedValue) {
        try {
            return record.value() != null
                    && codec.decode(record.topic(), type, record.value())
                            .equals(codec.getAvroSerde(type).decode(storedValue));
        } catch (BadInputException _) {
            return false;
        }
    }
}
