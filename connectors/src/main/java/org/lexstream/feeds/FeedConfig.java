package org.lexstream.feeds;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Importance.MEDIUM;
import static org.apache.kafka.common.config.ConfigDef.NO_DEFAULT_VALUE;
import static org.apache.kafka.common.config.ConfigDef.Range.atLeast;
import static org.apache.kafka.common.config.ConfigDef.Range.between;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.LIST;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import okhttp3.HttpUrl;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.connect.util.ConnectorUtils;
import org.jspecify.annotations.Nullable;
import org.lexstream.feeds.format.FeedFormatException;
import org.lexstream.feeds.format.FeedListParser;
import org.lexstream.feeds.format.FeedUrlMasker;
import org.lexstream.feeds.format.ShortDigest;
import org.lexstream.feeds.http.HttpFetcher;
import org.lexstream.feeds.http.ProxyResolver;

/** The configuration of {@link FeedSourceConnector} and its tasks. */
public final class FeedConfig extends AbstractConfig {
    public static final String URLS = "feeds.urls";
    public static final String TOPIC = "topic";
    public static final String HEALTH_TOPIC = "health.topic";
    static final String VERSION =
            Objects.requireNonNullElse(FeedConfig.class.getPackage().getImplementationVersion(), "dev");

    /** Set by the connector for each task, which polls the share {@code TASK_INDEX} of {@code TASK_COUNT}. */
    static final String TASK_INDEX = "feeds.task.index";

    static final String TASK_COUNT = "feeds.task.count";

    private static final String INTERVAL_MS = "feeds.interval.ms";
    private static final String PAGES = "feeds.pages";
    private static final String TIMEOUT_MS = "feeds.timeout.ms";
    private static final String HOST_DELAY_MS = "feeds.host.delay.ms";
    private static final String MAX_BYTES = "feeds.max.bytes";
    private static final String USER_AGENT = "feeds.user.agent";
    private static final String PROXY = "feeds.proxy";
    private static final String TRUSTED_HOSTS = "feeds.trusted.hosts";

    /** Selects the items whose linked page is fetched. The names are the values of {@code feeds.pages}. */
    enum PageFetchMode {
        TEASERS,
        ALWAYS,
        NEVER
    }

    public FeedConfig(Map<String, String> settings) {
        super(createConfigDef(), settings, false);
    }

    public static ConfigDef createConfigDef() {
        return new ConfigDef()
                .define(
                        URLS,
                        PASSWORD,
                        NO_DEFAULT_VALUE,
                        (_, value) -> parseUrls((Password) value),
                        HIGH,
                        "Feed URLs, separated by commas or spaces. A URL may contain credentials, so the value is never logged.")
                .define(
                        TOPIC,
                        STRING,
                        "lexstream.articles",
                        new ConfigDef.NonEmptyString(),
                        HIGH,
                        "The topic to which articles are written.")
                .define(
                        HEALTH_TOPIC,
                        STRING,
                        "lexstream.feeds",
                        new ConfigDef.NonEmptyString(),
                        HIGH,
                        "The compacted topic to which the result of each feed's last poll is written.")
                .define(
                        INTERVAL_MS,
                        INT,
                        900_000,
                        atLeast(100),
                        MEDIUM,
                        "The poll interval of a feed. It doubles with each consecutive failure after the first, up to six hours.")
                .define(
                        PAGES,
                        STRING,
                        "teasers",
                        ConfigDef.CaseInsensitiveValidString.in("teasers", "always", "never"),
                        MEDIUM,
                        "For which items the linked page is fetched: teasers, always or never.")
                .define(
                        TIMEOUT_MS,
                        INT,
                        30_000,
                        atLeast(1),
                        LOW,
                        "The timeout of one request, including the response body.")
                .define(HOST_DELAY_MS, INT, 1000, atLeast(0), LOW, "The minimum interval between requests to one host.")
                .define(
                        MAX_BYTES,
                        INT,
                        16 << 20,
                        between(1, 1 << 30),
                        LOW,
                        "The maximum size of a feed or page after decompression.")
                .define(
                        USER_AGENT,
                        STRING,
                        "lexstream/" + VERSION + " (feed reader)",
                        FeedConfig::checkUserAgent,
                        LOW,
                        "The User-Agent header. Its first token is matched against robots.txt.")
                .define(
                        PROXY,
                        PASSWORD,
                        "",
                        FeedConfig::checkProxy,
                        LOW,
                        "An HTTP proxy, as http://[user:password@]host:port. Without one, http_proxy, https_proxy and no_proxy apply, then the JVM's proxy properties.")
                .define(
                        TRUSTED_HOSTS,
                        LIST,
                        "",
                        LOW,
                        "Hosts with a private or loopback address that links and redirects may target, in addition to the feed's host.");
    }

