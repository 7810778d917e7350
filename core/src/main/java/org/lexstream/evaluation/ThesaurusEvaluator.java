package org.lexstream.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import org.lexstream.io.BadInputException;

/**
 * Computes the tables of Ferret (2015) that need only ranked lists, for one vocabulary. If there are several
 * gold standards, their union is added, and so is Moby without WordNet (M-W). The tables that show a single reference use the union, or
 * M-W for a thesaurus that was ranked with WordNet.
 */
public final class ThesaurusEvaluator {
    private final Set<String> vocabulary;
    private final List<GoldStandard> references;
    private final GoldStandard union;
    private final GoldStandard primaryReference;

    /** Creates an evaluator for a thesaurus that did not read WordNet. */
    public ThesaurusEvaluator(Set<String> vocabulary, List<GoldStandard> goldStandards) {
        this(vocabulary, goldStandards, false);
    }

    /** Creates an evaluator. {@code readsWordNet} tells whether WordNet affected the order of the main thesaurus. */
    public ThesaurusEvaluator(Set<String> vocabulary, List<GoldStandard> goldStandards, boolean readsWordNet) {
        this.vocabulary = vocabulary;
        references = new ArrayList<>(goldStandards);
        if (goldStandards.size() > 1) {
            references.add(GoldStandard.union(goldStandards));
        }
        union = references.getLast();
        if (union.name().equals("WM")) {
            references.add(goldStandards.getLast().subtract(goldStandards.getFirst()));
        }
        primaryReference = readsWordNet && !references.getLast().related().isEmpty() ? references.getLast() : union;
        if (union.related().isEmpty()) {
            throw new BadInputException(
                    "the reference relates no two of the vocabulary's %d words. WordNet is English; give another with --reference"
                            .formatted(vocabulary.size()));
        }
    }

    /** Returns whether the CRC-32 of {@code entry} is even. The ranking was trained and tuned on those entries only. */
    public static boolean isTuningEntry(String entry) {
        CRC32 checksum = new CRC32();
        checksum.update(entry.getBytes(UTF_8));
        return checksum.getValue() % 2 == 0;
    }

    private static Map<String, Predicate<String>> createSplits() {
        Predicate<String> isTuningEntry = ThesaurusEvaluator::isTuningEntry;
        Map<String, Predicate<String>> splits = new LinkedHashMap<>();
        splits.put("tuning half", isTuningEntry);
        splits.put("held-out half", isTuningEntry.negate());
        return splits;
    }

    ThesaurusScores scoreAgainstUnion(Thesaurus thesaurus) {
        return ThesaurusScores.of(thesaurus, union, vocabulary);
    }

    private ThesaurusScores scoreAgainstPrimary(Thesaurus thesaurus) {
        return ThesaurusScores.of(thesaurus, primaryReference, vocabulary);
    }

    /** Table 2: every measure of each thesaurus against each gold standard. */
    public ResultTable tabulateMeasures(List<Thesaurus> thesauri) {
        ResultTable table = new ResultTable("measures", "Measures, in percent (table 2)");
        for (Thesaurus thesaurus : thesauri) {
            for (GoldStandard reference : references) {
                Map<String, Object> row = table.addRow("thesaurus", thesaurus.name());
                row.put("reference", reference.name());
                ThesaurusScores scores = ThesaurusScores.of(thesaurus, reference, vocabulary);
                row.put("entries", scores.size());
                row.put("related", scores.getMeanExpectedCount());
                row.put("recall", scores.computeRecall());
                putMeans(row, scores);
            }
        }
        return table;
    }

    /** Table 3: each thesaurus compared with the first. */
    public ResultTable tabulateComparison(List<Thesaurus> thesauri) {
        return tabulateAgainstBaseline("comparison", "Thesauri compared with the first (table 3)", thesauri);
    }

    /** Tabulates each thesaurus with its difference from the first, and the p-value of that difference. */
    ResultTable tabulateAgainstBaseline(String id, String title, List<Thesaurus> thesauri) {
        ResultTable table = createTable(id, title);
        ThesaurusScores baseline = scoreAgainstPrimary(thesauri.getFirst());
        for (Thesaurus thesaurus : thesauri) {
            Map<String, Object> row = table.addRow("thesaurus", thesaurus.name());
            ThesaurusScores scores = scoreAgainstPrimary(thesaurus);
            putMeans(row, scores);
            for (RankingMeasure measure : List.of(RankingMeasure.AVERAGE_PRECISION, RankingMeasure.P1)) {
                row.put("+" + measure.label, scores.computeMean(measure) - baseline.computeMean(measure));
                row.put(
                        "p(" + measure.label + ")",
                        WilcoxonSignedRank.computePValue(
                                baseline.computeValues(measure), scores.computeValues(measure)));
            }
        }
        return table;
    }

    /** Table 6: the gain from {@code before} to {@code after} in each measure. */
    public ResultTable tabulateReranking(Thesaurus before, Thesaurus after) {
        ResultTable table =
                new ResultTable("reranking", "Before and after reranking, with Wilcoxon's paired test (table 6)");
        for (GoldStandard reference : references) {
            ThesaurusScores beforeScores = ThesaurusScores.of(before, reference, vocabulary);
            ThesaurusScores afterScores = ThesaurusScores.of(after, reference, vocabulary);
            for (RankingMeasure measure : RankingMeasure.ALL) {
                Map<String, Object> row = table.addRow("reference", reference.name());
                row.put("measure", measure.label);
                row.put("before", beforeScores.computeMean(measure));
                row.put("after", afterScores.computeMean(measure));
                row.put("+gain", afterScores.computeMean(measure) - beforeScores.computeMean(measure));
                row.put(
                        "p(gain)",
                        WilcoxonSignedRank.computePValue(
                                beforeScores.computeValues(measure), afterScores.computeValues(measure)));
            }
        }
        return table;
    }

    /** The measures on the tuning half and on the held-out half of the entries. */
    public ResultTable tabulateBySplit(List<Thesaurus> thesauri) {
        return tabulateByGroup("halves", "By half of the entries", thesauri, createSplits());
    }

    ResultTable tabulateByGroup(
            String id, String title, List<Thesaurus> thesauri, Map<String, Predicate<String>> groups) {
        ResultTable table = createTable(id, title);
        for (Thesaurus thesaurus : thesauri) {
            ThesaurusScores allScores = scoreAgainstPrimary(thesaurus);
            groups.forEach((group, isMember) -> {
                Map<String, Object> row = table.addRow("thesaurus", thesaurus.name());
                ThesaurusScores scores = allScores.filter(isMember);
                row.put("group", group);
                row.put("entries", scores.size());
                putMeans(row, scores);
            });
        }
        return table;
    }

    private ResultTable createTable(String id, String title) {
        return new ResultTable(id, title + ", against " + primaryReference.name());
    }

    ResultTable createUnionTable(String id, String title) {
        return new ResultTable(id, title + ", against " + union.name());
    }

    static void putMeans(Map<String, Object> row, ThesaurusScores scores) {
        RankingMeasure.ALL.forEach(measure -> row.put(measure.label, scores.computeMean(measure)));
    }
}
