package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.lexstream.config.Settings;
import org.lexstream.http.routes.HttpApi;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.OpenMode;
import org.rocksdb.util.Environment;

/**
 * The program that the launcher runs once for each of its two AOT caches, so that the JVM records the classes and method profiles of the service or of the queries. It also unpacks RocksDB's native library, which every process would otherwise do.
 */
public final class StartupTraining {
    private static final int SENTENCE_COUNT = 2_000;
    private static final int SENTENCES_PER_DOCUMENT = 20;
    private static final int LOOKUP_COUNT = 24;
    private static final int RAW_TEXT_COUNT = 20;
    private static final List<String> NOUNS = List.of(
            "ship", "boat", "river", "harbor", "sailor", "captain", "storm", "wind", "cargo", "island", "coast",
            "crew");
    private static final List<String> VERBS = List.of("reach", "follow", "avoid", "watch", "approach", "need");
    private static final List<String> ADJECTIVES = List.of("large", "small", "old", "new", "distant");
    private static final List<String> QUERIES = List.of(
            "status",
            "neighbors ship",
            "neighbors ships --json",
            "explain ship boat",
            "examples ship",
            "aliases ship",
            "concordance ship",
            "collocations ship",
            "compare ship boat",
            "frequency ship",
            "senses ship",
            "concepts ship",
            "antonyms large",
            "curate list");
    private static final List<String> ROUTES = List.of(
            "api/status", "api/search?prefix=sh", "api/examples?word=ship", "api/collocations?word=ship", "metrics");

    private StartupTraining() {}

    /**
     * {@code args} has a directory for the native library and the temporary files, and then {@code service} or {@code queries}.
     * The first creates the lexicon that the second reads and deletes.
     */
    public static void main(String[] args) throws IOException, InterruptedException {
        Path outputDirectory = Path.of(args[0]);
        DataDirectory directory = new DataDirectory(outputDirectory.resolve("training"));
        if (args[1].equals("service")) {
            String libraryName = Environment.getJniLibraryFileName("rocksdb");
            try (InputStream library = requireNonNull(Environment.class.getResourceAsStream('/' + libraryName))) {
                Files.copy(library, outputDirectory.resolve(libraryName));
            }
            Path corpus = Files.writeString(outputDirectory.resolve("training.conllu"), generateCorpus());
            Path article = Files.writeString(
                    outputDirectory.resolve("training.txt"),
                    String.join("\n\n", DemoCorpus.buildTexts().subList(0, RAW_TEXT_COUNT)));
            runCommand(Stream.of("ingest", corpus.toString(), article.toString()), directory);
            Files.delete(corpus);
            Files.delete(article);
            runService(directory);
        } else {
            QUERIES.forEach(query -> runCommand(Stream.of(query.split(" ")), directory));
            FileUtils.deleteDirectory(directory.path().toFile());
        }
        System.exit(0);
    }

    private static void runCommand(Stream<String> arguments, DataDirectory directory) {
        String[] args = Stream.concat(
                        arguments, Stream.of("--data", directory.path().toString()))
                .toArray(String[]::new);
        if (Main.run(new PrintWriter(Writer.nullWriter()), new PrintWriter(System.err, true, UTF_8), args) != 0) {
            throw new IllegalStateException("the command failed: " + String.join(" ", args));
        }
    }

    private static void runService(DataDirectory directory) throws IOException, InterruptedException {
        Settings settings = new Settings(Map.of(Settings.HTTP_PORT.key(), "0", Settings.BROKER_PORT.key(), "0"));
        try (HttpApi server = HttpApi.start(settings);
                LexiconInstance instance =
                        LexiconInstance.start(new LexiconLocator(directory, null, settings), OpenMode.SERVE)) {
            server.attach(instance);
            for (String route : ROUTES) {
                sendRequest(server.getBaseUri().resolve(route));
            }
            for (int index = 0; index < LOOKUP_COUNT; index++) {
                sendRequest(server.getBaseUri().resolve("api/entries?word=" + NOUNS.get(index % NOUNS.size())));
            }
        }
    }

    private static void sendRequest(URI uri) throws IOException {
        try (InputStream body = uri.toURL().openStream()) {
            body.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static String generateCorpus() {
        Random random = new Random(1);
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < SENTENCE_COUNT; index++) {
            if (index % SENTENCES_PER_DOCUMENT == 0) {
                text.append("# newdoc id = %d\n# date = %s\n"
                        .formatted(index, LocalDate.of(2020, 1, 1).plusDays(index / SENTENCES_PER_DOCUMENT)));
            }
            // Each noun prefers some contexts, so that they have a positive weight.
            int subject = random.nextInt(NOUNS.size());
            text.append("""
                    1\tThe\tthe\tDET\t_\t_\t3\tdet\t_\t_
                    2\t%1$s\t%1$s\tADJ\t_\t_\t3\tamod\t_\t_
                    3\t%2$ss\t%2$s\tNOUN\t_\t_\t4\tnsubj\t_\t_
                    4\t%3$s\t%3$s\tVERB\t_\t_\t0\troot\t_\t_
                    5\tthe\tthe\tDET\t_\t_\t6\tdet\t_\t_
                    6\t%4$s\t%4$s\tNOUN\t_\t_\t4\tobj\t_\t_
                    7\tnear\tnear\tADP\t_\t_\t8\tcase\t_\t_
                    8\t%5$s\t%5$s\tNOUN\t_\t_\t4\tobl\t_\tSpaceAfter=No
                    9\t.\t.\tPUNCT\t_\t_\t4\tpunct\t_\t_

                    """.formatted(
                            ADJECTIVES.get((subject + random.nextInt(2)) % ADJECTIVES.size()),
                            NOUNS.get(subject),
                            VERBS.get((subject + random.nextInt(2)) % VERBS.size()),
                            NOUNS.get(random.nextInt(NOUNS.size())),
                            NOUNS.get(random.nextInt(NOUNS.size()))));
        }
        return text.toString();
    }
}
