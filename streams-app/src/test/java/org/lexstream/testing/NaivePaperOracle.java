package org.lexstream.testing;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.codec.EntryMapper;
import org.lexstream.codec.TopicCodec;
import org.lexstream.config.Settings;
import org.lexstream.distributional.counting.Reservoir;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.ranking.Preset;
import org.lexstream.testing.SyntheticCorpus.Edge;
import org.lexstream.testing.SyntheticCorpus.GeneratedSentence;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Ferret's two recipes as a batch over strings and maps. It shares no counting, weighting or search code with the
 * product, only the hash that says which sentences are sampled.
 */
public final class NaivePaperOracle {
    static final Set<String> CONTENT_TAGS = Set.of("NOUN", "PROPN", "VERB", "ADJ", "ADV");
    private static final Set<String> CONTEXT_CLASSES = Set.of("NOUN", "VERB", "ADJ");
    private static final int[][] COLLOCATIONS = {
        {-3, -1}, {-2, -2}, {-2, -1}, {-1, -1}, {-2, 1}, {-1, 1}, {-1, 2}, {1, 1}, {1, 2}, {1, 3}, {2, 2}
    };

    private record Context(String kind, String lemma) {}

    private record Scored(Word word, float cosine) {}

    private final Settings settings;
    private final Map<Word, Integer> frequency = new TreeMap<>();
    private final Map<Word, Map<Context, Integer>> counts = new HashMap<>();
    private final Map<Word, TreeMap<Long, Set<String>>> occurrences = new HashMap<>();
    private final Map<WordClass, Map<Context, Integer>> columnsByClass = new HashMap<>();
    private final Map<Word, Map<Context, Long>> profiles = new TreeMap<>();

    public NaivePaperOracle(List<GeneratedSentence> sentences, Settings settings) {
        this.settings = settings;
        Set<Sentence> seen = new HashSet<>();
        sentences.stream().filter(made -> seen.add(made.sentence())).forEach(this::countSentence);
        frequency.forEach((word, count) -> {
            if (count >= settings.get(Settings.THRESHOLD)) {
                profiles.put(word, computeWeights(word));
            }
        });
    }

    /** A lexicon in the form that {@link #formatLines} gives. */
    public static List<String> formatLines(LexiconView lexicon) {
        List<String> lines = new ArrayList<>();
        lexicon.forEachEntry(entry -> entry.getNeighbors()
                .forEach(n -> lines.add(formatLine(
                        EntryMapper.toWord(entry.getLemma(), entry.getPos()),
                        entry.getFrequency(),
                        n.getLemma(),
                        n.getCosine(),
                        n.getInitialRank(),
                        n.getVotes(),
                        n.getSamples(),
                        n.getDemoted()))));
        return lines;
    }

    /** One line for each neighbor of each entry, in final order. */
    public List<String> formatLines() {
        return profiles.keySet().stream()
                .flatMap(entry -> rerank(entry, findInitialNeighbors(entry)).stream())
                .toList();
    }

    static String formatLine(
            Word entry,
            long frequency,
            String neighbor,
            float cosine,
            int rank,
            int votes,
            int samples,
            boolean demoted) {
        return "%s x%d: %s %s first=%d votes=%d/%d %s"
                .formatted(entry, frequency, neighbor, cosine, rank, votes, samples, demoted ? "demoted" : "kept");
    }

    static String getLemma(Token token) {
        return token.getLemma().toLowerCase(Locale.ROOT);
    }

    static Word toWord(Token token) {
        return new Word(getLemma(token), WordClass.valueOf(token.getUpos()));
    }

