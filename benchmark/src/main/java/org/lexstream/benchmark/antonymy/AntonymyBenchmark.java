package org.lexstream.benchmark.antonymy;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.Stream;
import org.lexstream.conceptual.antonymy.AntonymyScorer;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.antonymy.CorpusStatistics;
import org.lexstream.conceptual.antonymy.RelationClassifier;
import org.lexstream.conceptual.learning.BaseLexicon;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.WordNet;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Measures the accuracy of antonym detection. docs/internals/antonymy-quality.md reports the results. */
@Command(name = "AntonymyBenchmark", mixinStandardHelpOptions = true)
public final class AntonymyBenchmark {
    private static final int FOLD_COUNT = 5;
    private static final String ANTONYM_POINTER = "!";

    private record WordPair(Word entry, Word neighbor) {
        WordPair reversed() {
            return new WordPair(/* entry= */ neighbor, /* neighbor= */ entry);
        }
    }

    /** WordNet without the antonym pointers of one fold, and the pairs that those pointers linked. */
    private record Fold(List<Synset> synsets, Set<WordPair> heldOutPairs) {}

    private record PredictionCount(int antonymCount, int pairCount) {
        PredictionCount plus(PredictionCount other) {
            return new PredictionCount(antonymCount + other.antonymCount, pairCount + other.pairCount);
        }
    }

    private final ConceptInventory inventory = ConceptInventory.loadBuiltIn("en");

    public static void main(String[] args) {
        System.exit(new CommandLine(new AntonymyBenchmark()).execute(args));
    }

    @Command(name = "gold", description = "Score the test sets in DIR, with and without antonymy in learning.")
    void evaluateTestSets(@Parameters(paramLabel = "DIR") Path directory) throws IOException {
        List<Synset> synsets = BaseLexicon.loadSynsets();
        for (boolean useAntonymy : List.of(true, false)) {
            ConceptSpace space = ConceptSpace.ofSynsets(inventory, useAntonymy, synsets);
            ConceptQueries queries = new ConceptQueries(space, CorpusStatistics.EMPTY);
            System.out.println("antonymy in learning: " + useAntonymy);
            printScores(
                    "all evidence",
                    directory,
                    (a, b) -> queries.scoreOpposition(a, b).score());
            printScores("vectors alone", directory, (a, b) -> scoreVectors(space, a, b));
        }
    }

    @Command(name = "hidden", description = "Cross-validate antonym labels on the mutual neighbors in a TSV export.")
    void crossValidateLabels(@Parameters(paramLabel = "EXPORT") Path exportFile) throws IOException {
        List<Synset> synsets = BaseLexicon.loadSynsets();
        List<WordPair> pairs = readMutualNeighbors(exportFile);
        Map<String, PredictionCount> countsByCategory = new TreeMap<>();
        for (int foldIndex = 0; foldIndex < FOLD_COUNT; foldIndex++) {
            Fold fold = createFold(synsets, foldIndex);
            ConceptSpace space = ConceptSpace.ofSynsets(inventory, true, fold.synsets());
            for (WordPair pair : pairs) {
                Headword entry = space.findHeadword(pair.entry());
                Headword neighbor = space.findHeadword(pair.neighbor());
                if (entry == null || neighbor == null || AntonymyScorer.getListedAntonymStrength(entry, neighbor) > 0) {
                    continue;
                }
                String category = "other pairs";
                if (fold.heldOutPairs().contains(pair)) {
                    category = "held-out antonyms";
                } else if (AntonymyScorer.areListedSynonyms(entry, neighbor)) {
                    category = "synonyms";
                }
                boolean isAntonym =
                        new RelationClassifier(space, pair.entry()).inferAntonym(pair.neighbor(), neighbor, true);
                countsByCategory.merge(category, new PredictionCount(isAntonym ? 1 : 0, 1), PredictionCount::plus);
            }
        }
        countsByCategory.forEach((category, count) -> System.out.printf(
                "%s labelled antonym: %d of %d, %.1f%%%n",
                category, count.antonymCount(), count.pairCount(), 100.0 * count.antonymCount() / count.pairCount()));
    }

    private static double scoreVectors(ConceptSpace space, String first, String second) {
        AntonymyScorer scorer = new AntonymyScorer(space);
        double maxScore = AntonymyScorer.MIN_SCORE;
        for (WordClass pos : WordNet.CLASSES) {
            Headword a = space.findHeadword(Word.of(first, pos));
            Headword b = space.findHeadword(Word.of(second, pos));
            if (a != null && b != null) {
                maxScore = Math.max(maxScore, scorer.scoreVectors(a, b));
            }
        }
        return maxScore;
    }