    private static void checkUserAgent(String name, @Nullable Object value) {
        if (!String.valueOf(value).matches("[A-Za-z][ -~]*")) {
            throw new ConfigException(name, value, "it must be ASCII text that starts with a letter");
        }
    }

    private static void checkProxy(String name, @Nullable Object value) {
        if (value instanceof Password proxy
                && !proxy.value().isEmpty()
                && ProxyResolver.parseProxyUrl(proxy.value()) == null) {
            throw new ConfigException(name + " must have the format http://host:port");
        }
    }

    /** Splits at whitespace and at commas that precede a URL scheme, so a comma inside a URL is preserved. */
    private static List<HttpUrl> parseUrls(@Nullable Password setting) {
        List<HttpUrl> urls = new ArrayList<>();
        String urlList = setting == null ? "" : setting.value();
        for (String text : urlList.split("(,?\\s)+|,(?=\\w+://)|,$", -1)) {
            try {
                if (!text.isEmpty()) {
                    urls.add(FeedListParser.parseFeedUrl(text));
                }
            } catch (FeedFormatException e) {
                throw new ConfigException(URLS + ": " + e.getMessage());
            }
        }
        if (urls.isEmpty()) {
            throw new ConfigException(URLS + " contains no URL");
        }
        return urls.stream()
                .distinct()
                .sorted(Comparator.comparing(HttpUrl::host))
                .toList();
    }

    /**
     * Returns the distinct feed URLs sorted by host, so that contiguous task assignment keeps a host's feeds together.
     */
    List<HttpUrl> getUrls() {
        return parseUrls(getPassword(URLS));
    }

    /** Returns the share of {@link #getUrls} that the task with this configuration polls. */
    List<HttpUrl> getTaskUrls() {
        Map<String, String> settings = originalsStrings();
        return ConnectorUtils.groupPartitions(getUrls(), Integer.parseInt(settings.getOrDefault(TASK_COUNT, "1")))
                .get(Integer.parseInt(settings.getOrDefault(TASK_INDEX, "0")));
    }

    /** Groups the URLs, separated by spaces, by an id that depends on no user name, password or key. */
    public Map<String, String> getUrlsByFeedId() {
        return getUrls().stream()
                .collect(Collectors.groupingBy(
                        url -> ShortDigest.of(FeedUrlMasker.mask(url)),
                        Collectors.mapping(HttpUrl::toString, Collectors.joining(" "))));
    }

    Duration getPollInterval() {
        return Duration.ofMillis(getInt(INTERVAL_MS));
    }

    PageFetchMode getPageFetchMode() {
        return PageFetchMode.valueOf(getString(PAGES).toUpperCase(Locale.ROOT));
    }

    HttpFetcher.FetchPolicy createFetchPolicy() {
        return new HttpFetcher.FetchPolicy(
                getString(USER_AGENT),
                Duration.ofMillis(getInt(TIMEOUT_MS)),
                getInt(MAX_BYTES),
                Duration.ofMillis(getInt(HOST_DELAY_MS)),
                getList(TRUSTED_HOSTS).stream()
                        .map(host -> host.toLowerCase(Locale.ROOT))
                        .collect(Collectors.toSet()),
                new ProxyResolver(getPassword(PROXY).value(), System.getenv()));
    }
}