    private void countSentence(GeneratedSentence made) {
        List<Token> tokens = made.sentence().getTokens();
        long id = computeSentenceId(made);
        for (int i = 0; i < tokens.size(); i++) {
            if (CONTENT_TAGS.contains(tokens.get(i).getUpos())) {
                Word word = toWord(tokens.get(i));
                frequency.merge(word, 1, Integer::sum);
                occurrences
                        .computeIfAbsent(word, absent -> new TreeMap<>())
                        .putIfAbsent(Reservoir.computePriority(word.computeId(), id), extractFeatures(tokens, i));
            }
        }
        if (settings.get(Settings.PRESET) == Preset.PAPER) {
            for (Edge edge : made.edges()) {
                boolean directed = !edge.relation().equals("conj");
                addContext(
                        tokens.get(edge.governor()),
                        edge.relation() + (directed ? " down" : ""),
                        tokens.get(edge.dependent()));
                addContext(
                        tokens.get(edge.dependent()),
                        edge.relation() + (directed ? " up" : ""),
                        tokens.get(edge.governor()));
            }
        } else {
            List<Token> kept = tokens.stream()
                    .filter(token -> CONTEXT_CLASSES.contains(token.getUpos()))
                    .toList();
            for (int i = 1; i < kept.size(); i++) {
                addContext(kept.get(i), "", kept.get(i - 1));
                addContext(kept.get(i - 1), "", kept.get(i));
            }
        }
    }

    private static final DocumentDecoder DECODER = new DocumentDecoder(new TopicCodec(), "");

    static long computeSentenceId(GeneratedSentence made) {
        byte[] record = new TopicCodec().encode("", SyntheticCorpus.createDocument(List.of(made)));
        return DECODER.decode(record, new StoredDocument.RecordVersion(0, 0), problem -> {})
                .document()
                .block()
                .getSentenceId(0);
    }

    private void addContext(Token token, String kind, Token context) {
        if (CONTEXT_CLASSES.contains(context.getUpos())) {
            counts.computeIfAbsent(toWord(token), absent -> new HashMap<>())
                    .merge(new Context(kind, getLemma(context)), 1, Integer::sum);
        }
    }

    static Optional<Token> findTokenAtOffset(List<Token> tokens, int first, int last, int offset) {
        int at = (offset < 0 ? first : last) + offset;
        return at < 0 || at >= tokens.size() ? Optional.empty() : Optional.of(tokens.get(at));
    }

    static Set<String> extractLocalFeatures(List<Token> tokens, int first, int last) {
        IntFunction<Optional<Token>> token = offset -> findTokenAtOffset(tokens, first, last, offset);
        Set<String> features = new LinkedHashSet<>();
        for (int offset : new int[] {-3, -2, -1, 1, 2, 3}) {
            features.add("tag " + offset + " " + token.apply(offset).map(Token::getXpos));
        }
        for (int[] pair : COLLOCATIONS) {
            features.add(Arrays.toString(pair)
                    + token.apply(pair[0]).map(NaivePaperOracle::getLemma)
                    + token.apply(pair[1]).map(NaivePaperOracle::getLemma));
        }
        return features;
    }

    private static Set<String> extractFeatures(List<Token> tokens, int at) {
        Set<String> features = extractLocalFeatures(tokens, at, at);
        for (int i = 0; i < tokens.size(); i++) {
            if (i != at && CONTENT_TAGS.contains(tokens.get(i).getUpos())) {
                features.add("word " + getLemma(tokens.get(i)));
            }
        }
        return features;
    }

    private Map<Context, Integer> sumColumns(WordClass pos) {
        Map<Context, Integer> columns = new HashMap<>();
        counts.forEach((word, row) ->
                row.forEach((context, n) -> columns.merge(context, word.pos() == pos ? n : 0, Integer::sum)));
        return columns;
    }

    private Map<Context, Long> computeWeights(Word word) {
        Map<Context, Integer> columns = columnsByClass.computeIfAbsent(word.pos(), this::sumColumns);

        Map<Context, Integer> row = counts.getOrDefault(word, Map.of());
        double total = columns.values().stream().mapToInt(n -> n).sum();
        double rowTotal = row.values().stream().mapToInt(n -> n).sum();
        Map<Context, Long> weights = new HashMap<>();
        row.forEach((context, n) -> {
            int lemmaFrequency = CONTEXT_CLASSES.stream()
                    .mapToInt(pos -> frequency.getOrDefault(new Word(context.lemma, WordClass.valueOf(pos)), 0))
                    .sum();
            if (n > 1 && lemmaFrequency >= settings.get(Settings.THRESHOLD)) {
                weights.put(
                        context,
                        Math.max(0, Math.round(128 * Math.log(n * total / (rowTotal * columns.get(context))))));
            }
        });
        return weights;
    }

