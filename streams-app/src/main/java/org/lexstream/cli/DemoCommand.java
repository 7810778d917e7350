package org.lexstream.cli;

import static java.util.Objects.requireNonNull;
import static org.lexstream.cli.DemoCorpus.DOCUMENT_COUNT;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.antonymy.DictionaryNeighbors;
import org.lexstream.http.routes.HttpApi;
import org.lexstream.lexicon.LexiconAdmin;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Ingests the {@link DemoCorpus} in batches of increasing size, and prints sample lists before the first and after each. */
@Command(
        description =
                "Build a small lexicon from WordNet's glosses and examples, and show how its lists improve. Works offline.")
final class DemoCommand extends ServingCommand {
    private static final List<Integer> BATCH_END_INDEXES =
            List.of(DOCUMENT_COUNT / 16, DOCUMENT_COUNT / 4, DOCUMENT_COUNT);
    private static final int MAX_NEIGHBORS = 7;
    private static final List<Word> SAMPLE_WORDS = List.of(
            new Word("money", WordClass.NOUN),
            new Word("ship", WordClass.NOUN),
            new Word("disease", WordClass.NOUN),
            new Word("lighthouse", WordClass.NOUN),
            new Word("destroy", WordClass.VERB),
            new Word("large", WordClass.ADJ),
            new Word("quickly", WordClass.ADV));

    @Option(names = "--stay", description = "Keep serving the page afterwards, until stopped. Implied by --port.")
    boolean stay;

    private @Nullable DemoCorpus corpus;

    @Override
    void prepare() {
        // Ignore the environment's defaults, which may name a production lexicon.
        CommandLine.ParseResult parseResult = spec.commandLine().getParseResult();
        if (!parseResult.hasMatchedOption("--data")) {
            lexiconOptions.dataDirectory = Path.of("lexstream-demo");
        }
        if (!parseResult.hasMatchedOption("--config")) {
            lexiconOptions.configFile = null;
        }
        corpus = DemoCorpus.loadAsync();
    }

    @Override
    void serve(LexiconInstance instance, HttpApi server) throws InterruptedException {
        getErr().println("The page is at " + server.getBaseUri());
        getErr().printf(
                        "Tagging WordNet's glosses and examples, and streaming them to Kafka at %s.%n",
                        instance.getClient().getCluster().bootstrapServers());
        LexiconAdmin admin = instance.getAdmin();
        printSampleLists(instance.getReader());
        int startIndex = 0;
        for (int endIndex : BATCH_END_INDEXES) {
            // A batch that is sent at once is processed as a bulk load, without live reranking.
            admin.getIngestion().sendDocuments(requireNonNull(corpus).annotateDocuments(startIndex, endIndex));
            admin.getRefreshes().runRefresh();
            printSampleLists(instance.getReader());
            startIndex = endIndex;
        }
        printNextCommands();
        getOut().flush();
        if (stay || port != null) {
            getErr().println("Serving " + server.getBaseUri() + "?word=ship until you press Ctrl-C.");
            instance.awaitFailure();
        }
    }

    private void printSampleLists(LexiconReader reader) {
        LexiconStatus status = reader.getStatus();
        Map<String, List<String>> lists = new LinkedHashMap<>();
        Map<String, List<String>> dictionaryLists = new LinkedHashMap<>();
        for (Word word : SAMPLE_WORDS) {
            lists.put(
                    word.lemma(),
                    reader.getView().findNeighborLemmas(word).stream()
                            .limit(MAX_NEIGHBORS)
                            .toList());
            dictionaryLists.put(
                    word.lemma(),
                    reader.getAnswers().answerQuery(word.lemma(), word.pos(), MAX_NEIGHBORS).dictionary().stream()
                            .flatMap(list -> list.neighbors().stream())
                            .map(DictionaryNeighbors.DictionaryNeighbor::lemma)
                            .toList());
        }
        if (json) {
            printJson(Map.of(
                    "tokens",
                    status.tokens(),
                    "entries",
                    status.entries(),
                    "lists",
                    lists,
                    "dictionary",
                    dictionaryLists));
        } else {
            printLine("%nAfter %,d tokens, %,d entries:", status.tokens(), status.entries());
            lists.forEach((lemma, list) -> {
                printList(lemma, "dictionary", dictionaryLists.getOrDefault(lemma, List.of()));
                printList(lemma, "corpus", list);
            });
        }
        getOut().flush();
    }

    private void printList(String lemma, String source, List<String> neighbors) {
        if (!neighbors.isEmpty()) {
            printLine("  %-11s %-11s %s", lemma, source, String.join(", ", neighbors));
        }
    }

    private void printNextCommands() {
        PrintWriter writer = json ? getErr() : getOut();
        writer.printf("""

                Try next:
                  ./lexstream neighbors ships --data %1$s
                  ./lexstream explain ship boat --data %1$s
                  ./lexstream examples ship --data %1$s
                  ./lexstream run --data %1$s     # serves the page
                  ./lexstream ingest YOUR_FILES
                """, lexiconOptions.dataDirectory);
    }
}
