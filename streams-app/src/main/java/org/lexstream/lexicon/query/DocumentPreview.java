package org.lexstream.lexicon.query;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.lexstream.text.StoredDocument;

/**
 * What identifies a document to a reader. The component names are JSON field names.
 *
 * @param title the start of its first sentence, which is the title of an article; null for a skipped article
 * @param date in ISO 8601
 */
public record DocumentPreview(
        String id,
        @Nullable String title,
        @Nullable String date,
        @Nullable String source,
        @Nullable String url) {
    static final Comparator<DocumentPreview> NEWEST_FIRST = Comparator.comparing(
                    (DocumentPreview preview) -> Objects.toString(preview.date, ""), Comparator.reverseOrder())
            .thenComparing(DocumentPreview::id);

    private static final int MAX_TITLE_CHARS = 160;

    /** {@code parts} are in order. A part need not repeat the source and the date of its document. */
    static DocumentPreview of(String id, List<StoredDocument> parts) {
        return new DocumentPreview(
                id,
                findFirstValue(
                        parts,
                        part -> part.block().size() == 0
                                ? null
                                : StringUtils.abbreviate(part.getSentenceText(0), MAX_TITLE_CHARS)),
                findFirstValue(parts, part -> part.provenance().date()),
                findFirstValue(parts, part -> part.provenance().source()),
                findFirstValue(parts, part -> part.provenance().url()));
    }

    private static @Nullable String findFirstValue(
            List<StoredDocument> parts, Function<StoredDocument, @Nullable Object> getValue) {
        return parts.stream()
                .map(getValue)
                .filter(Objects::nonNull)
                .map(Object::toString)
                .findFirst()
                .orElse(null);
    }
}
