package org.lexstream.feeds.http;

import static org.lexstream.feeds.http.FetchException.FailureType.DEFERRED;
import static org.lexstream.feeds.http.FetchException.FailureType.HOST_UNAVAILABLE;
import static org.lexstream.feeds.http.FetchException.FailureType.PERMANENT;

import crawlercommons.robots.BaseRobotRules;
import crawlercommons.robots.SimpleRobotRules;
import crawlercommons.robots.SimpleRobotRules.RobotRulesMode;
import crawlercommons.robots.SimpleRobotRulesParser;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import okhttp3.HttpUrl;

/** Fetches linked pages subject to robots.txt (RFC 9309), and backs off from unavailable hosts. Thread-safe. */
public final class PageCrawler {
    private static final Duration ROBOTS_CACHE_TTL = Duration.ofDays(1);

    /** A page whose Crawl-delay requires a longer wait is deferred to a later poll. */
    private static final Duration MAX_CRAWL_WAIT = Duration.ofSeconds(30);

    private record CachedRobotRules(BaseRobotRules rules, Instant expiresAt) {}

    private final HttpFetcher fetcher;
    private final Duration minHostBackoff;
    private final HostRateLimiter crawlDelayLimiter = new HostRateLimiter();
    // Both maps are keyed by origin, represented by the URL of its robots.txt.
    private final Map<HttpUrl, CachedRobotRules> robotsCache = new ConcurrentHashMap<>();
    private final Map<HttpUrl, Instant> backoffDeadlines = new ConcurrentHashMap<>();

    /**
     * Creates a crawler that backs off from an unavailable host for its {@code Retry-After}, and at least {@code
     * minHostBackoff}.
     */
    public PageCrawler(HttpFetcher fetcher, Duration minHostBackoff) {
        this.fetcher = fetcher;
        this.minHostBackoff = minHostBackoff;
    }

    /** Fetches the HTML page {@code pageUrl}, to which the feed at {@code feedUrl} links. */
    public HttpFetcher.FetchResponse fetchPage(HttpUrl pageUrl, HttpUrl feedUrl)
            throws FetchException, InterruptedException {
        backoffDeadlines.values().removeIf(Instant.now()::isAfter);
        if (backoffDeadlines.containsKey(getRobotsUrl(pageUrl))) {
            throw new FetchException(DEFERRED, "request deferred: backing off from " + pageUrl.host());
        }
        try {
            HttpFetcher.FetchResponse response = fetcher.fetch(
                    pageUrl,
                    feedUrl,
                    Map.of("Accept", "text/html, application/xhtml+xml"),
                    url -> enforceRobotRules(url, feedUrl));
            String contentType = response.getHeader("Content-Type");
            if (!contentType.isEmpty() && !contentType.toLowerCase(Locale.ROOT).contains("html")) {
                throw new FetchException(PERMANENT, "the Content-Type is " + contentType + "; expected HTML");
            }
            return response;
        } catch (FetchException e) {
            if (e.getFailureType() == HOST_UNAVAILABLE) {
                Duration backoff = Collections.max(List.of(e.getRetryAfter(), minHostBackoff));
                backoffDeadlines.put(getRobotsUrl(pageUrl), Instant.now().plus(backoff));
            }
            throw e;
        }
    }

    private static HttpUrl getRobotsUrl(HttpUrl pageUrl) {
        return new HttpUrl.Builder()
                .scheme(pageUrl.scheme())
                .host(pageUrl.host())
                .port(pageUrl.port())
                .encodedPath("/robots.txt")
                .build();
    }

    private void enforceRobotRules(HttpUrl url, HttpUrl feedUrl) throws FetchException, InterruptedException {
        HttpUrl robotsUrl = getRobotsUrl(url);
        robotsCache.values().removeIf(entry -> Instant.now().isAfter(entry.expiresAt()));
        CachedRobotRules cached = robotsCache.get(robotsUrl);
        if (cached == null) {
            cached = new CachedRobotRules(
                    fetchRobotRules(robotsUrl, feedUrl), Instant.now().plus(ROBOTS_CACHE_TTL));
            robotsCache.put(robotsUrl, cached);
        }
        if (!cached.rules().isAllowed(url.toString())) {
            throw new FetchException(PERMANENT, "disallowed by robots.txt");
        }
        Duration crawlDelay =
                Duration.ofMillis(Math.clamp(cached.rules().getCrawlDelay(), 0, ROBOTS_CACHE_TTL.toMillis()));
        if (crawlDelayLimiter.getWait(url.host()).compareTo(MAX_CRAWL_WAIT) > 0) {
            throw new FetchException(
                    DEFERRED, "request deferred: robots.txt sets a Crawl-delay of " + crawlDelay.toSeconds() + " s");
        }
        crawlDelayLimiter.acquirePermit(url.host(), crawlDelay);
    }

    /** A missing robots.txt allows everything; an unreachable one temporarily disallows everything. */
    private BaseRobotRules fetchRobotRules(HttpUrl robotsUrl, HttpUrl feedUrl)
            throws FetchException, InterruptedException {
        try {
            byte[] body = fetcher.fetch(robotsUrl, feedUrl, Map.of(), _ -> {}).body();
            String productToken = fetcher.getPolicy()
                    .userAgent()
                    .replaceFirst("[^A-Za-z_-].*", "")
                    .toLowerCase(Locale.ROOT);
            SimpleRobotRulesParser parser = new SimpleRobotRulesParser();
            // By default the parser disallows everything if the Crawl-delay is long.
            parser.setMaxCrawlDelay(Long.MAX_VALUE);
            return parser.parseContent(robotsUrl.toString(), body, "text/plain", List.of(productToken));
        } catch (FetchException e) {
            if (e.getFailureType() == PERMANENT || e.getFailureType() == FetchException.FailureType.GONE) {
                return new SimpleRobotRules(RobotRulesMode.ALLOW_ALL);
            }
            throw new FetchException(HOST_UNAVAILABLE, "robots.txt: " + e.getMessage(), e.getRetryAfter());
        }
    }
}
