package org.lexstream.benchmark;

import java.io.IOException;
import java.util.List;

/** Measures each command that ends by itself. It changes the lexicon, so that must be a copy. */
record CommandScenario(String lexiconName, LexiconUnderTest lexicon) {
    void run() throws IOException, InterruptedException {
        List<String> nouns = lexicon.listNounLemmas();
        String word = nouns.get(nouns.size() / 2);
        String otherWord = nouns.get(nouns.size() / 3);
        LexiconUnderTest rebuilt =
                new LexiconUnderTest(lexicon.dataDirectory().resolveSibling("rebuilt"), lexicon.maxHeapSize());
        try {
            measureQueries(word, otherWord);
            measureExports();
            measureCommand("", "refresh");
            measureCommand("", "curate", "approve", word, otherWord, "--pos", "noun");
            measureCommand("", "curate", "undo");
            measureCommand("", "curate", "define", word, "a kind of " + otherWord, "--pos", "noun");
            measureCommand("", "curate", "declare", word + " " + otherWord, "--pos", "noun");
            measureCommand("", "rebuild", "--to", rebuilt.dataDirectory().toString());
            measureCommand("", "withdraw", lexicon.findDocumentId());
        } finally {
            rebuilt.delete();
            lexicon.delete();
        }
    }

    private void measureQueries(String word, String otherWord) throws IOException, InterruptedException {
        for (String command : List.of("status", "topics", "evaluate", "trends")) {
            measureCommand("", command);
        }
        for (String command : List.of(
                "neighbors",
                "examples",
                "concordance",
                "collocations",
                "frequency",
                "aliases",
                "senses",
                "concepts",
                "antonyms")) {
            measureCommand("", command, word);
        }
        for (String command : List.of("explain", "compare", "expand")) {
            measureCommand("", command, word, otherWord);
        }
        for (String command : List.of("similarity", "opposition")) {
            measureCommand(word + "\t" + otherWord + "\n", command);
        }
        measureCommand(word + "\n", "neighbors", "-");
        measureCommand(word + "\tThe " + word + " is here.\n", "disambiguate");
        for (String action : List.of("list", "queue", "export")) {
            measureCommand("", "curate", action);
        }
    }

    private void measureExports() throws IOException, InterruptedException {
        for (String format : List.of("tsv", "jsonl", "word2vec", "embeddings", "solr")) {
            measureCommand("", "export", "--format", format);
        }
    }

    /** A query that finds nothing exits with 1, so the exit code is reported with the time. */
    private void measureCommand(String input, String... arguments) throws IOException, InterruptedException {
        MeasuredProcess process =
                lexicon.startCommand(List.of(arguments), input).awaitExit();
        String message = process.getStderrPrefix().strip().lines().findFirst().orElse("");
        BenchmarkReport.printRow(
                lexiconName + ": " + String.join(" ", arguments),
                process,
                0,
                process.getExitCode() == 0 ? "" : "exit code " + process.getExitCode() + ": " + message);
    }
}
