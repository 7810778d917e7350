package org.lexstream.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.learning.Signature;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.io.Hashes;
import org.lexstream.testing.NaiveDefaultReranker.Scored;
import org.lexstream.text.Word;

/**
 * The steps of docs/internals/joint-ranking.md on maps, for {@link NaiveDefaultOracle}. It takes the learned senses as given,
 * and requires users' definitions that list no synonym or antonym and name no entry.
 */
public final class NaiveJointReranker {
    private record Weighted(Headword headword, double support, Map<Long, Double> vector, Map<Long, Double> signature) {}

    private final ConceptSpace space;
    private final NaiveDefaultReranker corpus;
    private final Map<Word, Integer> frequencies;
    private final Map<Word, List<Scored>> initialNeighbors;
    private final Map<Word, Weighted> weighted = new HashMap<>();

    NaiveJointReranker(
            ConceptSpace space,
            NaiveDefaultReranker corpus,
            Map<Word, Integer> frequencies,
            Map<Word, List<Scored>> initialNeighbors) {
        this.space = space;
        this.corpus = corpus;
        this.frequencies = frequencies;
        this.initialNeighbors = initialNeighbors;
        initialNeighbors.keySet().stream()
                .filter(word -> space.findHeadword(word) != null)
                .forEach(word -> weighted.put(word, weightSenses(word)));
    }

    /** Returns two senses, by id, for half of the nouns of a {@link SyntheticCorpus}. */
    public static Map<String, Definition> createDefinitions() {
        List<String> glosses = List.of("a tax", "a fee", "a bird", "an eagle", "a war", "a battle", "a disease");
        Random random = new Random(1);
        Map<String, Definition> definitions = new TreeMap<>();
        for (char topic = 'a'; topic <= 'f'; topic++) {
            for (char noun = 'a'; noun <= 'l'; noun = (char) (noun + 2)) {
                for (int number = 1; number <= 2; number++) {
                    String lemma = "noun" + topic + noun;
                    definitions.put(
                            lemma + number,
                            new Definition(
                                    lemma,
                                    Pos.NOUN,
                                    glosses.get(random.nextInt(glosses.size())),
                                    List.of(),
                                    List.of(),
                                    List.of(),
                                    List.of(),
                                    number));
                }
            }
        }
        return definitions;
    }

    /** Returns the indexes of the initial neighbors of {@code entry} in final order. */
    List<Integer> sortNeighbors(Word entry, double[] corpusScores) {
        List<Integer> corpusOrder = sortByScore(corpusScores);
        if (!weighted.containsKey(entry)) {
            return corpusOrder;
        }
        List<Double> dictionaryScores = corpusOrder.stream()
                .map(index -> computeDictionaryScore(
                        entry, initialNeighbors.get(entry).get(index)))
                .toList();
        double reliability = frequencies.get(entry) / (frequencies.get(entry) + 150.0);
        double[] scores = corpusScores.clone();
        for (int rank = 0; rank < scores.length; rank++) {
            double score = dictionaryScores.get(rank) == null
                    ? computePeerScore(dictionaryScores, rank)
                    : dictionaryScores.get(rank);
            scores[corpusOrder.get(rank)] += (1 - 0.4 * reliability) * score - (rank < 100 ? 0 : 1.5 * reliability);
        }
        List<Integer> order = sortByScore(scores);
        List<Integer> excess = order.stream()
                .filter(index -> corpusOrder.indexOf(index) >= 100)
                .skip(2)
                .toList();
        List<Integer> head = order.stream()
                .filter(index -> !excess.contains(index))
                .limit(10)
                .toList();
        return Stream.concat(head.stream(), order.stream()).distinct().toList();
    }

    private static List<Integer> sortByScore(double[] scores) {
        return IntStream.range(0, scores.length)
                .boxed()
                .sorted(Comparator.comparingDouble(i -> -scores[i]))
                .toList();
    }

    private static double computePeerScore(List<Double> scores, int rank) {
        for (int radius = 10; radius < 1_000; radius *= 2) {
            List<Double> peers =
                    scores.subList(Math.max(0, rank - radius), Math.min(scores.size(), rank + radius + 1)).stream()
                            .filter(Objects::nonNull)
                            .sorted()
                            .toList();
            if (!peers.isEmpty()) {
                return peers.get(Math.min(
                        peers.size() - 1, (int) ((0.66 + (1 - 0.66) / Math.sqrt(rank + 1)) * peers.size())));
            }
        }
        return 0;
    }

