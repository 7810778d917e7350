package org.lexstream.feeds;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lexstream.feeds.MockNewsServer.buildItem;
import static org.lexstream.feeds.MockNewsServer.buildRss;

import java.lang.reflect.Proxy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigValue;
import org.apache.kafka.connect.source.SourceRecord;
import org.apache.kafka.connect.source.SourceTaskContext;
import org.apache.kafka.connect.storage.OffsetStorageReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.lexstream.avro.Article;
import org.lexstream.avro.FeedHealth;
import org.lexstream.serde.AvroSerde;

@Timeout(30)
class FeedSourceTaskTest {
    private static final String STORY =
            "The harbour board voted on Tuesday to dredge the channel, after a long debate. ";
    private static final String PAGE =
            "<html><body><nav>Menu</nav><article><p>" + STORY.repeat(9) + "</p></article></body></html>";

    private final MockNewsServer server = new MockNewsServer();
    private final Map<String, String> settings = new HashMap<>(Map.of(
            "feeds.urls",
            server.getUrl("/feed"),
            "feeds.interval.ms",
            "100",
            "feeds.host.delay.ms",
            "0",
            "feeds.pages",
            "never"));
    private final Map<Map<String, ?>, Map<String, ?>> offsets = new HashMap<>();
    private final List<String> publishedIds = new ArrayList<>();
    private final List<String> publishedTexts = new ArrayList<>();
    private FeedSourceTask task = new FeedSourceTask();

    @AfterEach
    void stopTaskAndServer() {
        task.stop();
        server.close();
    }

    private void restartTask() {
        task.stop();
        task = new FeedSourceTask();
        task.initialize(createStub(
                SourceTaskContext.class,
                _ -> createStub(OffsetStorageReader.class, partition -> offsets.get(partition[0]))));
        task.start(settings);
    }

