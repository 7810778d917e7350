package org.lexstream.lexicon.admin;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.lexstream.annotation.Annotator;
import org.lexstream.avro.Document;
import org.lexstream.avro.Rejection;
import org.lexstream.config.Settings;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.ingest.FileIngester;
import org.lexstream.lexicon.ingest.IngestOptions;
import org.lexstream.lexicon.ingest.IngestReport;
import org.lexstream.lexicon.ingest.IngestReport.NoteKind;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.Keys;
import org.lexstream.text.StoredDocument;

/** Sends documents, articles and definitions to the input topics. It does not wait until they are counted. */
public final class IngestionService {
    /** Replacements beyond this number are counted by the lexicon's status, but not listed. */
    private static final int MAX_TRACKED_REPLACEMENTS = 500_000;

    private final LexiconClient client;
    private final LexiconView view;

    public IngestionService(LexiconClient client, LexiconView view) {
        this.client = client;
        this.view = view;
    }

    /** Receives the progress of {@link #ingestFiles}. */
    public interface ProgressListener {
        /** {@code totalBytes} is the size of the files on disk; standard input adds nothing to it. */
        void onProgress(long bytesRead, long totalBytes);
    }

    /**
     * Reads {@code files} in the language of the lexicon, and returns once Kafka has acknowledged their records. Invalid
     * input is reported to {@code onMessage} and to the rejected topic, and skipped.
     */
    public Ingestion ingestFiles(
            List<Path> files, IngestOptions options, Consumer<String> onMessage, ProgressListener progress) {
        long totalBytes =
                files.stream().mapToLong(file -> file.toFile().length()).sum();
        Ingestion ingestion = new Ingestion(options, onMessage, bytesRead -> {
            progress.onProgress(bytesRead, totalBytes);
            // Standard input may never end, so it must not postpone automatic refreshes.
            if (totalBytes > 0) {
                client.renewBulkLoadLease();
            }
        });
        files.forEach(ingestion.ingester::ingestFile);
        ingestion.flush();
        return ingestion;
    }

    /** Like {@link #ingestFiles}, for {@code content} as a file called {@code name}. */
    public Ingestion ingestContent(String name, byte[] content, IngestOptions options) throws IOException {
        Ingestion ingestion = new Ingestion(options, _ -> {}, _ -> {});
        ingestion.ingester.ingestStream(name, new ByteArrayInputStream(content));
        ingestion.flush();
        return ingestion;
    }

    /** Sends annotated documents by id, and returns once Kafka has acknowledged them. */
    public void sendDocuments(Map<String, Document> documents) {
        AvroSerde<Document> serde = new AvroSerde<>(Document.class);
        documents.forEach((id, document) -> client.send(Topic.SENTENCES, id, serde.encode(document)));
        client.flush();
    }

    private boolean hasStoredRecords() {
        AtomicBoolean isFound = new AtomicBoolean();
        view.getReplica()
                .getTable(Tables.INGESTION_STATS)
                .forEach((_, stats) -> isFound.compareAndSet(false, stats.documents() > 0));
        return isFound.get();
    }

    /** Returns a hash of the stored text and metadata of a document, or 0 if the lexicon does not have it. */
    private long computeFingerprint(String documentId) {
        long fingerprint = 0;
        for (StoredDocument part : view.findDocumentParts(documentId).values()) {
            if (!part.withdrawn()) {
                ByteSource sentences = part.block().getBytes();
                fingerprint += Hashes.mix(
                        Hashes.of(sentences.array(), sentences.position(), sentences.remaining()),
                        Hashes.of(part.provenance().toString()));
            }
        }
        return fingerprint;
    }

    /** The input of one call, which Kafka has acknowledged. */
    public final class Ingestion implements FileIngester.Listener {
        private static final int MAX_LISTED_IDS = 1_000;

        private final String language = client.getCluster().settings().get(Settings.LANGUAGE);
        private final Consumer<String> messageHandler;
        private final LongConsumer progressHandler;
        private final FileIngester ingester;
        private final Map<String, Long> previousFingerprints = new LinkedHashMap<>();
        private final List<String> firstIds = new ArrayList<>();
        private final boolean hadDocuments = hasStoredRecords();
        private boolean hasArticles;

        private Ingestion(IngestOptions options, Consumer<String> messageHandler, LongConsumer progressHandler) {
            this.messageHandler = messageHandler;
            this.progressHandler = progressHandler;
            this.ingester = new FileIngester(options, language, this);
        }

        /** Returns the first {@value #MAX_LISTED_IDS} document ids, in input order. */
        public List<String> getFirstIds() {
            return firstIds;
        }

        /**
         * Returns the report. Call it once.
         *
         * @param isCounted whether the replica has this input, from which skipped and replaced documents are then known
         */
        public IngestReport finishReport(boolean isCounted) {
            IngestReport report = ingester.getReport();
            previousFingerprints.forEach((id, fingerprint) -> {
                if (!isCounted || computeFingerprint(id) != fingerprint) {
                    String location = Objects.toString(ingester.findLocation(id), "");
                    report.addNote(isCounted ? NoteKind.REPLACED : NoteKind.EXISTING_ID, location, id, "");
                }
            });
            if (isCounted && hasArticles) {
                view.getReplica().getTable(Tables.SKIPPED_ARTICLES).forEach((key, _) -> {
                    String location = ingester.findLocation(Keys.document(key));
                    if (location != null) {
                        report.addNote(NoteKind.OTHER_LANGUAGE, location, key, "");
                    }
                });
            }
            return report;
        }

        private void flush() {
            client.flush();
            long errorCount = ingester.getReport().getErrorCount();
            if (errorCount > 0) {
                client.sendControlMessage(new ControlMessage.RecordsRejected(errorCount));
            }
        }

        @Override
        public void onNewDocumentId(String id) {
            long fingerprint =
                    hadDocuments && previousFingerprints.size() < MAX_TRACKED_REPLACEMENTS ? computeFingerprint(id) : 0;
            if (fingerprint != 0) {
                previousFingerprints.put(id, fingerprint);
            }
            if (firstIds.size() < MAX_LISTED_IDS) {
                firstIds.add(id);
            }
        }

        @Override
        public void checkTopic(Topic topic) {
            if (topic == Topic.ARTICLES && !hasArticles) {
                Annotator.requireModels(language);
                hasArticles = true;
            }
        }

        @Override
        public void onRecord(Topic topic, String key, byte[] value) {
            client.send(topic, key, value);
        }

        @Override
        public void onMessage(String message) {
            messageHandler.accept(message);
        }

        @Override
        public void onRejection(Rejection rejection) {
            String topicName = client.getCluster().getTopicName(Topic.REJECTED);
            // The topic is compacted, and the errors of one file must not replace each other.
            client.send(
                    Topic.REJECTED,
                    rejection.getTopic() + ':' + rejection.getOffset(),
                    client.getCodec().encode(topicName, rejection));
        }

        @Override
        public void onProgress(long bytesRead) {
            progressHandler.accept(bytesRead);
        }
    }
}
