package org.lexstream.testing;

import static org.lexstream.testing.NaivePaperOracle.getLemma;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.Reservoir;
import org.lexstream.testing.NaiveDefaultReranker.Scored;
import org.lexstream.testing.SyntheticCorpus.Edge;
import org.lexstream.testing.SyntheticCorpus.GeneratedSentence;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The default recipe of docs/internals/method.md as a batch over {@link SyntheticCorpus}, like {@link NaivePaperOracle}. */
public final class NaiveDefaultOracle {
    private static final double[] CHANNEL_WEIGHTS = {1 / 2.2, 0.6 / 2.2, 0.6 / 2.2};

    private final Settings settings;
    private final Map<Word, Integer> frequency = new TreeMap<>();
    private final Map<Word, Map<String, Integer>> forms = new HashMap<>();
    private final Map<String, Integer> lemmas = new HashMap<>();
    private final List<Map<Word, Map<String, Integer>>> counts =
            List.of(new HashMap<>(), new HashMap<>(), new HashMap<>());
    private final Map<Word, TreeMap<Long, Set<String>>> occurrences = new HashMap<>();
    private final Map<Map.Entry<WordClass, Integer>, Map<String, Integer>> columnSums = new HashMap<>();
    private final Map<Word, List<Map<String, Long>>> profiles = new TreeMap<>();
    private final Map<Word, List<Scored>> initialNeighbors = new TreeMap<>();

    public NaiveDefaultOracle(List<GeneratedSentence> sentences, Settings settings) {
        this.settings = settings;
        Set<Sentence> seen = new HashSet<>();
        sentences.stream().filter(made -> seen.add(made.sentence())).forEach(this::countSentence);
        frequency.keySet().stream()
                .filter(this::isEntry)
                .forEach(word -> profiles.put(
                        word,
                        IntStream.range(0, counts.size())
                                .mapToObj(channel -> computeWeights(word, channel))
                                .toList()));
        profiles.keySet().forEach(word -> initialNeighbors.put(word, findInitialNeighbors(word)));
    }

    /** Returns the lists, ranked with the definitions in {@code space}. */
    public List<String> formatLines(ConceptSpace space) {
        NaiveJointReranker jointReranker = new NaiveJointReranker(
                space,
                new NaiveDefaultReranker(frequency, forms, profiles, initialNeighbors),
                frequency,
                initialNeighbors);
        return initialNeighbors.keySet().stream()
                .flatMap(entry -> rerank(entry, jointReranker).stream())
                .toList();
    }

    private void countSentence(GeneratedSentence made) {
        List<Token> tokens = made.sentence().getTokens();
        List<String> tags = tokens.stream().map(Token::getUpos).toList();
        List<Edge> edges = new ArrayList<>(made.edges());
        for (int i = 0; i < tags.size() && !made.edges().isEmpty(); i++) {
            if (tags.get(i).equals("DET")) {
                edges.add(new Edge(i + tags.subList(i, tags.size()).indexOf("NOUN"), "det", i));
            } else if (tags.get(i).equals("ADP")) {
                edges.add(new Edge(tags.indexOf("VERB"), "prep", i));
            }
        }
        long id = NaivePaperOracle.computeSentenceId(made);
        for (int i = 0; i < tags.size(); i++) {
            if (NaivePaperOracle.CONTENT_TAGS.contains(tags.get(i))) {
                Word word = NaivePaperOracle.toWord(tokens.get(i));
                lemmas.merge(word.lemma(), 1, Integer::sum);
                countOccurrence(word, id, tokens, edges, i, i);
                if (i > 0 && Set.of("ADJ NOUN", "PROPN PROPN").contains(tags.get(i - 1) + " " + tags.get(i))) {
                    countOccurrence(
                            new Word(getLemma(tokens.get(i - 1)) + " " + word.lemma(), word.pos()),
                            id,
                            tokens,
                            edges,
                            i - 1,
                            i);
                }
            }
        }
    }

