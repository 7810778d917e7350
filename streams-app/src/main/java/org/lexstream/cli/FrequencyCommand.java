package org.lexstream.cli;

import java.io.IOException;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.FrequencySeries;
import org.lexstream.concordance.TimeInterval;
import org.lexstream.lexicon.query.ConcordanceFinder;
import org.lexstream.runtime.LexiconSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Prints the frequency of a word over time, as a bar chart. */
@Command(description = "Show the occurrences of a word or phrase per million tokens, over time.")
final class FrequencyCommand extends PhraseCommand {
    private static final int MAX_BAR_LENGTH = 40;
    private static final int MAX_SCALED_SIZE_RATIO = 100;

    @Mixin
    DocumentFilterOptions documents = new DocumentFilterOptions();

    @Option(
            names = "--interval",
            description = "Width of a point: ${COMPLETION-CANDIDATES} (default: the shortest with at most 120 points).")
    @Nullable
    TimeInterval interval;

    @Option(names = "--by-sense", description = "Add the share of each sense in each point.")
    boolean bySense;

    @Override
    int execute() throws IOException, InterruptedException {
        var search = new ConcordanceFinder.Search(getText(), pos, parseArguments(documents::parseFilter));
        try (LexiconSession session = openForQueries()) {
            ConcordanceFinder.Frequency frequency =
                    session.getReader().getConcordance().computeFrequency(search, interval, bySense);
            if (json) {
                printJson(frequency);
            } else if (frequency.reason() != null) {
                printLine("%s", frequency.reason());
            } else {
                printFrequency(frequency);
            }
            return 0;
        }
    }

    private static String formatShares(List<ConcordanceFinder.SenseSeries> senses, int step) {
        return formatColumns(senses.stream().map(sense -> {
            Double share = sense.shares().get(step);
            return share == null ? "" : Math.round(100 * share) + "%";
        }));
    }

    private static String formatColumns(Stream<String> cells) {
        return cells.map(" %8s"::formatted).collect(Collectors.joining());
    }

    private void printFrequency(ConcordanceFinder.Frequency frequency) {
        FrequencySeries series = frequency.series();
        printLine(
                "%s: %s in %,d tokens, %.2f per million",
                formatWord(frequency.display(), frequency.pos()),
                formatUseCount(series.count()),
                series.tokens(),
                series.perMillion());
        printOtherLemmas(frequency.otherLemmas());
        if (series.undated() > 0) {
            printLine("Undated, and so on no line: %s", formatUseCount(series.undated()));
        }
        if (series.points().isEmpty()) {
            return;
        }
        List<ConcordanceFinder.SenseSeries> senses = frequency.senses();
        if (bySense && senses.isEmpty()) {
            printLine("It does not have several senses.");
        }
        IntStream.range(0, senses.size())
                .forEach(sense -> printLine(
                        "Sense %d (%s): %s",
                        sense + 1, senses.get(sense).pos(), senses.get(sense).label()));
        printLine(
                "%-10s %9s %12s %12s%s",
                series.interval().name().toLowerCase(Locale.ROOT),
                "uses",
                "tokens",
                "per million",
                formatColumns(IntStream.rangeClosed(1, senses.size()).mapToObj(sense -> "sense " + sense)));
        // The rate of a point with hardly any text must not set the scale.
        long minTokens = series.points().stream()
                        .mapToLong(FrequencySeries.Point::tokens)
                        .max()
                        .orElseThrow()
                / MAX_SCALED_SIZE_RATIO;
        double maxRate = series.points().stream()
                .filter(point -> point.tokens() >= minTokens)
                .mapToDouble(point -> Objects.requireNonNullElse(point.perMillion(), 0.0))
                .max()
                .orElseThrow();
        for (int step = 0; step < series.points().size(); step++) {
            FrequencySeries.Point point = series.points().get(step);
            String start = switch (series.interval()) {
                case DAY, WEEK -> point.start();
                case MONTH -> YearMonth.from(LocalDate.parse(point.start())).toString();
                case YEAR -> Integer.toString(LocalDate.parse(point.start()).getYear());
            };
            Double rate = point.perMillion();
            if (rate != null) {
                String bar = rate == 0
                        ? ""
                        : "  " + "█".repeat((int) Math.ceil(Math.min(1, rate / maxRate) * MAX_BAR_LENGTH));
                printLine(
                        "%-10s %,9d %,12d %12.2f%s%s",
                        start, point.count(), point.tokens(), rate, formatShares(senses, step), bar);
            } else {
                printLine("%-10s %9s %12s", start, "", "no text");
            }
        }
    }
}
