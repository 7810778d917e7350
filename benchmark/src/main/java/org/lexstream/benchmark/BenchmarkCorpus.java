package org.lexstream.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.luben.zstd.ZstdOutputStream;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.codec.Json;
import org.lexstream.lexicon.ingest.FileIngester;
import org.lexstream.lexicon.ingest.IngestOptions;
import org.lexstream.lexicon.ingest.InputFiles;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;

/** Reads the benchmark corpus and generates the derived input files, which are compressed with Zstandard. */
final class BenchmarkCorpus {

    /** Receives each document with its record key, and returns false to stop the iteration. */
    interface DocumentVisitor {
        boolean visit(String key, Document document) throws IOException;
    }

    private interface ContentWriter {
        void write(Writer out) throws IOException;
    }

    private static final class StopIterationException extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final List<Path> files;

    BenchmarkCorpus(List<Path> paths) throws IOException {
        files = InputFiles.listFiles(paths, IngestOptions.DEFAULT, System.err::println);
    }

    List<Path> getFiles() {
        return files;
    }

    /** Parses the files with the same reader as {@code ingest}. */
    void forEachDocument(DocumentVisitor visitor) {
        AvroSerde<Document> serde = new AvroSerde<>(Document.class);
        FileIngester ingester = new FileIngester(IngestOptions.DEFAULT, "en", new FileIngester.Listener() {
            @Override
            public void onRecord(Topic topic, String key, byte[] value) {
                try {
                    if (!visitor.visit(key, serde.decode(value))) {
                        throw new StopIterationException();
                    }
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }

            @Override
            public void onMessage(String message) {
                System.err.println(message);
            }
        });
        try {
            files.forEach(ingester::ingestFile);
        } catch (StopIterationException _) {
            // The visitor ended the iteration.
        }
    }

    Path writeFirstSentences(int count, Path file) throws IOException {
        AtomicInteger remainingCount = new AtomicInteger(count);
        return writeCompressedFile(
                file,
                out -> forEachDocument((key, document) -> {
                    List<Sentence> sentences = document.getSentences();
                    writeConllu(
                            key, document, sentences.subList(0, Math.min(sentences.size(), remainingCount.get())), out);
                    return remainingCount.addAndGet(-sentences.size()) > 0;
                }));
    }

    /** Writes the documents that {@code selector} accepts, with any changes that it makes to them. */
    Path writeSelectedDocuments(Path file, BiPredicate<String, Document> selector) throws IOException {
        return writeCompressedFile(
                file,
                out -> forEachDocument((key, document) -> {
                    if (selector.test(key, document)) {
                        writeConllu(key, document, document.getSentences(), out);
                    }
                    return true;
                }));
    }

    /** Writes each sentence as a separate document, so that each becomes one Kafka record. */
    Path writeSentencesAsDocuments(Path file) throws IOException {
        AtomicLong sentenceNumber = new AtomicLong();
        return writeCompressedFile(
                file,
                out -> forEachDocument((key, document) -> {
                    for (Sentence sentence : document.getSentences()) {
                        writeConllu("s" + sentenceNumber.incrementAndGet(), document, List.of(sentence), out);
                    }
                    return true;
                }));
    }

    /** Writes the plain text of the first {@code count} documents as JSON Lines. */
    Path writeRawArticles(int count, Path file) throws IOException {
        AtomicInteger remainingCount = new AtomicInteger(count);
        return writeCompressedFile(
                file,
                out -> forEachDocument((key, document) -> {
                    String text = document.getSentences().stream()
                            .map(BenchmarkCorpus::joinForms)
                            .collect(Collectors.joining());
                    out.write(Json.MAPPER.createObjectNode().put("id", key).put("text", text) + "\n");
                    return remainingCount.decrementAndGet() > 0;
                }));
    }

    /** Writes the corpus followed by {@code copyCount - 1} copies modified by {@link DocumentMutator}. */
    Path writeScaledCorpus(int copyCount, Path file) throws IOException {
        DocumentMutator mutator = new DocumentMutator(this);
        return writeCompressedFile(
                file,
                out -> IntStream.range(0, copyCount)
                        .forEach(copyNumber -> forEachDocument((key, document) -> {
                            writeConllu(
                                    key + "-" + copyNumber,
                                    document,
                                    (copyNumber == 0 ? document : mutator.mutate(document, copyNumber)).getSentences(),
                                    out);
                            return true;
                        })));
    }

    private static Path writeCompressedFile(Path file, ContentWriter contentWriter) throws IOException {
        try (Writer out = new BufferedWriter(
                new OutputStreamWriter(new ZstdOutputStream(Files.newOutputStream(file), 1), UTF_8), 1 << 16)) {
            contentWriter.write(out);
        }
        return file;
    }

    private static void writeConllu(String id, Document document, List<Sentence> sentences, Writer out)
            throws IOException {
        StringBuilder text = new StringBuilder(
                "# newdoc id = " + id + "\n# date = " + Objects.toString(document.getDate(), "") + "\n");
        for (Sentence sentence : sentences) {
            int tokenNumber = 0;
            for (Token token : sentence.getTokens()) {
                text.append(++tokenNumber)
                        .append('\t')
                        .append(token.getForm())
                        .append('\t')
                        .append(Objects.toString(token.getLemma(), "_"));
                text.append('\t')
                        .append(token.getUpos())
                        .append('\t')
                        .append(Objects.toString(token.getXpos(), "_"))
                        .append("\t_\t");
                text.append(Objects.toString(token.getHead(), "_"))
                        .append('\t')
                        .append(Objects.toString(token.getRelation(), "_"));
                text.append(token.getSpaceAfter() ? "\t_\t_\n" : "\t_\tSpaceAfter=No\n");
            }
            text.append('\n');
        }
        out.append(text);
    }

    static String joinForms(Sentence sentence) {
        return sentence.getTokens().stream()
                .map(token -> token.getForm() + (token.getSpaceAfter() ? " " : ""))
                .collect(Collectors.joining());
    }

    static int countTokens(Document document) {
        return document.getSentences().stream()
                .mapToInt(sentence -> sentence.getTokens().size())
                .sum();
    }
}
