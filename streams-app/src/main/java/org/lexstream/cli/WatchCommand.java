package org.lexstream.cli;

import java.io.IOException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lexstream.avro.Change;
import org.lexstream.lexicon.admin.ChangeSubscription;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.runtime.OpenMode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the records of the changes topic. */
@Command(description = "Print changes to the lexicon as they are published, until stopped.")
final class WatchCommand extends LexiconCommand {
    private static final Duration POLL_TIMEOUT = Duration.ofSeconds(2);

    @Option(names = "--from-beginning", description = "Start at the oldest change that Kafka retains.")
    boolean fromBeginning;

    @Option(names = "--backfill", description = "Also print the changes caused by a bulk load.")
    boolean includeBackfill;

    @Override
    int execute() throws IOException, InterruptedException {
        try (LexiconSession session = openForWriting(OpenMode.WATCH);
                ChangeSubscription subscription = session.getAdmin().subscribeToChanges(fromBeginning)) {
            getErr().println("watching " + subscription.getTopicName());
            long suppressedCount = 0;
            // checkError flushes the output, and is true once the reader of a pipe has exited.
            while (!getOut().checkError()) {
                List<Change> changes = subscription.poll(POLL_TIMEOUT);
                for (Change change : changes) {
                    if (json) {
                        printJson(change);
                    } else if (includeBackfill || !change.getBackfill()) {
                        printChange(change);
                    } else {
                        suppressedCount++;
                    }
                }
                if (changes.isEmpty() && suppressedCount > 0) {
                    printLine("a backfill changed %,d entries (--backfill shows them)", suppressedCount);
                    suppressedCount = 0;
                }
            }
            return 0;
        }
    }

    private void printChange(Change change) {
        String differences = Stream.concat(
                        change.getEntered().stream().map(lemma -> "+" + lemma),
                        change.getLeft().stream().map(lemma -> "-" + lemma))
                .collect(Collectors.joining(", "));
        printLine(
                "%s  %-9s %s (%s)  %s",
                change.getAt().truncatedTo(ChronoUnit.SECONDS),
                change.getKind().name().toLowerCase(Locale.ROOT),
                change.getLemma(),
                change.getPos(),
                differences);
    }
}
