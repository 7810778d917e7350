package org.lexstream.trends;

import java.util.List;
import java.util.Set;
import org.lexstream.text.Word;

/**
 * A word of several tokens that a report may list.
 *
 * @param sequences its tokenizations, each with the lemmas that each token may have
 */
public record Term(Word word, List<List<Set<String>>> sequences) {}
