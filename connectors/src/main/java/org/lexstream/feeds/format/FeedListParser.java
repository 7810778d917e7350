package org.lexstream.feeds.format;

import java.util.ArrayList;
import java.util.List;
import okhttp3.HttpUrl;

/** Parses a list of feed URLs: OPML, or one URL per line with {@code #} comments. */
public final class FeedListParser {
    private FeedListParser() {}

    public static List<String> parse(byte[] bytes) throws FeedFormatException {
        String text = DecodedMarkup.decode(bytes, null).text();
        boolean isOpml = text.strip().startsWith("<");
        List<String> lines = isOpml
                ? XmlFeedParser.parseDocument(text).select("outline[xmlurl]").eachAttr("xmlurl")
                : text.lines()
                        .map(line -> MarkupText.collapseWhitespace(line).replaceFirst("(^| )#.*", ""))
                        .toList();
        List<String> feedUrls = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (!lines.get(i).isBlank()) {
                    feedUrls.add(parseFeedUrl(lines.get(i)).toString());
                }
            } catch (FeedFormatException e) {
                throw new FeedFormatException((isOpml ? "outline " : "line ") + (i + 1) + ": " + e.getMessage());
            }
        }
        if (feedUrls.isEmpty()) {
            throw new FeedFormatException(
                    "no feed URL found; expected one URL per line, or OPML with xmlUrl attributes");
        }
        return feedUrls;
    }

    /** Parses a user-supplied feed URL, accepting the {@code feed:} scheme. The error message omits credentials. */
    public static HttpUrl parseFeedUrl(String input) throws FeedFormatException {
        String text = input.strip().replaceFirst("^feed:(?=http)", "").replaceFirst("^feed://", "http://");
        HttpUrl url = text.matches("\\S+") ? HttpUrl.parse(text) : null;
        if (url == null) {
            throw new FeedFormatException("'%.100s' is not a single URL that starts with http:// or https://"
                    .formatted(FeedUrlMasker.mask(text.replaceAll("\\s.*", " ..."))));
        }
        return url;
    }
}
