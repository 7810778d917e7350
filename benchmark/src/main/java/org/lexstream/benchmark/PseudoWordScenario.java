package org.lexstream.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.io.Hashes;
import org.lexstream.lexicon.query.Disambiguator;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.SenseFinder;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Measures sense induction on pseudo-words. Each pair of nouns is merged into one word in the corpus, most of which is
 * ingested. The raw sentences of the other documents are then tagged, and the tags compared with the original nouns.
 */
final class PseudoWordScenario {
    /** One document in this many is held out. */
    private static final int HELD_OUT_DIVISOR = 8;

    private static final int MAX_TEST_SENTENCES_PER_NOUN = 50;
    private static final int TIMED_SENTENCE_COUNT = 100_000;

    /** A held-out sentence in which {@code pseudoWord} has replaced {@code noun}. */
    private record TestSentence(String pseudoWord, String noun, String text) {}

    private record TaggedSentence(String noun, String senseId) {}

    private final List<List<String>> pairs = new ArrayList<>();
    private final List<String> oneSenseNouns = new ArrayList<>();
    private final Map<String, String> pseudoWordsByNoun = new HashMap<>();
    private final Map<String, List<TestSentence>> testSentencesByNoun = new HashMap<>();

    /** {@code wordFile} has a pair or a noun with one sense on each line; null selects the built-in English list. */
    PseudoWordScenario(@Nullable Path wordFile) throws IOException {
        try (InputStream in = wordFile == null
                ? requireNonNull(getClass().getResourceAsStream("sense-test-words.txt"))
                : Files.newInputStream(wordFile)) {
            new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .forEach(line -> addWords(List.of(Word.normalize(line).split(" ", -1))));
        }
    }

    private void addWords(List<String> nouns) {
        if (nouns.size() == 1) {
            oneSenseNouns.add(nouns.getFirst());
        } else {
            pairs.add(nouns);
            nouns.forEach(noun -> pseudoWordsByNoun.put(noun, String.join("", nouns)));
        }
    }

    void run(BenchmarkCorpus corpus, LexiconUnderTest lexicon, Path temporaryFile) throws Exception {
        corpus.writeSelectedDocuments(temporaryFile, (key, document) -> {
            boolean isHeldOut = Math.floorMod(Hashes.of(Keys.document(key)), HELD_OUT_DIVISOR) == 0;
            document.getSentences().forEach(sentence -> mergeNouns(sentence, isHeldOut));
            return !isHeldOut;
        });
        lexicon.measureBackfill("ingest the corpus with pseudo-words", List.of(temporaryFile));
        Files.delete(temporaryFile);
        List<List<TestSentence>> testSets = pairs.stream()
                .map(this::selectBalancedSentences)
                .filter(set -> !set.isEmpty())
                .toList();
        if (testSets.isEmpty()) {
            throw new IllegalArgumentException(
                    "the corpus has too few sentences with the nouns; name others with --sense-words");
        }
        try (ReplicaStore store = lexicon.openReplica()) {
            printAccuracy(new LexiconView(store), testSets);
        }
        measureThroughput(lexicon, testSets.stream().flatMap(List::stream).toList());
    }

    /** Replaces the nouns of the pairs in {@code sentence}. A plural keeps no trace of the noun that it was. */
    private void mergeNouns(Sentence sentence, boolean isHeldOut) {
        List<String> replacedNouns = new ArrayList<>();
        for (Token token : sentence.getTokens()) {
            String noun = Objects.toString(token.getLemma(), token.getForm()).toLowerCase(Locale.ROOT);
            String pseudoWord = pseudoWordsByNoun.get(noun);
            if (pseudoWord != null && token.getUpos().equals("NOUN")) {
                replacedNouns.add(noun);
                token.setForm(pseudoWord);
                token.setLemma(pseudoWord);
            }
        }
        if (isHeldOut && replacedNouns.size() == 1) {
            String noun = replacedNouns.getFirst();
            String text = BenchmarkCorpus.joinForms(sentence);
            testSentencesByNoun
                    .computeIfAbsent(noun, _ -> new ArrayList<>())
                    .add(new TestSentence(requireNonNull(pseudoWordsByNoun.get(noun)), noun, text));
        }
    }

