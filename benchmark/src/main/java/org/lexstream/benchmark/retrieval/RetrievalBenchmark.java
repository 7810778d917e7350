package org.lexstream.benchmark.retrieval;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.BiPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.QueryBuilder;
import org.lexstream.aliases.NameSimilarity;
import org.lexstream.dictionary.WordNet;
import org.lexstream.lexicon.export.LexiconExporter;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.synonyms.SearchTerms;
import org.lexstream.synonyms.SynonymOrigin;
import org.lexstream.synonyms.SynonymRule;
import org.lexstream.synonyms.SynonymRuleOptions;
import org.lexstream.synonyms.SynonymRules;
import org.lexstream.text.Word;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Measures how rule files change the mean reciprocal rank (MRR) of known-item search on an English lexicon's documents.
 * A query is the key words of a sentence that is held out of its article, and that article is the only right result.
 */
@Command(name = "RetrievalBenchmark", mixinStandardHelpOptions = true)
public final class RetrievalBenchmark implements Callable<Integer> {
    /** WordNet's rules make queries slow, and lose so much when used alone that every tenth article shows it. */
    private static final int WORDNET_SAMPLE_STEP = 10;

    /** One query, with its result without rules. */
    private record TestQuery(String text, int documentId, Query query, double reciprocalRank, Set<Subset> subsets) {}

    /** The queries of one row. None depends on a rank. */
    private enum Subset {
        ALL("all"),
        ALIAS("with an alias"),
        SHORT_FORM("with a surname or other short form"),
        OTHER_ALIAS("with another alias"),
        OTHER_NAME_ONLY("with an alias, where the article has only the other name"),
        SAMPLE("of every tenth article");

        final String description;

        Subset(String description) {
            this.description = description;
        }
    }

    @Parameters(index = "0", paramLabel = "DATA_DIRECTORY")
    Path dataDirectory = Path.of("");

    @Parameters(index = "1..*", paramLabel = "RULE_FILE", description = "More files in Solr's format to compare.")
    List<Path> ruleFiles = List.of();

    @Option(names = "--words", description = "Minimum key words in a query (default: ${DEFAULT-VALUE}).")
    int wordCount = 4;

    @Option(
            names = "--weights",
            split = ",",
            description =
                    "Weights of the expanded query beside the plain one; with 0 it replaces the plain one (default: ${DEFAULT-VALUE}).")
    List<Float> weights = List.of(0.1f, 0f);

    public static void main(String[] args) {
        System.exit(new CommandLine(new RetrievalBenchmark()).execute(args));
    }

    @Override
    public Integer call() throws IOException, ParseException {

        try (ReplicaStore store = ReplicaStore.openForReading(new DataDirectory(dataDirectory).getReplicaDirectory())) {
            LexiconView view = new LexiconView(store);
            printTable(view, new LexiconExporter(view).buildSynonymRules(SynonymRuleOptions.DEFAULT));
        }
        return 0;
    }

    void printTable(LexiconView view, SynonymRules rules) throws IOException, ParseException {
        IndexSearcher.setMaxClauseCount(Integer.MAX_VALUE);
        HeldOutIndex index = new HeldOutIndex(view, SynonymAnalyzer.create(""));
        List<TestQuery> testQueries = createTestQueries(index, rules);
        List<TestQuery> sample = testQueries.stream()
                .filter(testQuery -> testQuery.subsets().contains(Subset.SAMPLE))
                .toList();
        System.out.println("| Rules | Weight | Queries | Count | MRR without | MRR with | Change | Standard error |");
        System.out.println("|---|--:|---|--:|--:|--:|--:|--:|");
        for (float weight : weights) {
            measureRules("Default", rules.toFileContent(), weight, testQueries, EnumSet.allOf(Subset.class), index);
            if (weight == 0) {
                measureRules("All of WordNet", formatWordNetRules(), weight, sample, EnumSet.of(Subset.SAMPLE), index);
            } else {
                measureRules(
                        "All of WordNet",
                        formatWordNetRules(),
                        weight,
                        testQueries,
                        EnumSet.of(Subset.ALL, Subset.ALIAS),
                        index);
            }
            for (Path file : ruleFiles) {
                measureRules(
                        file.toString(),
                        Files.readString(file),
                        weight,
                        testQueries,
                        EnumSet.allOf(Subset.class),
                        index);
            }
        }
    }

    private static QueryBuilder createQueryBuilder(String rules) throws IOException, ParseException {
        return new QueryBuilder(SynonymAnalyzer.create(rules));
    }

    /** Returns the alias rules, with those that have no synonym and only keep a shorter rule from applying. */
    private static String formatAliasRules(SynonymRules rules, BiPredicate<String, String> pairFilter) {
        return rules.rules().stream()
                .map(rule -> new SynonymRule(
                        rule.text(),
                        rule.synonyms().stream()
                                .filter(synonym -> synonym.origin() == SynonymOrigin.ALIAS
                                        && pairFilter.test(rule.text(), synonym.text()))
                                .toList()))
                .map(SynonymRule::toSolrLine)
                .collect(Collectors.joining("\n"));
    }