    private static <C> long computeDotProduct(Map<C, Long> one, Map<C, Long> two) {
        return one.entrySet().stream()
                .mapToLong(each -> each.getValue() * two.getOrDefault(each.getKey(), 0L))
                .sum();
    }

    static <C> double computeCosine(Map<C, Long> one, Map<C, Long> two) {
        long dot = computeDotProduct(one, two);
        return dot == 0
                ? 0
                : dot
                        * (1
                                / Math.sqrt((double) computeDotProduct(one, one))
                                * (1 / Math.sqrt((double) computeDotProduct(two, two))));
    }

    private List<Scored> findInitialNeighbors(Word entry) {
        return profiles.keySet().stream()
                .filter(other -> other.pos() == entry.pos() && !other.equals(entry))
                .map(other -> new Scored(other, (float) computeCosine(profiles.get(entry), profiles.get(other))))
                .filter(scored -> scored.cosine > 0)
                .sorted(Comparator.comparingDouble(Scored::cosine).reversed())
                .limit(100)
                .toList();
    }

    private List<Set<String>> getSamples(Word word) {
        return occurrences.get(word).values().stream()
                .limit(settings.getMethodConfig().counting().reservoirSize())
                .toList();
    }

    private List<String> rerank(Word entry, List<Scored> first) {
        List<Integer> negatives = List.of(10, 15, 20);
        Predicate<Set<String>> classifier = first.size() < 20
                ? null
                : train(
                        1,
                        0.1,
                        getSamples(entry),
                        negatives.stream()
                                .flatMap(rank -> getSamples(first.get(rank - 1).word).stream())
                                .toList());
        List<String> kept = new ArrayList<>();
        List<String> demoted = new ArrayList<>();
        for (int rank = 1; rank <= first.size(); rank++) {
            Scored neighbor = first.get(rank - 1);
            List<Set<String>> judged =
                    classifier == null || negatives.contains(rank) ? List.of() : getSamples(neighbor.word);
            int votes = (int)
                    judged.stream().filter(sample -> classifier.test(sample)).count();
            boolean isBad = !judged.isEmpty() && votes < settings.get(Settings.MIN_VOTES);
            (isBad ? demoted : kept)
                    .add(formatLine(
                            entry,
                            frequency.get(entry),
                            neighbor.word.lemma(),
                            neighbor.cosine,
                            rank,
                            votes,
                            judged.size(),
                            isBad));
        }
        kept.addAll(demoted);
        return kept;
    }

    static Predicate<Set<String>> train(
            double cost, double tolerance, List<Set<String>> positives, List<Set<String>> negatives) {
        Map<String, Integer> numbers = new HashMap<>();
        Problem problem = new Problem();
        problem.x = Stream.concat(positives.stream(), negatives.stream())
                .map(sample -> sample.stream()
                        .map(feature -> numbers.computeIfAbsent(feature, absent -> numbers.size() + 1))
                        .sorted()
                        .map(n -> new FeatureNode(n, 1))
                        .toArray(Feature[]::new))
                .toArray(Feature[][]::new);
        problem.l = problem.x.length;
        problem.n = numbers.size();
        problem.y = IntStream.range(0, problem.l)
                .mapToDouble(i -> i < positives.size() ? 1 : -1)
                .toArray();
        problem.bias = -1;
        Linear.disableDebugOutput();
        Model model = Linear.train(problem, new Parameter(SolverType.L2R_L2LOSS_SVC_DUAL, cost, tolerance));
        double[] weights = model.getFeatureWeights();
        return sample -> {
            float margin = 0;
            for (String feature : sample) {
                margin += numbers.containsKey(feature) ? (float) weights[numbers.get(feature) - 1] : 0;
            }
            return margin > 0;
        };
    }
}
