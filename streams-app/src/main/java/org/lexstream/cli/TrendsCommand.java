package org.lexstream.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.query.Example;
import org.lexstream.lexicon.query.TrendReport;
import org.lexstream.lexicon.query.TrendReporter;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.text.WordClass;
import org.lexstream.trends.ShiftKind;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the new words and the semantic shifts of a period. */
@Command(
        description = "Show the new words and the semantic shifts of a period, by document date"
                + " (default: the 30 days up to the newest document).")
final class TrendsCommand extends LexiconCommand {
    private static final String SPARKLINE_BARS = "▁▂▃▄▅▆▇█";
    private static final char NO_TEXT_MARK = '·';
    private static final int MAX_PLOT_STEPS = 60;

    @Mixin
    DateRangeOptions dateRange = new DateRangeOptions();

    @Option(names = "--pos", description = "Restrict to this word class: ${COMPLETION-CANDIDATES}.")
    @Nullable
    WordClass pos;

    @Option(names = "--kind", description = "Only shifts of this kind: ${COMPLETION-CANDIDATES}.")
    @Nullable
    ShiftKind kind;

    @Option(names = "--first-seen", description = "Exclude surging words, which also occur before the period.")
    boolean firstSeen;

    @Option(names = "--not-in-dictionary", description = "Exclude new words that the dictionary contains.")
    boolean notInDictionary;

    @Option(
            names = {"-n", "--limit"},
            paramLabel = "N",
            description = "Maximum number of new words, and of shifts (default: 20).")
    int limit = 20;

    @Override
    int execute() throws IOException, InterruptedException {
        TrendReporter.Query query = parseArguments(() -> new TrendReporter.Query(
                dateRange.parseFrom(), dateRange.parseTo(), pos, kind, firstSeen, notInDictionary, limit));
        try (LexiconSession session = openForQueries()) {
            TrendReport report = session.getReader().getTrends().createReport(query);
            if (json) {
                printJson(report);
            } else {
                printReport(report);
            }
            return 0;
        }
    }

    private void printReport(TrendReport report) {
        printLine(
                "%s to %s: %,d documents, against %,d earlier ones",
                report.from(), report.to(), report.documents(), report.pastDocuments());
        if (report.reason() != null) {
            printLine("%s", report.reason());
            return;
        }
        List<String> steps = takeLastSteps(report.steps());
        printLine(
                "Plots run from %s to %s by %s, and %s marks a step without text.",
                steps.getFirst(), steps.getLast(), report.interval().name().toLowerCase(Locale.ROOT), NO_TEXT_MARK);
        printLine("%nNew or surging words (%,d of %,d)", report.newWords().size(), report.newWordCount());
        report.newWords().forEach(this::printNewWord);
        printLine("%nShifts (%,d of %,d)", report.shifts().size(), report.shiftCount());
        report.shifts().forEach(this::printShift);
    }

    private void printNewWord(TrendReport.NewWord word) {
        printLine(
                "%n%s (%s)  in %,d documents, %s%s",
                word.display(),
                word.pos(),
                word.documents(),
                word.pastDocuments() == 0 ? "new" : "up from an expected " + Math.round(word.expected()),
                word.inDictionary() ? "" : ", not in the dictionary");
        printRates(word.rates());
        printWords("neighbors", word.neighbors());
        printWords("concepts", word.concepts());
        printExample("first", word.first());
    }

    private void printShift(TrendReport.Shift shift) {
        printLine(
                "%n%s (%s)  in %,d documents, distance %.2f, %.0f times the noise%s",
                shift.display(),
                shift.pos(),
                shift.documents(),
                shift.distance(),
                shift.significance(),
                switch (shift.kind()) {
                    case NEW_SENSE -> ": a new sense";
                    case SENSE_SHARE -> ": known senses in other shares";
                    case NEW_TOPIC -> ": a new topic";
                    case null -> "";
                });
        printRates(shift.rates());
        for (TrendReport.SenseShare sense : shift.senses()) {
            printLine(
                    "  %-10s %s %.0f%% before, %.0f%% now: %s",
                    sense.isNew() ? "new sense" : "sense",
                    formatSparkline(sense.shares(), 1),
                    100 * sense.pastShare(),
                    100 * sense.periodShare(),
                    sense.label());
        }
        printWords("now with", shift.contextsGained());
        printWords("less with", shift.contextsLost());
        printWords("now like", shift.neighborsGained());
        shift.before().forEach(example -> printExample("before", example));
        shift.after().forEach(example -> printExample("after", example));
    }

    private static <T extends @Nullable Object> List<T> takeLastSteps(List<T> steps) {
        return steps.subList(Math.max(0, steps.size() - MAX_PLOT_STEPS), steps.size());
    }

    private void printRates(List<@Nullable Double> rates) {
        double maxRate = takeLastSteps(rates).stream()
                .mapToDouble(rate -> rate == null ? 0 : rate)
                .max()
                .orElse(0);
        printLine("  %-10s %s up to %.0f a million", "frequency", formatSparkline(rates, maxRate), maxRate);
    }

    private static String formatSparkline(List<@Nullable Double> values, double maxValue) {
        StringBuilder bars = new StringBuilder();
        for (Double value : takeLastSteps(values)) {
            bars.append(
                    value == null
                            ? NO_TEXT_MARK
                            : SPARKLINE_BARS.charAt((int) Math.round(
                                    value / Math.max(maxValue, Double.MIN_NORMAL) * (SPARKLINE_BARS.length() - 1))));
        }
        return bars.toString();
    }

    private void printWords(String label, List<String> words) {
        if (!words.isEmpty()) {
            printLine("  %-10s %s", label, String.join(", ", words));
        }
    }

    private void printExample(String label, @Nullable Example example) {
        if (example != null) {
            printLine("  %-10s %s  %s", label, Objects.toString(example.date(), ""), example.formatMarkedText());
        }
    }
}
