package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Settings;
import org.lexstream.evaluation.EvaluationReport;
import org.lexstream.evaluation.GoldStandard;
import org.lexstream.evaluation.RerankingEvaluation;
import org.lexstream.evaluation.ResultTable;
import org.lexstream.evaluation.Thesaurus;
import org.lexstream.evaluation.ThesaurusEvaluator;
import org.lexstream.evaluation.ThesaurusFile;
import org.lexstream.evaluation.WordListFile;
import org.lexstream.io.BadInputException;
import org.lexstream.language.LanguageProfile;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.ingest.InputFiles;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.WordClass;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the tables of Ferret (2015) for the lexicon, or for a thesaurus in a file. */
@Command(description = "Score the lexicon, or a thesaurus in a file, against WordNet, Moby or a custom reference.")
final class EvaluateCommand extends LexiconCommand {
    @Option(
            names = "--thesaurus",
            paramLabel = "FILE",
            description =
                    "Score this file instead of the lexicon: tab-separated, with the columns entry, pos, rank and neighbor.")
    @Nullable
    Path thesaurusFile;

    @Option(names = "--compare", paramLabel = "FILE", description = "Another thesaurus to compare with. Repeatable.")
    List<Path> comparisonFiles = new ArrayList<>();

    @Option(names = "--pos", description = "Word class to score: ${COMPLETION-CANDIDATES} (default: NOUN).")
    WordClass pos = WordClass.NOUN;

    @Option(
            names = "--vocabulary",
            paramLabel = "FILE",
            description = "Words to score, one per line (default: all single-word entries).")
    @Nullable
    Path vocabularyFile;

    @Option(names = "--terms", description = "Also score multiword terms.")
    boolean includeTerms;

    @Option(names = "--moby", paramLabel = "FILE", description = "The Moby thesaurus, as a second reference.")
    @Nullable
    Path mobyFile;

    @Option(
            names = "--reference",
            paramLabel = "FILE",
            description = "A custom reference instead of WordNet. Each line has an entry, then its related words.")
    @Nullable
    Path referenceFile;

    @Option(
            names = "--tables",
            split = ",",
            paramLabel = "NAME",
            description = "Print only these tables: ${COMPLETION-CANDIDATES}.")
    Set<EvaluationReport.Part> tables = EnumSet.noneOf(EvaluationReport.Part.class);

    @Override
    int execute() throws IOException, InterruptedException {
        Set<String> vocabularyWords =
                vocabularyFile == null ? null : openTextFile(vocabularyFile).readWords();
        List<Thesaurus> comparisons = comparisonFiles.stream()
                .map(file -> new ThesaurusFile(openTextFile(file), pos).getRerankedThesaurus())
                .toList();
        EvaluationReport report;
        if (thesaurusFile == null) {
            RerankingEvaluation evaluation = evaluateLexicon(vocabularyWords);
            report = new EvaluationReport(
                    createEvaluator(vocabularyWords, evaluation.getRerankedThesaurus(), evaluation.usesDictionary()),
                    evaluation,
                    comparisons);
        } else {
            ThesaurusFile file = new ThesaurusFile(openTextFile(thesaurusFile), pos);
            report = new EvaluationReport(
                    createEvaluator(vocabularyWords, file.getRerankedThesaurus(), false), file, comparisons);
        }
        if (!report.getParts().containsAll(tables)) {
            throw createUsageError("the tables available for this input are " + report.getParts()
                    + "; the others require a lexicon or --compare");
        }
        printTables(report);
        return 0;
    }

    /** Prints each text table as soon as it is computed, since some are slow. */
    private void printTables(EvaluationReport report) {
        List<ResultTable> results = new ArrayList<>();
        for (EvaluationReport.Part part : report.getParts()) {
            if (tables.isEmpty() || tables.contains(part)) {
                ResultTable table = report.computeTable(part);
                results.add(table);
                if (!json) {
                    getOut().println(table.toText());
                    getOut().flush();
                }
            }
        }
        if (json) {
            printJson(results);
        }
    }

    private RerankingEvaluation evaluateLexicon(@Nullable Set<String> vocabularyWords)
            throws IOException, InterruptedException {
        try (LexiconSession session = openForQueries()) {
            LexiconReader reader = session.getReader();
            warnIfNotExact(reader);
            Settings settings = reader.getSettings();
            String language = settings.get(Settings.LANGUAGE);
            if (referenceFile == null && !LanguageProfile.load(language).usesWordNet()) {
                throw new BadInputException(
                        "WordNet does not cover language=" + language + "; specify a reference with --reference");
            }
            return new RerankingEvaluation(
                    reader.loadReplicaViews().getIndex(),
                    reader.loadConceptSpace(),
                    settings.getMethodConfig(),
                    pos,
                    vocabularyWords == null ? this::isScored : vocabularyWords::contains);
        }
    }

    private boolean isScored(String entry) {
        return includeTerms || !entry.contains(" ");
    }

    private ThesaurusEvaluator createEvaluator(
            @Nullable Set<String> vocabularyWords, Thesaurus thesaurus, boolean readsWordNet) {
        Set<String> words = vocabularyWords != null
                ? vocabularyWords
                : thesaurus.lists().keySet().stream().filter(this::isScored).collect(Collectors.toSet());
        if (words.isEmpty()) {
            throw new BadInputException("no words of class " + pos + " to score");
        }
        List<GoldStandard> references = new ArrayList<>();
        references.add(
                referenceFile == null
                        ? GoldStandard.fromWordNet(pos, words, includeTerms)
                        : GoldStandard.fromFile(openTextFile(referenceFile), words));
        if (mobyFile != null) {
            references.add(GoldStandard.fromMoby(openTextFile(mobyFile), pos, words));
        }
        if (readsWordNet && referenceFile == null && mobyFile == null) {
            getErr().println(
                            "The ranking reads WordNet, so these scores against it are inflated. Add --moby for the row M-W, or --set ranking.dictionary=false.");
        }
        return new ThesaurusEvaluator(words, references, readsWordNet);
    }

    private static WordListFile openTextFile(Path file) {
        if (!InputFiles.isReadableFile(file)) {
            throw new BadInputException(file + ": not a readable file");
        }
        return new WordListFile(
                file.toString(),
                () -> new InputStreamReader(
                        InputFiles.decompress(new BufferedInputStream(Files.newInputStream(file))),
                        UTF_8.newDecoder()));
    }
}