    private void countOccurrence(Word word, long sentence, List<Token> tokens, List<Edge> edges, int first, int last) {
        frequency.merge(word, 1, Integer::sum);
        String form = String.join(
                " ",
                tokens.subList(first, last + 1).stream().map(Token::getForm).toList());
        forms.computeIfAbsent(word, _ -> new HashMap<>()).merge(form, 1, Integer::sum);
        occurrences
                .computeIfAbsent(word, absent -> new TreeMap<>())
                .putIfAbsent(
                        Reservoir.computePriority(word.computeId(), sentence),
                        NaivePaperOracle.extractLocalFeatures(tokens, first, last));
        for (Edge edge : edges) {
            boolean governs = edge.governor() >= first && edge.governor() <= last;
            if (governs != (edge.dependent() >= first && edge.dependent() <= last)) {
                String kind = edge.relation().equals("conj") ? "conj" : edge.relation() + governs;
                addContext(0, word, kind + getLemma(tokens.get(governs ? edge.dependent() : edge.governor())));
            }
        }
        for (int offset : new int[] {-2, -1, 1, 2}) {
            NaivePaperOracle.findTokenAtOffset(tokens, first, last, offset)
                    .ifPresent(token -> addContext(1, word, offset + getLemma(token)));
        }
        for (int side : new int[] {-1, 1}) {
            IntStream.range(1, tokens.size())
                    .boxed()
                    .flatMap(distance ->
                            NaivePaperOracle.findTokenAtOffset(tokens, first, last, side * distance).stream())
                    .filter(token -> NaivePaperOracle.CONTENT_TAGS.contains(token.getUpos()))
                    .limit(2)
                    .forEach(token -> addContext(2, word, getLemma(token)));
        }
    }

    private void addContext(int channel, Word word, String context) {
        counts.get(channel).computeIfAbsent(word, absent -> new HashMap<>()).merge(context, 1, Integer::sum);
    }

    private static boolean isTerm(Word word) {
        return word.lemma().contains(" ");
    }

    private boolean isEntry(Word word) {
        int threshold = settings.get(Settings.THRESHOLD);
        double n = frequency.get(word);
        if (!isTerm(word)) {
            // Every proper noun of the corpus is part of a name of two words.
            return n >= threshold && word.pos() != WordClass.PROPN;
        }
        String[] ends = word.lemma().split(" ", -1);
        double total = lemmas.values().stream().mapToInt(count -> count).sum();
        return n >= 2 * threshold
                && Math.log(n * total / lemmas.get(ends[0]) / lemmas.get(ends[1]))
                        >= (word.pos() == WordClass.PROPN ? 0.25 : n >= 20 * threshold ? 0.35 : 0.4)
                                * Math.log(total / n);
    }

    private static Map<String, Integer> sumColumns(WordClass pos, Map<Word, Map<String, Integer>> channel) {
        Map<String, Integer> columns = new HashMap<>();
        channel.forEach((word, row) -> row.forEach(
                (context, n) -> columns.merge(context, word.pos() == pos && !isTerm(word) ? n : 0, Integer::sum)));
        return columns;
    }

    private Map<String, Long> computeWeights(Word word, int channelIndex) {
        Map<Word, Map<String, Integer>> channel = counts.get(channelIndex);
        Map<String, Integer> columns =
                columnSums.computeIfAbsent(Map.entry(word.pos(), channelIndex), _ -> sumColumns(word.pos(), channel));

        double total = columns.values().stream()
                        .mapToLong(n -> Math.round(1024 * Math.pow(n, 0.75)))
                        .sum()
                / 1024.0;
        Map<String, Integer> row = channel.getOrDefault(word, Map.of());
        double rowTotal = row.values().stream().mapToInt(n -> n).sum();
        Map<String, Long> weights = new HashMap<>();
        row.forEach((context, n) -> {
            double column = Math.max(n, columns.get(context));
            double pmi = Math.max(0, Math.log(n * total / rowTotal / Math.pow(column, 0.75)) - 0.5);
            weights.put(context, Math.round(128 * Math.pow(pmi, 0.75) * n / (n + 0.4) * column / (column + 4)));
        });
        weights.values().removeIf(weight -> weight == 0);
        return weights;
    }