    /** Returns null for an undefined neighbor. */
    private Double computeDictionaryScore(Word entry, Scored neighbor) {
        Weighted first = weighted.get(entry);
        Weighted second = weighted.get(neighbor.word());
        if (second == null) {
            return null;
        }
        double entryFrequency = Math.log(frequencies.get(entry));
        double frequency = Math.log(frequencies.get(neighbor.word()));
        Word word = neighbor.word();
        List<Double> inputs =
                new ArrayList<>(List.of(entryFrequency, Math.sqrt(corpus.computeDensity(entry)), 0.0, 0.0));
        inputs.addAll(computeWordInputs(first));
        inputs.add(Math.sqrt(computeDotProduct(first.signature(), second.signature())));
        inputs.add(Math.sqrt(computeDotProduct(first.vector(), second.vector())));
        // Neither word names the other, and they have no shared sense, link or pole.
        inputs.addAll(Collections.nCopies(7, 0.0));
        inputs.addAll(List.of(
                frequency,
                Math.max(0, frequency - entryFrequency),
                Math.pow(neighbor.cosine(), 0.25),
                Math.log(corpus.computeDensity(word)),
                0.0,
                NaiveDefaultReranker.computeSpellingSimilarity(entry.lemma(), word.lemma()),
                Math.min(9.0, word.lemma().length()),
                corpus.computeInflectionSimilarity(entry, word),
                Math.sqrt(corpus.computeCapitalizedShare(word))));
        inputs.addAll(computeWordInputs(second));
        return NaiveDefaultReranker.evaluateNetwork("DICTIONARY", inputs);
    }

    /** The last input counts the senses of homographs, of which none is defined. */
    private static List<Double> computeWordInputs(Weighted word) {
        Headword headword = word.headword();
        return List.of(
                Math.pow(headword.senses().size(), 0.25),
                Math.pow(headword.familiarity(), 0.25),
                Math.pow(word.signature().size(), 0.25),
                Math.sqrt(word.support()),
                word.signature().get(Hashes.of(headword.word().lemma())),
                0.0);
    }

    private Weighted weightSenses(Word word) {
        Headword headword = space.findHeadword(word);
        List<SenseVector> senses = headword.senses();
        double[] votes = new double[senses.size()];
        double availableVotes = 0.1;
        for (int rank = 1; rank <= Math.min(30, initialNeighbors.get(word).size()); rank++) {
            Headword neighbor =
                    space.findHeadword(initialNeighbors.get(word).get(rank - 1).word());
            if (neighbor != null) {
                double[] affinities = senses.stream()
                        .mapToDouble(sense -> computeAffinity(sense, neighbor))
                        .toArray();
                for (int i = 0; i < votes.length; i++) {
                    votes[i] +=
                            affinities[i] / (0.01 + Arrays.stream(affinities).sum()) / (rank + 2);
                }
                availableVotes += 1.0 / (rank + 2);
            }
        }
        double support = (0.1 * 0.06 + Arrays.stream(votes).sum()) / availableVotes;
        double frequency = frequencies.get(word);
        for (int i = 0; i < votes.length; i++) {
            votes[i] = votes[i] / availableVotes
                    + (0.01 + 1 / frequency) * senses.get(i).weight();
        }
        double cutoff = 0.25 * frequency / (frequency + 150);
        Map<Long, Double> vector = new HashMap<>();
        Map<Long, Double> signature = new HashMap<>();
        for (int i = 0; i < votes.length; i++) {
            double weight = (votes[i] / Arrays.stream(votes).max().orElseThrow() - cutoff) / (1 - cutoff);
            if (weight > 0) {
                addScaled(vector, toMap(senses.get(i).vector()), Math.sqrt(weight));
                addScaled(signature, toMap(senses.get(i).signature()), Math.sqrt(weight));
            }
        }
        addScaled(normalize(vector), toMap(headword.vector()), 0.4);
        vector.replaceAll((_, weight) -> Math.sqrt(weight));
        signature.replaceAll((_, weight) -> Math.sqrt(weight));
        return new Weighted(headword, support, normalize(vector), normalize(signature));
    }

    private static double computeAffinity(SenseVector sense, Headword neighbor) {
        Map<Long, Double> signature = new HashMap<>();
        double norm = Math.sqrt(neighbor.senses().stream()
                .mapToDouble(other -> other.weight() * other.weight())
                .sum());
        neighbor.senses().forEach(other -> addScaled(signature, toMap(other.signature()), other.weight() / norm));
        double conceptCosine = computeDotProduct(toMap(sense.vector()), toMap(neighbor.vector()));
        return Math.pow(computeDotProduct(toMap(sense.signature()), signature) + 0.3 * conceptCosine * conceptCosine, 2)
                * Math.sqrt(sense.weight());
    }

    private static Map<Long, Double> toMap(ConceptVector vector) {
        return IntStream.range(0, vector.size())
                .boxed()
                .collect(Collectors.toMap(i -> (long) vector.getConceptAt(i), i -> (double) vector.getWeightAt(i)));
    }

    private static Map<Long, Double> toMap(Signature signature) {
        return IntStream.range(0, signature.size()).boxed().collect(Collectors.toMap(signature::getLemmaHashAt, i ->
                (double) signature.getWeightAt(i)));
    }

    private static void addScaled(Map<Long, Double> sum, Map<Long, Double> vector, double scale) {
        vector.forEach((key, weight) -> sum.merge(key, scale * weight, Double::sum));
    }

    private static Map<Long, Double> normalize(Map<Long, Double> vector) {
        double norm = Math.sqrt(computeDotProduct(vector, vector));
        vector.replaceAll((_, weight) -> weight / norm);
        return vector;
    }

    private static double computeDotProduct(Map<Long, Double> first, Map<Long, Double> second) {
        return first.entrySet().stream()
                .mapToDouble(entry -> entry.getValue() * second.getOrDefault(entry.getKey(), 0.0))
                .sum();
    }
}