    /** Returns equally many sentences for each noun of {@code pair}, evenly spread over the corpus. */
    private List<TestSentence> selectBalancedSentences(List<String> pair) {
        List<List<TestSentence>> lists = pair.stream()
                .map(noun -> testSentencesByNoun.getOrDefault(noun, List.of()))
                .toList();
        int count = lists.stream().mapToInt(List::size).reduce(MAX_TEST_SENTENCES_PER_NOUN, Math::min);
        return lists.stream()
                .flatMap(list -> IntStream.range(0, count).mapToObj(index -> list.get(index * list.size() / count)))
                .toList();
    }

    private void printAccuracy(LexiconView view, List<List<TestSentence>> testSets) {
        long startNanos = System.nanoTime();
        Disambiguator disambiguator = new Disambiguator(view);
        double meanRandIndex = testSets.stream()
                .mapToDouble(set -> computeAdjustedRandIndex(set.stream()
                        .map(sentence -> new TaggedSentence(
                                sentence.noun,
                                String.valueOf(disambiguator
                                        .disambiguate(sentence.pseudoWord, sentence.text, WordClass.NOUN)
                                        .sense())))
                        .toList()))
                .average()
                .orElse(0);
        int[] pseudoWordCounts = countSenses(view, testSets.stream().map(set -> set.getFirst().pseudoWord));
        int[] oneSenseCounts = countSenses(view, oneSenseNouns.stream());
        BenchmarkReport.printRow(
                "senses of pseudo-words",
                (System.nanoTime() - startNanos) / 1e9,
                String.format(
                        Locale.ROOT,
                        "adjusted Rand index %.3f on %d sentences of %d pairs, %.2f senses a word; %d of %d one-sense nouns split",
                        meanRandIndex,
                        testSets.stream().mapToInt(List::size).sum(),
                        testSets.size(),
                        IntStream.of(pseudoWordCounts).average().orElse(0),
                        IntStream.of(oneSenseCounts).filter(count -> count > 1).count(),
                        oneSenseCounts.length));
    }

    /** Returns the number of senses of each of {@code nouns} that has any. */
    private static int[] countSenses(LexiconView view, Stream<String> nouns) {
        SenseFinder finder = new SenseFinder(view);
        return nouns.flatMap(noun -> finder.findSenses(new Word(noun, WordClass.NOUN)).stream())
                .mapToInt(senses -> senses.getSenses().size())
                .toArray();
    }

    /** Returns 1 if the senses are the nouns, and about 0 if they are independent of them. */
    private static double computeAdjustedRandIndex(List<TaggedSentence> sentences) {
        double sameNoun = countEqualPairs(sentences, TaggedSentence::noun);
        double sameSense = countEqualPairs(sentences, TaggedSentence::senseId);
        double expected = sameNoun * sameSense / countEqualPairs(sentences, _ -> "");
        double range = (sameNoun + sameSense) / 2 - expected;
        return range == 0 ? 0 : (countEqualPairs(sentences, sentence -> sentence) - expected) / range;
    }

    private static double countEqualPairs(List<TaggedSentence> sentences, Function<TaggedSentence, Object> key) {
        Collection<Long> counts = sentences.stream()
                .collect(Collectors.groupingBy(key, Collectors.counting()))
                .values();
        return counts.stream().mapToDouble(count -> count * (count - 1) / 2.0).sum();
    }

    private static void measureThroughput(LexiconUnderTest lexicon, List<TestSentence> sentences) throws Exception {
        String input = IntStream.range(0, TIMED_SENTENCE_COUNT)
                .mapToObj(index -> sentences.get(index % sentences.size()))
                .map(sentence -> sentence.pseudoWord + '\t' + sentence.text + '\n')
                .collect(Collectors.joining());
        MeasuredProcess process = lexicon.startCommand(List.of("disambiguate"), input)
                .sampleUsage()
                .awaitSuccess();
        BenchmarkReport.printRow(
                String.format(Locale.ROOT, "disambiguate %,d sentences", TIMED_SENTENCE_COUNT),
                process,
                0,
                String.format(
                        Locale.ROOT,
                        "%,.0f sentences/s, startup included",
                        TIMED_SENTENCE_COUNT / process.getWallSeconds()));
    }
}
