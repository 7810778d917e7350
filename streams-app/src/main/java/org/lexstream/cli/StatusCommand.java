package org.lexstream.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.lexstream.kafka.ConsumerLag;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.lexicon.query.FeedStatus;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.synonyms.SynonymTargetStatus;
import picocli.CommandLine.Command;

/** Prints the status of a lexicon. The text form has one line for each field of the JSON form. */
@Command(description = "Show the counts and settings of the lexicon, and its consumer lag.")
final class StatusCommand extends LexiconCommand {
    @Override
    int execute() throws IOException, InterruptedException {
        LexiconLocator locator = lexiconOptions.createLocator();
        // Read before the session opens, since the session may take the lock itself.
        DataDirectory.LockOwner lockOwner = locator.dataDirectory().findLockOwner();
        try (LexiconSession session = LexiconSession.openForQueries(locator)) {
            LexiconStatus status = session.getReader().getStatus();
            ObjectNode fields = ResultJson.toTree(status).put("running", lockOwner != null);
            if (lockOwner != null) {
                fields.put("bootstrapServers", lockOwner.bootstrapServers());
                locator.findClusterOf(lockOwner).ifPresent(cluster -> fields.put("lag", measureLag(cluster, status)));
            }
            List<SynonymTargetStatus> targets =
                    lockOwner == null ? List.of() : locator.dataDirectory().readSynonymTargets();
            if (json) {
                printJson(fields.putPOJO("synonymTargets", targets));
            } else {
                fields.remove("feeds");
                fields.properties().forEach(field -> printField(field.getKey(), field.getValue()));
                status.feeds().forEach(this::printFeed);
                targets.forEach(this::printSynonymTarget);
            }
            return 0;
        }
    }

    private static long measureLag(KafkaCluster cluster, LexiconStatus status) {
        return ConsumerLag.measure(cluster.withSettings(cluster.settings().with(status.settings())))
                .getRecordCount();
    }

    private void printField(String camelCaseName, JsonNode value) {
        printLine("%-19s %s", camelCaseName.replaceAll("([A-Z])", " $1").toLowerCase(Locale.ROOT), formatValue(value));
    }

    private void printFeed(FeedStatus feed) {
        String state = feed.failures() > 1 ? feed.state() + " (" + feed.failures() + " polls)" : feed.state();
        printLine("%-19s %s", "feed", feed.url());
        printLine("%21s%s: %s", "", state, feed.message());
        printLine("%21s%,d sent; polled %s, next %s", "", feed.articles(), feed.checkedAt(), feed.nextCheckAt());
    }

    private void printSynonymTarget(SynonymTargetStatus target) {
        String state =
                target.failures() > 1 ? target.state() + " (" + target.failures() + " attempts)" : target.state();
        printLine("%-19s %s %s", "synonym target", target.type(), target.location());
        printLine("%21s%s: %s", "", state, target.message());
        if (target.checkedAt() != null) {
            printLine(
                    "%21schecked %s%s",
                    "", target.checkedAt(), target.deliveredAt() == null ? "" : ", delivered " + target.deliveredAt());
        }
    }

    private static String formatValue(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT ->
                value.properties().stream()
                        .map(field -> field.getKey() + '=' + field.getValue().asText())
                        .collect(Collectors.joining(" "));
            case BOOLEAN -> value.asBoolean() ? "yes" : "no";
            case NUMBER -> String.format(Locale.ROOT, "%,d", value.asLong());
            case NULL -> "none";
            default -> value.asText();
        };
    }
}
