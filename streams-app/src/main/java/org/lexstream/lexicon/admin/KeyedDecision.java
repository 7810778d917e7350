package org.lexstream.lexicon.admin;

import java.time.temporal.ChronoUnit;
import org.lexstream.avro.Decision;
import org.lexstream.codec.Decisions;

/**
 * A stored decision. The component names are JSON field names.
 *
 * @param version tells this decision from an earlier or later one with the same key
 */
public record KeyedDecision(String key, String summary, Decision decision, String version) {
    public static KeyedDecision of(Decision decision) {
        return new KeyedDecision(
                Decisions.createKey(decision),
                Decisions.describe(decision),
                decision,
                Long.toString(decision.getDecidedAt().toEpochMilli()));
    }

    /** Returns the summary with the author and the time, for messages. */
    public String describeWithAuthor() {
        return "'%s' by %s at %s"
                .formatted(
                        summary,
                        decision.getAuthor().isEmpty() ? "an unknown author" : decision.getAuthor(),
                        decision.getDecidedAt().truncatedTo(ChronoUnit.SECONDS));
    }
}
