package org.lexstream.feeds.format;

import java.util.Objects;
import java.util.regex.Pattern;
import okhttp3.HttpUrl;
import org.lexstream.serde.Keys;

/** Normalizes article URLs and derives document ids from them. */
public final class UrlNormalizer {
    private static final int MAX_URL_LENGTH = 3000;
    private static final int MAX_ID_LENGTH = 200;
    private static final Pattern TRACKING_PARAMETER =
            Pattern.compile("(?i)(utm|at|ns|mc|pk|mtm|wt|hsa|oly|itm|ga)[_.].*"
                    + "|fbclid|gclid|dclid|msclkid|yclid|igshid|mkt_tok|_hsenc|_hsmi|_ga|xtor|cmp|cmpid|ocid|icid|ito|ncid|smid"
                    + "|smtyp|emc|ref_src|referrer|rss|feedtype|feedname|ftag|taid|traffic_source"
                    + "|phpsessid|jsessionid");

    /** Names that track the referrer on some sites, and select the article on others. */
    private static final Pattern AMBIGUOUS_PARAMETER = Pattern.compile("(?i)partner|ref|source|src|mod");

    private static final Pattern REFERRER_VALUE =
            Pattern.compile("(?i).*(rss|feed|atom|twitter|facebook|newsletter|email).*");

    /** A path that identifies an article without its query: it has a slug of three words, or a long number. */
    private static final Pattern ARTICLE_PATH = Pattern.compile("-\\w++-\\w|\\d{5}");

    private UrlNormalizer() {}

    /**
     * Resolves {@code link} against {@code baseUrl}, unwraps a Google redirect, and removes credentials. Returns an
     * empty string unless the result is an HTTP(S) URL within the length limit.
     */
    static String resolveUrl(String link, String baseUrl) {
        HttpUrl parsedBase = HttpUrl.parse(baseUrl);
        HttpUrl url = parsedBase == null ? HttpUrl.parse(link) : parsedBase.resolve(link);
        if (url == null || link.isBlank() || link.length() > MAX_URL_LENGTH) {
            return "";
        }
        String redirectTarget = url.queryParameter("url");
        if (redirectTarget != null && url.host().equals("www.google.com")) {
            return resolveUrl(redirectTarget, "");
        }
        String resolvedUrl = FeedUrlMasker.removeUserInfo(url).toString();
        return resolvedUrl.length() > MAX_URL_LENGTH ? "" : resolvedUrl;
    }

    /** Like {@link #resolveUrl}, but also removes tracking parameters. The result identifies a page, and is not fetched. */
    public static String normalizeUrl(String link, String baseUrl) {
        HttpUrl url = HttpUrl.parse(resolveUrl(link, baseUrl));
        if (url == null) {
            return "";
        }
        HttpUrl.Builder builder = url.newBuilder();
        url.queryParameterNames().stream()
                .filter(name -> isTrackingParameter(url, name))
                .forEach(builder::removeAllQueryParameters);
        String fragment = url.fragment();
        if (fragment != null && (fragment.isEmpty() || fragment.contains("="))) {
            builder.fragment(null);
        }
        return builder.toString();
    }

    private static boolean isTrackingParameter(HttpUrl url, String name) {
        if (!AMBIGUOUS_PARAMETER.matcher(name).matches()) {
            return TRACKING_PARAMETER.matcher(name).matches();
        }
        String value = Objects.toString(url.queryParameter(name), "");
        return ARTICLE_PATH.matcher(url.encodedPath()).find()
                || (REFERRER_VALUE.matcher(value).matches() && !value.matches(".*\\d{3}.*"));
    }

    /**
     * Returns the document id of {@code normalizedUrl}: the URL without scheme, {@code www.} and trailing slash,
     * shortened with a hash if necessary. Returns an empty string for a URL without a path.
     */
    public static String toDocumentId(String normalizedUrl) {
        String id = Keys.documentId(
                normalizedUrl.replaceFirst("^https?://(www\\.)?", "").replaceFirst("/$", ""));
        if (id.length() > MAX_ID_LENGTH) {
            return id.substring(0, MAX_ID_LENGTH - 20) + '~' + ShortDigest.of(id);
        }
        return id.contains("/") ? id : "";
    }
}
