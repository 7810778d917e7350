package org.lexstream.lexicon.ingest;

import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.Topic;

/**
 * A document that is about to be sent.
 *
 * @param lineNumber where it starts; 0 if the format has no lines or the file has one document
 * @param contentHash equal for documents with the same text
 * @param dateError why its date is unreadable; null if the date is readable or absent
 */
record InputDocument(
        Topic topic,
        String id,
        long lineNumber,
        long contentHash,
        boolean hasDate,
        @Nullable String dateError) {}
