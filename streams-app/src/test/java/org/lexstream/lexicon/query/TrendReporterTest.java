package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.Keys;
import org.lexstream.testing.DatedCorpus;
import org.lexstream.testing.TopologyTestHarness;

class TrendReporterTest {
    @TempDir
    Path directory;

    /** Returns pairs of ids with the same 16-bit hash, whose parts the store interleaves. */
    private static Iterator<String> generateCollidingIds() {
        Map<Integer, String> idsByHash = new HashMap<>();
        return Stream.iterate(0, number -> number + 1)
                .map(number -> "doc" + number)
                .flatMap(id -> {
                    String other = idsByHash.put(DocumentKey.of(id).pointer() >>> Short.SIZE, id);
                    return other == null ? Stream.of() : Stream.of(other, id);
                })
                .distinct()
                .iterator();
    }

    private TrendReport createReport(boolean hasOneSentencePerRecord) {
        try (TopologyTestHarness harness =
                new TopologyTestHarness(directory.resolve("split-" + hasOneSentencePerRecord), "language=fr")) {
            Iterator<String> ids = generateCollidingIds();
            for (Document document : DatedCorpus.createDocuments().values()) {
                String id = ids.next();
                List<Sentence> sentences = new ArrayList<>(document.getSentences());
                sentences.add(sentences.getFirst());
                List<List<Sentence>> parts = hasOneSentencePerRecord
                        ? sentences.stream().map(List::of).toList()
                        : List.of(sentences);
                for (int part = 0; part < parts.size(); part++) {
                    document.setSentences(parts.get(part));
                    harness.send(Topic.SENTENCES, Keys.part(id, part + 1), document);
                }
            }
            harness.runRefresh();
            return LexiconReader.forInstance(harness.getViews())
                    .getTrends()
                    .createReport(new TrendReporter.Query(null, null, null, null, false, false, 10));
        }
    }

    @Test
    void oneSentencePerRecordGivesTheSameReport() {
        TrendReport expected = createReport(false);
        assertThat(expected.newWords()).isNotEmpty();
        assertThat(createReport(true)).isEqualTo(expected);
    }
}
