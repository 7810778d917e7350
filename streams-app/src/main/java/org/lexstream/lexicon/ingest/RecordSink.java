package org.lexstream.lexicon.ingest;

import org.lexstream.protocol.Topic;

/** Receives the records and diagnostics of one input file. */
interface RecordSink {
    /** Called before the first record of {@code document}. */
    void registerDocument(InputDocument document);

    /** Returns false if an earlier page of this call has the same {@code id}, but another title. */
    boolean claimPageId(String id, String title);

    void sendRecord(Topic topic, String key, byte[] value);

    /** Reports skipped input. A {@code lineNumber} of 0 refers to the whole file. */
    void reportError(long lineNumber, String message);

    /** Reports input that was read with a loss. */
    void reportWarning(long lineNumber, String message);

    /** Reports the id that was derived from the content of a document without one. */
    void reportGeneratedId(String id);

    /** Reports an informational message to the user. */
    void reportInfo(String message);
}
