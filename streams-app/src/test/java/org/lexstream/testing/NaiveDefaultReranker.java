package org.lexstream.testing;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.ranking.features.RankingModel;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The corpus features of docs/internals/method.md and their networks, computed pair by pair for {@link NaiveDefaultOracle}. */
final class NaiveDefaultReranker {
    /** The channel and the pattern of the oracle's contexts in each family. The first match counts. */
    private static final List<String> FAMILIES = List.of(
            "0conj",
            "0nsubjfalse",
            "0nsubjtrue",
            "0objfalse",
            "0objtrue",
            "0amodfalse",
            "0amodtrue",
            "0compoundfalse",
            "0compoundtrue",
            "0prep_(in|with)false",
            "0prep_(in|with)true",
            "0advmodtrue",
            "0",
            "1-1",
            "11",
            "1-2",
            "12",
            "2");

    private static final List<Pattern> FAMILY_PATTERNS =
            FAMILIES.stream().map(Pattern::compile).toList();
    private static final List<WordClass> HOMOGRAPH_CLASSES =
            List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ, WordClass.PROPN);

    private static final Map<String, Double> NAME_FACTORS =
            Map.of("AGREEMENT", 1.0, "FREQUENCY", 0.5, "CLASSIFIER", 0.5);

    record Scored(Word word, float cosine, float agreement) {}

    private final Map<Word, Integer> frequencies;
    private final Map<Word, Map<String, Integer>> forms;
    private final Map<Word, List<Map<String, Long>>> profiles;
    private final Map<Word, List<Scored>> initialNeighbors;
    private final Map<String, Integer> families = new HashMap<>();

    NaiveDefaultReranker(
            Map<Word, Integer> frequencies,
            Map<Word, Map<String, Integer>> forms,
            Map<Word, List<Map<String, Long>>> profiles,
            Map<Word, List<Scored>> initialNeighbors) {
        this.frequencies = frequencies;
        this.forms = forms;
        this.profiles = profiles;
        this.initialNeighbors = initialNeighbors;
    }

    /** Returns the score of the initial neighbor at {@code index}, whose sentences got {@code excessVotes}. */
    double computeScore(Word entry, int index, double excessVotes) {
        Scored neighbor = initialNeighbors.get(entry).get(index);
        Word word = neighbor.word();
        double logCosine = Math.log(neighbor.cosine());
        double logFrequency = Math.log(frequencies.get(word));
        double logRank = Math.log(index + 1);

        double capitalized = Math.sqrt(computeCapitalizedShare(word));

        List<Double> frequencyInputs = new ArrayList<>(List.of(
                Math.max(0, logFrequency - Math.log(frequencies.get(entry))), logFrequency, logCosine, logRank));
        for (Map<String, Long> vector : profiles.get(word)) {
            frequencyInputs.add(Math.log(vector.size() + 1));
            frequencyInputs.add(
                    vector.values().stream().mapToLong(weight -> weight).sum() / 128.0 / (vector.size() + 1));
        }
        Map<String, List<Double>> inputs = new TreeMap<>();
        inputs.put("AGREEMENT", List.of(Math.log(Math.max(0.5, neighbor.agreement())), logCosine, logFrequency));
        inputs.put(
                "HUBNESS",
                List.of(
                        -Math.log(computeDensity(word)),
                        Math.sqrt(initialNeighbors.get(word).getLast().cosine()),
                        logCosine));
        inputs.put("FREQUENCY", frequencyInputs);
        inputs.put(
                "SPELLING",
                List.of(
                        computeSpellingSimilarity(entry.lemma(), word.lemma()),
                        Math.min(9.0, word.lemma().length())));
        inputs.put(
                "INFLECTION",
                List.of(
                        computeInflectionSimilarity(entry, word),
                        capitalized,
                        Math.abs(capitalized - Math.sqrt(computeCapitalizedShare(entry))),
                        computeRoleSimilarity(entry, word),
                        logFrequency));
        inputs.put("HOMOGRAPHS", computeHomographInputs(entry, word));
        inputs.put("CLASSIFIER", computeClassifierInputs(entry, index, excessVotes));

        List<Double> entryInputs = List.of(
                Math.log(frequencies.get(entry)),
                Math.sqrt(computeDensity(entry)),
                entry.pos() == WordClass.VERB ? 1.0 : 0.0,
                entry.pos() == WordClass.ADJ || entry.pos() == WordClass.ADV ? 1.0 : 0.0);
        return logCosine
                + inputs.entrySet().stream()
                        .mapToDouble(feature ->
                                (entry.pos() == WordClass.PROPN ? NAME_FACTORS.getOrDefault(feature.getKey(), 0.0) : 1)
                                        * evaluateNetwork(
                                                feature.getKey(),
                                                Stream.concat(entryInputs.stream(), feature.getValue().stream())
                                                        .toList()))
                        .sum();
    }

    static double evaluateNetwork(String name, List<Double> inputs) {
        double[][] rows = RankingModel.getTrained().networks().get(name).rows();
        double score = 0;
        for (int unit = 0; unit < rows.length; unit++) {
            double sum = rows[unit][1];
            for (int i = 0; i < inputs.size(); i++) {
                sum += rows[unit][2 + i] * inputs.get(i);
            }
            score += rows[unit][0] * (unit == 0 ? sum : Math.max(0, sum));
        }
        return score;
    }

    double computeDensity(Word word) {
        return initialNeighbors.get(word).stream()
                .limit(10)
                .mapToDouble(Scored::cosine)
                .average()
                .orElseThrow();
    }

    private List<Double> computeClassifierInputs(Word entry, int index, double excessVotes) {
        List<Scored> list = initialNeighbors.get(entry);
        Scored neighbor = list.get(index);
        int negativeCount = Math.min(8, list.size() / 2);
        double[] outputs = new double[FAMILIES.size() + 6];
        for (int channel = 0; channel < 3 && index < 60; channel++) {
            Map<String, Long> first = profiles.get(entry).get(channel);
            Map<String, Long> second = profiles.get(neighbor.word()).get(channel);
            double norms = computeNorm(first) * computeNorm(second);
            for (String context :
                    first.keySet().stream().filter(second::containsKey).toList()) {
                double negativeShare = 0;
                for (int i = 0; i < negativeCount; i++) {
                    Word negative = list.get(list.size() - 1 - i * (list.size() / 2) / negativeCount)
                            .word();
                    negativeShare += profiles.get(negative).get(channel).containsKey(context) ? 1 : 0;
                }
                negativeShare /= Math.max(1, negativeCount);
                double product = first.get(context) * second.get(context) / norms;
                outputs[findFamily(channel + context)] += product * (1 - negativeShare);
                outputs[FAMILIES.size() + channel] += product * negativeShare;
                outputs[FAMILIES.size() + 3 + channel] += 1 / Math.sqrt(first.size() * second.size());
            }
        }
        List<Double> inputs = new ArrayList<>(List.of(excessVotes));
        Arrays.stream(outputs).forEach(output -> inputs.add(Math.sqrt(output / neighbor.cosine())));
        inputs.addAll(
                index < 60
                        ? List.of(Math.log(neighbor.cosine()), Math.log(frequencies.get(neighbor.word())), 1.0)
                        : List.of(0.0, 0.0, 0.0));
        return inputs;
    }

    private int findFamily(String context) {
        return families.computeIfAbsent(
                context,
                _ -> IntStream.range(0, FAMILIES.size())
                        .filter(i -> FAMILY_PATTERNS.get(i).matcher(context).lookingAt())
                        .findFirst()
                        .orElseThrow());
    }

    private static double computeNorm(Map<String, Long> vector) {
        return Math.sqrt(
                vector.values().stream().mapToDouble(weight -> weight * weight).sum());
    }

    private List<Double> computeHomographInputs(Word entry, Word word) {
        List<Double> inputs = new ArrayList<>(List.of(0.0));
        for (WordClass pos : HOMOGRAPH_CLASSES) {
            Word homograph = new Word(entry.lemma(), pos);
            for (Scored neighbor :
                    pos == entry.pos() ? List.<Scored>of() : initialNeighbors.getOrDefault(homograph, List.of())) {
                if (neighbor.word().lemma().equals(word.lemma())) {
                    inputs.set(0, inputs.getFirst() + neighbor.cosine() / computeDensity(homograph));
                }
            }
            inputs.add(computeUsage(word, pos));
            inputs.add(computeUsage(word, pos) * computeUsage(entry, pos));
        }
        return inputs;
    }

    private double computeUsage(Word word, WordClass pos) {
        Word homograph = new Word(word.lemma(), pos);
        return pos == word.pos() || !profiles.containsKey(homograph)
                ? 0
                : Math.sqrt(frequencies.get(homograph) / (double) (frequencies.get(homograph) + frequencies.get(word)));
    }

    double computeCapitalizedShare(Word word) {
        return forms.get(word).entrySet().stream()
                        .filter(form -> Character.isUpperCase(form.getKey().charAt(0)))
                        .mapToDouble(Map.Entry::getValue)
                        .sum()
                / frequencies.get(word);
    }

    private Map<String, Double> computeEndingShares(Word word) {
        Map<String, Double> shares = new HashMap<>();
        forms.get(word)
                .forEach((form, count) -> shares.merge(
                        form.equalsIgnoreCase(word.lemma()) ? "" : form.substring(form.length() - 1),
                        count / (double) frequencies.get(word),
                        Double::sum));
        return shares;
    }

    double computeInflectionSimilarity(Word first, Word second) {
        Map<String, Double> shares = computeEndingShares(second);
        return computeEndingShares(first).entrySet().stream()
                .mapToDouble(ending -> Math.sqrt(ending.getValue() * shares.getOrDefault(ending.getKey(), 0.0)))
                .sum();
    }

    private static List<String> extractNgrams(String word) {
        return IntStream.rangeClosed(3, 5)
                .boxed()
                .flatMap(n -> IntStream.rangeClosed(0, word.length() + 2 - n)
                        .mapToObj(i -> ("<" + word + ">").substring(i, i + n)))
                .toList();
    }

    static double computeSpellingSimilarity(String one, String two) {
        if ((one + two).contains(" ")) {
            return 0;
        }
        double likeness = Math.sqrt(extractNgrams(one).stream()
                        .filter(extractNgrams(two)::contains)
                        .count()
                / Math.sqrt(1.0 * extractNgrams(one).size() * extractNgrams(two).size()));
        for (int n = 1; n <= 4; n++) {
            likeness += (two.startsWith(one.substring(0, n)) ? 0.2 : 0)
                    + (two.endsWith(one.substring(one.length() - n)) ? 0.1 : 0);
        }
        return likeness - 0.35 * Math.abs(Math.log((double) one.length() / two.length()));
    }

    private double computeRoleSimilarity(Word first, Word second) {
        double[] firstShares = computeRoleShares(first);
        double[] secondShares = computeRoleShares(second);
        return IntStream.range(0, FAMILIES.size())
                .mapToDouble(family -> Math.sqrt(firstShares[family] * secondShares[family]))
                .sum();
    }

    private double[] computeRoleShares(Word word) {
        Map<String, Long> syntax = profiles.get(word).getFirst();
        double norm = computeNorm(syntax);
        double[] shares = new double[FAMILIES.size()];
        syntax.forEach((context, weight) -> shares[findFamily("0" + context)] += weight * weight / (norm * norm));
        return shares;
    }
}
