package org.lexstream.lexicon.ingest;

import java.nio.charset.Charset;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.lexstream.serde.DateParser;
import org.lexstream.text.Upos;

/**
 * How files are read.
 *
 * @param format the format of all files, or null to detect it per file
 * @param encoding the charset of files that have no byte order mark, or null for the declared one or UTF-8
 * @param tags custom part-of-speech tags of CoNLL input
 * @param columns the column or JSON field from which an article's field is read, instead of the usual ones
 * @param dateOrder resolves a date such as 01/02/2024, which is otherwise unreadable
 * @param ignoresIds whether every document gets a content id, instead of its own id or URL
 */
public record IngestOptions(
        @Nullable InputFormat format,
        @Nullable Charset encoding,
        Map<String, Upos> tags,
        Map<ArticleField, String> columns,
        DateParser.@Nullable DateOrder dateOrder,
        boolean ignoresIds) {
    public static final IngestOptions DEFAULT = new IngestOptions(null, null, Map.of(), Map.of(), null, false);
}