    private static <T> T createStub(Class<T> type, Function<Object[], Object> handler) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (_, _, arguments) -> handler.apply(arguments)));
    }

    /** Consumes records and stores offsets like a Connect worker, until a health record satisfies {@code condition}. */
    private FeedHealth pollUntil(Predicate<FeedHealth> condition) throws InterruptedException {
        while (true) {
            List<SourceRecord> batch = task.poll();
            for (SourceRecord record : batch == null ? List.<SourceRecord>of() : batch) {
                offsets.put(record.sourcePartition(), record.sourceOffset());
                if (record.topic().endsWith("articles")) {
                    publishedIds.add(record.key().toString().replaceFirst("^127[^/]*", ""));
                    publishedTexts.add(new AvroSerde<>(Article.class)
                            .decode((byte[]) record.value())
                            .getText());
                } else {
                    FeedHealth health = new AvroSerde<>(FeedHealth.class).decode((byte[]) record.value());
                    if (condition.test(health)) {
                        return health;
                    }
                }
            }
        }
    }

    /** Replaces the feed's items while the task is stopped, then runs one poll on a new task. */
    private FeedHealth publishAndPoll(String... items) throws InterruptedException {
        task.stop();
        server.stubBody("/feed", buildRss(items));
        restartTask();
        return pollUntil(_ -> true);
    }

    @Test
    void newAndEditedItemsAreSentOnceAcrossRestarts() throws InterruptedException {
        publishAndPoll(buildItem("a", "/a", "A", "one"), buildItem("a", "/a", "A", "one"));
        publishAndPoll(buildItem("b", "/b", "B", "two"), buildItem("a", "/a", "A", "one"));
        publishAndPoll(buildItem("b", "/b", "B", "two, corrected"));
        publishAndPoll(buildItem("b", "/b", "B", "two, corrected"), buildItem("a", "/a", "A", "one"));
        restartTask();

        assertThat(pollUntil(_ -> true).getMessage()).isEqualTo("not modified");
        assertThat(publishedIds).containsExactly("/a", "/b", "/b");
        assertThat(publishedTexts).containsExactly("one", "two", "two, corrected");
    }

    @Test
    void itemKeepsDocumentIdWhenGuidOrLinkChanges() throws InterruptedException {
        publishAndPoll(
                buildItem("x1", "/a?utm_source=rss", "A", "one"),
                buildItem("post-7", "/old-slug", "B", "two"),
                buildItem("y1", "", "C", "three"));
        publishAndPoll(
                buildItem("x2", "/a?utm_source=mail#xtor=3", "A", "one"),
                buildItem("post-7", "/old-slug", "B", "two"),
                buildItem("y2", "", "C", "three"));
        assertThat(publishedIds).hasSize(3);

        publishAndPoll(
                buildItem("", "/a", "A2", "uno"),
                buildItem("post-7", "/new-slug", "B2", "dos"),
                buildItem("y3", "", "C", "tres"));
        assertThat(publishedIds.subList(3, publishedIds.size())).isEqualTo(publishedIds.subList(0, 3));
    }

    @Test
    void nextIssueAtTheSameLinkDoesNotReplaceThePreviousOne() throws InterruptedException {
        String item =
                "<item><guid>%s</guid><link>/a</link><title>Tides</title><pubDate>%s</pubDate><description>%s</description></item>";
        publishAndPoll(item.formatted("first", "2024-03-01", "High."));
        publishAndPoll(item.formatted("second", "2024-03-02", "Low."));
        publishAndPoll(item.formatted("second", "2024-03-03", "Very low."));

        assertThat(publishedIds.getFirst()).isEqualTo("/a");
        assertThat(publishedIds.get(1)).startsWith("/a~").isEqualTo(publishedIds.get(2));
    }

    @Test
    void positionalGuidDoesNotReplaceAnotherItem() throws InterruptedException {
        publishAndPoll(buildItem("1", "/a", "A", "one"));
        publishAndPoll(buildItem("1", "/b", "B", "two"));
        assertThat(publishedIds).containsExactly("/a", "/b");
    }

    @Test
    void offsetSizeIsBoundedAsItemsAreRemoved() throws InterruptedException {
        for (int round = 0; round < 5; round++) {
            publishAndPoll(IntStream.range(200 * round, 200 * round + 200)
                    .mapToObj(n -> buildItem("", "/" + n, "T" + n, "text"))
                    .toArray(String[]::new));
        }
        assertThat(publishedIds).hasSize(1000);
        assertThat(offsets.values().iterator().next().get("items").toString().lines())
                .hasSize(200 + FeedState.MAX_REMOVED_ITEMS);
    }

    @Test
    void teaserIsReplacedByPageTextWhenRobotsTxtAllows() throws InterruptedException {
        settings.put("feeds.pages", "teasers");
        server.stubBody("/robots.txt", "User-agent: lexstream\nDisallow: /private\n");
        server.stubBody("/a", PAGE);
        FeedHealth health = publishAndPoll(
                buildItem("a", "/a", "A", "The board…"),
                buildItem("b", "/private", "B", "Secret…"),
                buildItem("c", "/c", "C", STORY.repeat(20)));

        assertThat(publishedTexts)
                .containsExactly(
                        STORY.repeat(9).strip(), "Secret…", STORY.repeat(20).strip());
        assertThat(health.getMessage()).isEqualTo("3 items; 1 without the page: disallowed by robots.txt");
        assertThat(server.getRequests("/robots.txt")).hasSize(1);
        assertThat(server.getRequests("/private")).isEmpty();
        assertThat(server.getRequests("/c")).isEmpty();
    }

    @Test
    void failedPageIsRetriedAndPageTextIsNotOverwrittenByTeaser() throws InterruptedException {
        settings.put("feeds.pages", "teasers");
        server.stubStatus("/a", 500);
        publishAndPoll(buildItem("a", "/a", "A", "The board…"));
        server.stubBody("/a", PAGE);
        pollUntil(health -> health.getMessage().equals("1 item"));
        server.stubStatus("/a", 404);
        publishAndPoll(buildItem("a", "/a", "A", "The harbour board…"));

        assertThat(publishedTexts).containsExactly("The board…", STORY.repeat(9).strip());
    }

    @Test
    void unresponsiveOrInvalidFeedDoesNotBlockOtherFeeds() throws InterruptedException {
        server.stubNoResponse("/hung");
        server.stubBody(
                "/page",
                "<!DOCTYPE html><html><head><link rel=alternate type=application/rss+xml href='/feed'></head></html>");
        settings.put(
                "feeds.urls", server.getUrl("/hung") + "," + server.getUrl("/page") + ", " + server.getUrl("/feed"));
        publishAndPoll(buildItem("a", "/a", "A", "one"));

        FeedHealth failingHealth = pollUntil(health -> health.getFailures() == 3);
        assertThat(failingHealth.getMessage())
                .isEqualTo("this is an HTML page, not a feed; it names " + server.getUrl("/feed") + " as its feed");
        assertThat(Duration.between(failingHealth.getCheckedAt(), failingHealth.getNextCheckAt())
                        .toMillis())
                .isBetween(201L, 400L);
        assertThat(publishedIds).containsExactly("/a");
        assertThat(server.getRequests("/hung")).isNotEmpty();
    }

    @Test
    void retryAfterIsHonoredAcrossRestart() throws InterruptedException {
        server.stubStatus("/feed", 429, "Retry-After", "1");
        restartTask();
        assertThat(pollUntil(_ -> true).getMessage()).isEqualTo("HTTP 429: too many requests");
        assertThat(publishAndPoll(buildItem("a", "/a", "A", "one")).getFailures())
                .isZero();

        List<MockNewsServer.RecordedRequest> requests = server.getRequests("/feed");
        assertThat(Duration.ofNanos(
                        requests.get(1).receivedNanos() - requests.getFirst().receivedNanos()))
                .isGreaterThan(Duration.ofMillis(900));
    }

    @Test
    void keyInTheFeedUrlReachesNoRecordOrOffset() throws InterruptedException {
        settings.put("feeds.urls", server.getUrl("/feed?token=s3cret"));

        FeedHealth health = publishAndPoll(buildItem("a", "/a?token=s3cret", "A", "one"));

        assertThat(health.getUrl()).contains("/feed?token=***");
        assertThat(publishedIds).containsExactly("/a");
        assertThat(health + " " + offsets).doesNotContain("s3cret");
    }

    @Test
    void notModifiedWithContentLengthIsHealthy() throws InterruptedException {
        settings.put("feeds.timeout.ms", "3000");
        server.stubStatus("/feed", 304, "Content-Length", "5000");
        restartTask();

        assertThat(pollUntil(_ -> true))
                .returns(0, FeedHealth::getFailures)
                .returns("not modified", FeedHealth::getMessage);
    }

    @Test
    void permanentRedirectIsRememberedAndRemovedFeedIsNotPolledAgain() throws InterruptedException {
        server.stubStatus("/feed", 301, "Location", "/new");
        server.stubBody("/new", buildRss("<item><title>A</title><pubDate>soon</pubDate></item>"));
        restartTask();
        assertThat(pollUntil(_ -> true).getMessage())
                .contains("1 with an unreadable date: 'soon'", "moved permanently to " + server.getUrl("/new"));

        server.stubStatus("/new", 410);
        pollUntil(health -> health.getMessage().startsWith("HTTP 410"));
        int requestCount = server.getRequests("/new").size();

        assertThat(pollUntil(_ -> true).getFailures()).isPositive();
        assertThat(server.getRequests("/new")).hasSize(requestCount);
        assertThat(server.getRequests("/feed")).hasSize(1);
    }

    @Test
    void longCrawlDelayOrRetryAfterDefersOnlyThePages() throws InterruptedException {
        settings.put("feeds.pages", "teasers");
        server.stubBody("/robots.txt", "User-agent: *\nCrawl-delay: 900\n");
        server.stubBody("/a", PAGE);
        assertThat(publishAndPoll(buildItem("a", "/a", "A", "One…"), buildItem("b", "/b", "B", "Two…"))
                        .getMessage())
                .endsWith("1 without the page: request deferred: robots.txt sets a Crawl-delay of 900 s");

        server.stubStatus("/c", 429, "Retry-After", "9".repeat(18));
        assertThat(publishAndPoll(buildItem("c", "/c", "C", "Three…")).getFailures())
                .isZero();
        assertThat(publishedTexts).containsExactly(STORY.repeat(9).strip(), "Two…", "Three…");
    }

    @Test
    void wrongConverterIsRejected() {
        settings.putAll(Map.of(
                "key.converter", "StringConverter", "value.converter", "org.apache.kafka.connect.json.JsonConverter"));

        assertThat(new FeedSourceConnector().validate(settings).configValues())
                .flatMap(ConfigValue::errorMessages)
                .singleElement()
                .asString()
                .startsWith("value.converter is");
    }

    @Test
    void feedsAreAssignedToTasksGroupedByHost() {
        FeedSourceConnector connector = new FeedSourceConnector();
        connector.start(Map.of("feeds.urls", "http://a.test/1,http://b.test/1,2 http://a.test/2\nhttp://b.test/3"));
        assertThat(connector.taskConfigs(2))
                .map(config -> new FeedConfig(config)
                        .getTaskUrls().stream().map(Object::toString).collect(Collectors.joining(" ")))
                .containsExactly("http://a.test/1 http://a.test/2", "http://b.test/1,2 http://b.test/3");
        assertThat(connector.taskConfigs(9)).hasSize(4);
        assertThatThrownBy(() -> new FeedConfig(Map.of("feeds.urls", "file:///tmp/feed.xml")))
                .isInstanceOf(ConfigException.class)
                .hasMessageContaining("http:// or https://");
    }

    @Test
    void offsetIsRestoredWhenALinkHasASpaceInItsFragment() throws InterruptedException {
        publishAndPoll(buildItem("a", "/live#news feed 2", "A", "one"));
        publishAndPoll(buildItem("b", "/b", "B", "two"), buildItem("a", "/live#news feed 2", "A", "one"));

        assertThat(publishedIds).containsExactly("/live%23news feed 2", "/b");
    }

    @Test
    void redirectBackToTheConfiguredUrlClearsTheMovedUrl() throws InterruptedException {
        server.stubStatus("/feed", 301, "Location", "/new");
        server.stubBody("/new", buildRss());
        restartTask();
        assertThat(pollUntil(_ -> true).getMessage()).contains("moved permanently");
        task.stop();

        server.stubStatus("/new", 301, "Location", server.getUrl("/feed"));

        assertThat(publishAndPoll(buildItem("a", "/a", "A", "one")).getMessage())
                .isEqualTo("1 item");
    }

    @Test
    void passwordIsSentInUtf8() throws InterruptedException {
        settings.put("feeds.urls", server.getUrl("/feed").replace("//", "//user:5%E2%82%AC@"));
        publishAndPoll();

        assertThat(server.getRequests("/feed").getFirst().headers().getFirst("Authorization"))
                .isEqualTo("Basic " + Base64.getEncoder().encodeToString("user:5€".getBytes(UTF_8)));
    }
}
