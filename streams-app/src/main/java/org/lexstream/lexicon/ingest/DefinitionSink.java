package org.lexstream.lexicon.ingest;

import org.lexstream.avro.Definition;

/** Receives the senses of a dictionary file in file order. */
interface DefinitionSink {
    void accept(long lineNumber, String senseId, Definition definition);

    /** Reports an invalid entry. Reading continues with the next one. */
    void reject(long lineNumber, String message);
}
