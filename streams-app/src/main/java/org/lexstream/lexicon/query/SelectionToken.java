package org.lexstream.lexicon.query;

import java.util.Collection;
import org.lexstream.io.Hashes;

/**
 * Identifies the documents that a preview showed, so that a withdrawal takes no others. It needs no state on the server.
 *
 * @param lastTimestamp the latest record timestamp among them; documents that arrive later are left out
 * @param digest a hash of their ids
 */
public record SelectionToken(long lastTimestamp, long digest) {
    public static final String REGEX = "[0-9a-f]{1,16}-[0-9a-f]{1,16}";

    static SelectionToken of(long lastTimestamp, Collection<String> sortedIds) {
        return new SelectionToken(lastTimestamp, Hashes.of(String.join("\n", sortedIds)));
    }

    /** {@code text} must match {@link #REGEX}. */
    public static SelectionToken parse(String text) {
        int separator = text.indexOf('-');
        return new SelectionToken(
                Long.parseUnsignedLong(text.substring(0, separator), 16),
                Long.parseUnsignedLong(text.substring(separator + 1), 16));
    }

    public String format() {
        return "%x-%x".formatted(lastTimestamp, digest);
    }
}