    private static void printScores(String name, Path directory, ToDoubleBiFunction<String, String> scorer)
            throws IOException {
        double accuracy = computeClosestOppositeAccuracy(directory.resolve("closest-opposite-dev.txt"), scorer);
        System.out.printf("  %-14s closest opposite %.3f", name, accuracy);
        for (String pos : List.of("adjective", "verb", "noun")) {
            System.out.printf(
                    ", %s F1 %.3f", pos, computeF1(directory.resolve("antonym-or-synonym-" + pos + ".tsv"), scorer));
        }
        System.out.println();
    }

    /** Each line of {@code file} has the form {@code target: choice choice ... :: answer}. */
    private static double computeClosestOppositeAccuracy(Path file, ToDoubleBiFunction<String, String> scorer)
            throws IOException {
        List<String> questions = Files.readAllLines(file);
        int correctCount = 0;
        for (String question : questions) {
            List<String> words = List.of(question.strip().split("[: ]+", -1));
            String prediction = words.subList(1, words.size() - 1).stream()
                    .max(Comparator.comparingDouble(choice -> scorer.applyAsDouble(words.getFirst(), choice)))
                    .orElseThrow();
            if (prediction.equals(words.getLast())) {
                correctCount++;
            }
        }
        return correctCount / (double) questions.size();
    }

    /** Each line of {@code file} has two words and a label, 1 for antonyms or 0 for synonyms, separated by tabs. */
    private static double computeF1(Path file, ToDoubleBiFunction<String, String> scorer) throws IOException {
        int truePositiveCount = 0;
        int errorCount = 0;
        for (String line : Files.readAllLines(file)) {
            String[] cells = line.split("\t", -1);
            boolean predicted = scorer.applyAsDouble(cells[0], cells[1]) > AntonymyScorer.ANTONYM_THRESHOLD;
            boolean expected = cells[2].equals("1");
            if (predicted != expected) {
                errorCount++;
            } else if (expected) {
                truePositiveCount++;
            }
        }
        return 2.0 * truePositiveCount / (2 * truePositiveCount + errorCount);
    }

    /** Returns the pairs of mutual neighbors, in both directions, without proper nouns. */
    private static List<WordPair> readMutualNeighbors(Path exportFile) throws IOException {
        Set<WordPair> pairs = new HashSet<>();
        try (Stream<String> lines = Files.lines(exportFile)) {
            lines.skip(1).forEach(line -> {
                String[] cells = line.split("\t", -1);
                WordClass pos = WordClass.valueOf(cells[1]);
                int rank = Integer.parseInt(cells[2]);
                if (pos != WordClass.PROPN && rank <= RelationClassifier.MAX_MUTUAL_RANK) {
                    pairs.add(new WordPair(new Word(cells[0], pos), new Word(cells[3], pos)));
                }
            });
        }
        return pairs.stream().filter(pair -> pairs.contains(pair.reversed())).toList();
    }

    /** The fold of a pair is a symmetric hash of its lemmas, so both directions of a link are held out together. */
    private static Fold createFold(List<Synset> synsets, int foldIndex) {
        Map<String, Synset> synsetsByKey = new HashMap<>();
        synsets.forEach(synset -> synsetsByKey.put(synset.pos().name() + synset.offset(), synset));
        Fold fold = new Fold(new ArrayList<>(), new HashSet<>());
        for (Synset synset : synsets) {
            List<Synset.Pointer> retainedPointers = new ArrayList<>();
            for (Synset.Pointer pointer : synset.pointers()) {
                if (pointer.symbol().equals(ANTONYM_POINTER)) {
                    Synset target =
                            requireNonNull(synsetsByKey.get(pointer.pos().name() + pointer.offset()));
                    Word a = Word.of(synset.members().get(pointer.source() - 1), synset.pos());
                    Word b = Word.of(target.members().get(pointer.target() - 1), target.pos());
                    if (Math.floorMod(Hashes.of(a.lemma()) + Hashes.of(b.lemma()), FOLD_COUNT) == foldIndex) {
                        fold.heldOutPairs().add(new WordPair(a, b));
                        continue;
                    }
                }
                retainedPointers.add(pointer);
            }
            fold.synsets()
                    .add(new Synset(synset.pos(), synset.offset(), synset.members(), retainedPointers, synset.gloss()));
        }
        return fold;
    }
}
