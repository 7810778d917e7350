package org.lexstream.evaluation;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The result tables available for a lexicon or a thesaurus file. Each is computed on request. */
public final class EvaluationReport {
    /** The tables, in the order of the paper. */
    public enum Part {
        MEASURES,
        COMPARISON,
        CLASSIFIER,
        SWEEP,
        RERANKING,
        FUSIONS,
        ABLATION,
        BANDS,
        HALVES,
        CONFIDENCE
    }

    private final Map<Part, Supplier<ResultTable>> tables = new EnumMap<>(Part.class);

    /** Creates the report on {@code file}, compared with {@code others}. */
    public EvaluationReport(ThesaurusEvaluator evaluator, ThesaurusFile file, List<Thesaurus> others) {
        this(evaluator, file.getInitialThesaurus(), file.getRerankedThesaurus(), others);
    }

    /** Creates the report on a lexicon, compared with {@code others}. */
    public EvaluationReport(ThesaurusEvaluator evaluator, RerankingEvaluation evaluation, List<Thesaurus> others) {
        this(evaluator, Optional.of(evaluation.getInitialThesaurus()), evaluation.getRerankedThesaurus(), others);
        tables.put(Part.CLASSIFIER, evaluation::tabulateAccuracy);
        tables.put(Part.SWEEP, () -> evaluation.tabulateSweep(evaluator));
        tables.put(Part.FUSIONS, () -> evaluation.tabulateFusions(evaluator));
        tables.put(Part.ABLATION, () -> evaluation.tabulateAblation(evaluator));
        tables.put(
                Part.BANDS,
                () -> evaluation.tabulateByFrequency(
                        evaluator,
                        concat(List.of(evaluation.getInitialThesaurus(), evaluation.getRerankedThesaurus()), others)));
        tables.put(Part.CONFIDENCE, () -> evaluation.tabulateConfidence(evaluator));
    }

    private EvaluationReport(
            ThesaurusEvaluator evaluator, Optional<Thesaurus> initial, Thesaurus reranked, List<Thesaurus> others) {
        List<Thesaurus> rerankedAndOthers = concat(List.of(reranked), others);
        List<Thesaurus> allThesauri = concat(initial.stream().toList(), rerankedAndOthers);
        tables.put(Part.MEASURES, () -> evaluator.tabulateMeasures(allThesauri));
        tables.put(Part.HALVES, () -> evaluator.tabulateBySplit(allThesauri));
        initial.ifPresent(before -> tables.put(Part.RERANKING, () -> evaluator.tabulateReranking(before, reranked)));
        if (!others.isEmpty()) {
            tables.put(Part.COMPARISON, () -> evaluator.tabulateComparison(rerankedAndOthers));
        }
    }

    private static List<Thesaurus> concat(List<Thesaurus> head, List<Thesaurus> tail) {
        return Stream.concat(head.stream(), tail.stream()).toList();
    }

    public Set<Part> getParts() {
        return Collections.unmodifiableSet(tables.keySet());
    }

    /** Computes the table of {@code part}, which must be one of {@link #getParts}. */
    public ResultTable computeTable(Part part) {
        return requireNonNull(tables.get(part)).get();
    }
}
