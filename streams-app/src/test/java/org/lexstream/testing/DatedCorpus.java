package org.lexstream.testing;

import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import org.lexstream.avro.Document;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;

/** One document for each month of 2019 and 2020, then six with the new word "coinage". Two sources alternate. */
public final class DatedCorpus {
    private DatedCorpus() {}

    public static Map<String, Document> createDocuments() {
        SyntheticCorpus corpus = new SyntheticCorpus(5);
        Map<String, Document> documents = new LinkedHashMap<>();
        for (int month = 0; month < 24; month++) {
            addDocument(
                    documents,
                    SyntheticCorpus.createDocument(corpus.generateSentences(40)),
                    LocalDate.of(2019, 1, 31).plusMonths(month));
        }
        for (int day = 20; day < 26; day++) {
            addDocument(
                    documents,
                    SyntheticCorpus.createDocument(corpus.generateSentencesWith("coinage", 3)),
                    LocalDate.of(2020, 12, day));
        }
        return documents;
    }

    /** Sends all documents, and blocks until a full refresh has published them. */
    public static void ingest(LexiconClient client) throws InterruptedException {
        AvroSerde<Document> serde = new AvroSerde<>(Document.class);
        createDocuments().forEach((id, document) -> client.send(Topic.SENTENCES, id, serde.encode(document)));
        client.awaitPublished(client.requestRefresh(), () -> {});
    }

    private static void addDocument(Map<String, Document> documents, Document document, LocalDate date) {
        document.setDate(date);
        document.setSource(documents.size() % 2 == 0 ? "The Even" : "The Odd");
        documents.put("doc-" + date, document);
    }
}
