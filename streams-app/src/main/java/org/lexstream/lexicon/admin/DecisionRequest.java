package org.lexstream.lexicon.admin;

import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Decision;

/**
 * A decision as a user entered it, or a row of a table that holds none.
 *
 * @param line the line of the row in its table; null outside an import
 * @param decision null if the row is invalid
 * @param error why the row is invalid
 */
public record DecisionRequest(
        @Nullable Long line,
        @Nullable Decision decision,
        @Nullable String error) {
    public static DecisionRequest of(Decision decision) {
        return new DecisionRequest(null, decision, null);
    }
}
