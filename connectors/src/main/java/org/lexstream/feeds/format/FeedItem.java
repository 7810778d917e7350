package org.lexstream.feeds.format;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.serde.DateParser;

/**
 * An item of a {@link Feed}. A missing string field is empty.
 *
 * @param link an absolute HTTP(S) URL, with all its parameters
 * @param isContent whether {@code text} comes from a full-content element, as opposed to a summary
 * @param dates the unparsed candidates for the publication date, best first; not empty
 * @param revision the unparsed modification time, used only for equality checks
 */
public record FeedItem(
        String guid, String link, String title, String text, boolean isContent, List<String> dates, String revision) {
    private static final Pattern TRUNCATION_MARKER = Pattern.compile(
            "(?i)(\\.\\.\\.|…|read more|continue reading|lire la suite|read the full \\w+)\\W{0,4}$|\\[(…|\\.\\.\\.)]");
    private static final int MIN_FULL_CONTENT_LENGTH = 400;
    private static final int MIN_FULL_SUMMARY_LENGTH = 1000;
    private static final int MARKER_SEARCH_LENGTH = 200;

    /** {@code order} resolves a date such as 01/02/2024. */
    public PublicationDate parseDate(DateParser.@Nullable DateOrder order) {
        return PublicationDate.parseFirst(dates, order);
    }

    /** Returns whether {@code text} is probably an excerpt: it is short, or has a truncation marker near its end. */
    public boolean isTeaser() {
        return text.length() < (isContent ? MIN_FULL_CONTENT_LENGTH : MIN_FULL_SUMMARY_LENGTH)
                || TRUNCATION_MARKER
                        .matcher(text.substring(text.length() - MARKER_SEARCH_LENGTH))
                        .find();
    }
}
