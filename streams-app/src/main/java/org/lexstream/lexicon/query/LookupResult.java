package org.lexstream.lexicon.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;

/**
 * The entries that match a query text, most likely first.
 *
 * @param reason why there is no entry; null if {@code entries} is not empty
 * @param suggestions the entries that are spelled like the text; empty if {@code entries} is not
 */
public record LookupResult(List<Entry> entries, @Nullable String reason, List<Suggestion> suggestions) {}