    private List<Scored> findInitialNeighbors(Word entry) {
        return profiles.keySet().stream()
                .filter(other ->
                        other.pos() == entry.pos() && !containsPart(entry, other) && !containsPart(other, entry))
                .map(other -> compare(entry, other))
                .filter(scored -> scored.cosine() > 0)
                .sorted(Comparator.comparingDouble(Scored::cosine).reversed())
                .limit(150)
                .toList();
    }

    private static boolean containsPart(Word whole, Word part) {
        return (" " + whole.lemma() + " ").contains(" " + part.lemma() + " ");
    }

    private Scored compare(Word entry, Word other) {
        double sum = 0;
        double roots = 0;
        double shared = 0;
        for (int c = 0; c < CHANNEL_WEIGHTS.length; c++) {
            Map<String, Long> one = profiles.get(entry).get(c);
            Map<String, Long> two = profiles.get(other).get(c);
            double cosine = NaivePaperOracle.computeCosine(one, two);
            sum += CHANNEL_WEIGHTS[c] * cosine;
            roots += CHANNEL_WEIGHTS[c] * Math.sqrt(cosine);
            shared += one.isEmpty() || two.isEmpty() ? 0 : CHANNEL_WEIGHTS[c];
        }
        return new Scored(other, (float) sum, (float) (roots * roots / (shared * sum)));
    }

    private List<Set<String>> getSamples(Word word, int most) {
        return occurrences.get(word).values().stream()
                .limit(Math.min(most, settings.getMethodConfig().counting().reservoirSize()))
                .toList();
    }

    private List<String> rerank(Word entry, NaiveJointReranker jointReranker) {
        List<Scored> first = initialNeighbors.get(entry);
        int size = first.size();
        int[] votes = new int[size];
        int[] tried = new int[size];
        int judged = Math.min(20, size / 2);
        int negatives = Math.min(8, size - judged);
        if (judged > 0) {
            Predicate<Set<String>> classifier =
                    NaivePaperOracle.train(
                            0.1,
                            1,
                            getSamples(entry, 32),
                            IntStream.range(0, negatives)
                                    .boxed()
                                    .flatMap(n -> getSamples(
                                            first.get(size - 1 - n * (size - judged) / negatives)
                                                    .word(),
                                            32 / negatives)
                                            .stream())
                                    .toList());
            for (int i = 0; i < judged; i++) {
                tried[i] = getSamples(first.get(i).word(), 32).size();
                votes[i] = (int) getSamples(first.get(i).word(), 32).stream()
                        .filter(classifier)
                        .count();
            }
        }
        double rate =
                IntStream.of(votes).sum() / Math.max(1.0, IntStream.of(tried).sum());
        int maxTried = Math.max(1, IntStream.of(tried).max().orElse(0));
        NaiveDefaultReranker reranker = new NaiveDefaultReranker(frequency, forms, profiles, initialNeighbors);
        double[] scores = IntStream.range(0, size)
                .mapToDouble(i -> reranker.computeScore(entry, i, (votes[i] - rate * tried[i]) / maxTried))
                .toArray();
        return jointReranker.sortNeighbors(entry, scores).stream()
                .limit(100)
                .map(i -> NaivePaperOracle.formatLine(
                        entry,
                        frequency.get(entry),
                        first.get(i).word().lemma(),
                        first.get(i).cosine(),
                        i + 1,
                        votes[i],
                        tried[i],
                        false))
                .toList();
    }
}
