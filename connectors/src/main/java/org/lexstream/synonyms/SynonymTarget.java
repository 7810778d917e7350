package org.lexstream.synonyms;

import java.io.IOException;
import java.util.List;

/** A location from which a search engine reads its synonym rules. Implementations are not thread-safe. */
interface SynonymTarget {
    /** Returns "file", "solr" or "elasticsearch". */
    String getType();

    /** Returns the path or URL, which contains no credentials. */
    String getLocation();

    /** Returns the number of stored rules; 0 if the target does not exist. */
    int countRules() throws IOException;

    /**
     * Stores {@code rules} and makes the engine load them, unless it already has. If the engine rejects them, restores
     * the previous rules before it throws.
     *
     * @return whether the engine or the file received anything
     */
    boolean publishRules(List<SynonymRule> rules) throws IOException;
}
