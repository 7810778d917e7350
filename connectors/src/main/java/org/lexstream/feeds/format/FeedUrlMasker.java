package org.lexstream.feeds.format;

import java.util.Arrays;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;

/** Hides the credentials in a feed's URL: its user information, and access keys in its query or path. */
public final class FeedUrlMasker {
    private static final String MASK = "***";

    /** The parameters that select content. The value of any other may be a key. */
    private static final Pattern PUBLIC_PARAMETER = Pattern.compile(
            "(?i)feed|format|type|post_type|output|outputtype|alt|view|q|s|query|search|tags?|cat|category|section|topic"
                    + "|channel|channel_id|playlist_id|edition|region|lang|language|locale|hl|gl|ceid|page|limit|count|sort");

    private static final Pattern OPAQUE_TOKEN =
            Pattern.compile("(?=.*\\d)\\w{20,}(\\.\\w+)?|\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}(\\.\\w+)?");

    private static final int HASH_LENGTH = 6;

    private FeedUrlMasker() {}

    /** Like {@link #mask(HttpUrl)}, for text that may not be a URL. */
    public static String mask(String text) {
        HttpUrl url = HttpUrl.parse(text);
        return url == null ? text.replaceFirst("[^/]*@", "").replaceAll("=[^&]*", "=" + MASK) : mask(url);
    }

    /**
     * Returns {@code url} for logs, metrics and topics. If a key is masked, the fragment is a short hash of the URL, so
     * that feeds that differ only in their keys stay distinct. Idempotent.
     */
    public static String mask(HttpUrl url) {
        HttpUrl original = removeUserInfo(url);
        HttpUrl.Builder masked = original.newBuilder().query(null);
        for (int i = 0; i < url.pathSize(); i++) {
            if (OPAQUE_TOKEN.matcher(url.pathSegments().get(i)).matches()) {
                masked.setPathSegment(i, MASK);
            }
        }
        String query = url.encodedQuery();
        if (query != null) {
            masked.encodedQuery(Arrays.stream(query.split("&", -1))
                    .map(FeedUrlMasker::maskParameter)
                    .collect(Collectors.joining("&")));
        }
        if (!masked.build().equals(original)) {
            masked.fragment(ShortDigest.of(original.toString()).substring(0, HASH_LENGTH));
        }
        return masked.toString();
    }

    private static String maskParameter(String parameter) {
        int equalsIndex = parameter.indexOf('=');
        if (equalsIndex < 0) {
            return parameter.matches("[a-z]{0,8}\\d?") ? parameter : MASK;
        }
        String name = parameter.substring(0, equalsIndex);
        boolean isPublic = PUBLIC_PARAMETER.matcher(name).matches() || parameter.matches("(?i)\\w*id=\\d{1,6}");
        return isPublic ? parameter : name + '=' + MASK;
    }

    public static HttpUrl removeUserInfo(HttpUrl url) {
        return url.newBuilder().username("").password("").build();
    }

    /** Removes from {@code link} the masked parameters of {@code feedUrl}, which a private feed repeats in its links. */
    static String removeFeedKeys(String link, String feedUrl) {
        HttpUrl url = HttpUrl.parse(link);
        HttpUrl feed = HttpUrl.parse(feedUrl);
        if (url == null || feed == null) {
            return link;
        }
        HttpUrl.Builder builder = url.newBuilder();
        for (String name : feed.queryParameterNames()) {
            String parameter = name + '=' + feed.queryParameter(name);
            if (!maskParameter(parameter).equals(parameter)
                    && Objects.equals(url.queryParameter(name), feed.queryParameter(name))) {
                builder.removeAllQueryParameters(name);
            }
        }
        return builder.toString();
    }
}
