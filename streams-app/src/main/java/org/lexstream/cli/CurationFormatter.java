package org.lexstream.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import org.lexstream.avro.Decision;
import org.lexstream.codec.Decisions;
import org.lexstream.io.TextFormats;
import org.lexstream.lexicon.admin.CurationService;
import org.lexstream.lexicon.admin.DecisionOutcome;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.lexicon.query.ReviewQueue;

/** Formats decisions, their outcomes and the pairs of the review queue. */
final class CurationFormatter {
    private CurationFormatter() {}

    static String formatItem(ReviewQueue.Item item) {
        return String.format(
                Locale.ROOT,
                "%s / %s (%s)  seen %,d and %,d times, ranks %d and %s, cosine %.2f%n  %s%n  both with: %s%n%s",
                item.word(),
                item.other(),
                item.pos(),
                item.frequency(),
                item.otherFrequency(),
                item.rank(),
                item.otherRank() == 0 ? "none" : item.otherRank(),
                item.neighbor().getCosine(),
                item.reason(),
                String.join(", ", item.contexts()),
                item.examples().stream()
                        .map(example -> "  > " + example.text() + "\n")
                        .collect(Collectors.joining()));
    }

    /** Returns the summary, and one indented line for each effect. */
    static String formatOutcome(DecisionOutcome outcome) {
        StringBuilder text = new StringBuilder(outcome.summary());
        if (outcome.status() != DecisionOutcome.Status.APPLIED) {
            text.append("  [")
                    .append(TextFormats.formatConstant(outcome.status()))
                    .append(']');
        } else if (outcome.message() != null) {
            text.append("\n  ").append(outcome.message());
        }
        outcome.rules().forEach(rule -> text.append("\n  search rule: ").append(rule));
        outcome.removedRules()
                .forEach(rule ->
                        text.append("\n  removed from the search rules: ").append(rule));
        return text.toString();
    }

    static String formatUndo(CurationService.UndoResult result) {
        return "undone: " + result.summary()
                + result.restored().stream()
                        .map(decision -> "\nrestored: " + decision.describeWithAuthor())
                        .collect(Collectors.joining());
    }

    /** Returns the fields of the stored decision, and those of its outcome beside them. */
    static ObjectNode toJson(DecisionOutcome outcome) {
        ObjectNode fields = ResultJson.toTree(requireNonNull(outcome.decision()).decision());
        return fields.setAll(ResultJson.toTree(outcome).remove(List.of("decision")));
    }

    static String formatDecision(Decision decision) {
        Instant time = decision.getDecidedAt().truncatedTo(ChronoUnit.SECONDS);
        String noteText = Objects.toString(decision.getNote(), "");
        return "%s  %-12s %s  %s"
                .formatted(time, decision.getAuthor(), Decisions.describe(decision), noteText)
                .strip();
    }
}
