package org.lexstream.lexicon.query;

import org.jspecify.annotations.Nullable;

/**
 * The documents of one source. The component names are JSON field names.
 *
 * @param source null for the documents that have none
 * @param from the date of the oldest document, in ISO 8601; null if none is dated
 * @param to the date of the newest
 */
public record SourceSummary(
        @Nullable String source,
        int documents,
        @Nullable String from,
        @Nullable String to) {}