    /** Returns each synset as a line of equivalent terms, without the members that the parser would reject. */
    private static String formatWordNetRules() {
        SearchTerms terms = new SearchTerms(SynonymRuleOptions.DEFAULT);
        return WordNet.CLASSES.stream()
                .flatMap(pos -> WordNet.readSynsets(pos).stream())
                .map(synset -> synset.members().stream()
                        .map(Word::normalize)
                        .filter(member -> terms.findDefect(member).isEmpty())
                        .map(terms::toTerm)
                        .toList())
                .filter(members -> members.size() > 1)
                .map(members -> String.join(", ", members))
                .collect(Collectors.joining("\n"));
    }

    private List<TestQuery> createTestQueries(HeldOutIndex index, SynonymRules rules)
            throws IOException, ParseException {
        QueryBuilder plain = createQueryBuilder("");
        QueryBuilder aliases = createQueryBuilder(formatAliasRules(rules, (_, _) -> true));
        QueryBuilder shortForms =
                createQueryBuilder(formatAliasRules(rules, (text, alias) -> NameSimilarity.includesWords(alias, text)));
        List<TestQuery> testQueries = new ArrayList<>();
        for (HeldOutIndex.HeldOutSentence sentence : index.getSentences()) {
            String text =
                    KeyWordSelector.selectKeyWords(sentence.tokens(), wordCount, index::findLowestDocumentFrequency);
            Query query = createQuery(plain, text);
            Set<Subset> subsets = EnumSet.of(Subset.ALL);
            if (sentence.documentId() % WORDNET_SAMPLE_STEP == 0) {
                subsets.add(Subset.SAMPLE);
            }
            if (!query.equals(createQuery(aliases, text))) {
                subsets.add(Subset.ALIAS);
                subsets.add(query.equals(createQuery(shortForms, text)) ? Subset.OTHER_ALIAS : Subset.SHORT_FORM);
                for (String phrase : SynonymAnalyzer.findMatchedPhrases(aliases.getAnalyzer(), text)) {
                    if (index.computeScore(createQuery(aliases, phrase), sentence.documentId()) > 0
                            && index.computeScore(
                                            plain.createBooleanQuery(
                                                    HeldOutIndex.FIELD, phrase, BooleanClause.Occur.MUST),
                                            sentence.documentId())
                                    == 0) {
                        subsets.add(Subset.OTHER_NAME_ONLY);
                    }
                }
            }
            testQueries.add(new TestQuery(
                    text,
                    sentence.documentId(),
                    query,
                    index.computeReciprocalRank(query, sentence.documentId()),
                    subsets));
        }
        return testQueries;
    }

    private static Query createQuery(QueryBuilder builder, String text) {
        return Objects.requireNonNullElseGet(
                builder.createBooleanQuery(HeldOutIndex.FIELD, text), () -> new BooleanQuery.Builder().build());
    }

    private static void measureRules(
            String name,
            String rules,
            float weight,
            List<TestQuery> testQueries,
            Set<Subset> subsets,
            HeldOutIndex index)
            throws IOException, ParseException {
        QueryBuilder builder = createQueryBuilder(rules);
        double[] reciprocalRanks = new double[testQueries.size()];
        for (int i = 0; i < reciprocalRanks.length; i++) {
            TestQuery testQuery = testQueries.get(i);
            Query query = createQuery(builder, testQuery.text());
            reciprocalRanks[i] = query.equals(testQuery.query())
                    ? testQuery.reciprocalRank()
                    : index.computeReciprocalRank(
                            combineQueries(testQuery.query(), query, weight), testQuery.documentId());
        }
        for (Subset subset : subsets) {
            printRow(
                    "%s | %s | %s".formatted(name, weight == 0 ? "alone" : weight, subset.description),
                    testQueries,
                    reciprocalRanks,
                    subset);
        }
    }

    private static Query combineQueries(Query plain, Query expanded, float weight) {
        return weight == 0
                ? expanded
                : new BooleanQuery.Builder()
                        .add(plain, BooleanClause.Occur.SHOULD)
                        .add(new BoostQuery(expanded, weight), BooleanClause.Occur.SHOULD)
                        .build();
    }

    /** The standard error is that of the mean of the paired differences, clustered by article. */
    private static void printRow(String label, List<TestQuery> testQueries, double[] reciprocalRanks, Subset subset) {
        int[] indexes = IntStream.range(0, reciprocalRanks.length)
                .filter(i -> testQueries.get(i).subsets().contains(subset))
                .toArray();
        double baseline = Arrays.stream(indexes)
                .mapToDouble(i -> testQueries.get(i).reciprocalRank())
                .average()
                .orElse(0);
        double[] changes = Arrays.stream(indexes)
                .mapToDouble(i -> reciprocalRanks[i] - testQueries.get(i).reciprocalRank())
                .toArray();
        double mean = Arrays.stream(changes).average().orElse(0);
        Map<Integer, Double> deviationsByArticle = new TreeMap<>();
        for (int i = 0; i < indexes.length; i++) {
            deviationsByArticle.merge(testQueries.get(indexes[i]).documentId(), changes[i] - mean, Double::sum);
        }
        double sumOfSquares = deviationsByArticle.values().stream()
                .mapToDouble(deviation -> deviation * deviation)
                .sum();
        System.out.printf(
                Locale.ROOT,
                "| %s | %,d | %.4f | %.4f | %+.4f | %.4f |%n",
                label,
                indexes.length,
                baseline,
                baseline + mean,
                mean,
                Math.sqrt(sumOfSquares) / Math.max(1, indexes.length));
    }
}
