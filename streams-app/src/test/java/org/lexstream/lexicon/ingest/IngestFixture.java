package org.lexstream.lexicon.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.avro.Article;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Rejection;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;

/** Runs one call of {@link FileIngester} without a broker, and collects its output. */
final class IngestFixture implements FileIngester.Listener {
    final Map<String, Article> articles = new LinkedHashMap<>();
    final Map<String, Definition> definitions = new LinkedHashMap<>();
    final List<String> keys = new ArrayList<>();
    final List<String> errors = new ArrayList<>();
    private final FileIngester ingester;

    IngestFixture(IngestOptions options) {
        ingester = new FileIngester(options, "en", this);
    }

    IngestFixture() {
        this(IngestOptions.DEFAULT);
    }

    IngestFixture ingest(String name, String text) {
        return ingest(name, text.getBytes(UTF_8));
    }

    IngestFixture ingest(String name, byte[] content) {
        try {
            ingester.ingestStream(name, new ByteArrayInputStream(content));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return this;
    }

    List<String> getTexts() {
        return articles.values().stream().map(Article::getText).toList();
    }

    List<String> getNotes(IngestReport.NoteKind kind) {
        return ingester.getReport().getNotes(kind).stream()
                .map(note -> String.join(" ", note.location(), note.id(), note.detail())
                        .strip())
                .toList();
    }

    @Override
    public void onRecord(Topic topic, String key, byte[] value) {
        keys.add(key);
        if (topic == Topic.ARTICLES) {
            articles.put(key, new AvroSerde<>(Article.class).decode(value));
        } else if (topic == Topic.DEFINITIONS) {
            definitions.put(key, new AvroSerde<>(Definition.class).decode(value));
        }
    }

    @Override
    public void onRejection(Rejection rejection) {
        errors.add(rejection.getReason());
    }
}
