package org.lexstream.feeds.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.lexstream.feeds.MockNewsServer.buildItem;
import static org.lexstream.feeds.MockNewsServer.buildRss;

import java.nio.charset.Charset;
import java.time.LocalDate;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Article;
import org.lexstream.feeds.MockNewsServer;

class FeedFormatsTest {

    private static final String RSS = """
            <?xml version="1.0"?><rss version="2.0"><channel><title>Daily</title><language>fr-CA</language>
            <item><title>Caf&eacute; & th&#233;</title><link>http://news.test/a?utm_medium=x</link>
            <pubDate>Tue, 5 Mar 2024 23:30:00 -0500</pubDate><description>Short</description>
            <content:encoded><![CDATA[<p>One <b>two</b>.</p><script>x()</script><p>Three.</p>]]></content:encoded>
            </item></channel></rss>""";
    private static final String RDF = """
            <rdf:RDF><channel><title>Daily</title><dc:language>fr</dc:language></channel>
            <item rdf:about="urn:a"><title>Café &amp; thé</title><link>http://news.test/a</link>
            <dc:date>2024-03-05</dc:date><description>One two.&lt;br&gt;Three.</description></item></rdf:RDF>""";
    private static final String ATOM = """
            <a:feed xml:lang="fr" xml:base="http://news.test/"><a:title>Daily</a:title>
            <a:entry><a:title type="text">Café &amp; thé</a:title><a:link rel="replies" href="b"/><a:link href="a"/>
            <a:updated>2024-03-05T10:00:00Z</a:updated>
            <a:content type="xhtml"><div><p>One <i>two</i>.</p><p>Three.</p></div></a:content></a:entry></a:feed>""";
    private static final String JSON = """
            {"title": "Daily", "language": "fr", "items": [{"id": 1, "url": "/a", "title": "Café & thé",
            "date_published": "2024-03-05T10:00:00+01:00", "content_text": "One two.\\n\\nThree."}]}""";

    private static Feed parseFeed(String text) throws FeedFormatException {
        return Feed.parse(DecodedMarkup.decode(text.getBytes(UTF_8), null).text(), "http://news.test/feed");
    }

    @ParameterizedTest
    @ValueSource(strings = {RSS, RDF, ATOM, JSON, "\ufeff\n " + RSS})
    void allFormatsProduceSameArticle(String text) throws FeedFormatException {
        Feed feed = parseFeed(text);
        FeedItem item = feed.items().getFirst();
        assertThat(feed.indexItemsById("")).containsOnlyKeys("news.test/a");
        assertThat(feed.toArticle(item, item.text(), item.parseDate(null).day()))
                .isEqualTo(new Article(
                        "One two.\n\nThree.",
                        "Café & thé",
                        "Daily",
                        "http://news.test/a",
                        LocalDate.of(2024, 3, 5),
                        "fr",
                        false));
    }

    @ParameterizedTest
    @CsvSource({
        "été,ISO-8859-1,ISO-8859-1,",
        "été,UTF-8,ISO-8859-1,UTF-8",
        "été \ufffd,UTF-8,,",
        "été,UTF-16,,ISO-8859-1",
        "新闻,GB2312,gb2312,",
        "новости,KOI8-R,,KOI8-R",
        "été,UTF-16,UTF-16,"
    })
    void charsetIsThatOfTheMarkOrTheResponseOrTheDeclaration(
            String title, String actualCharset, String declaredCharset, String httpCharset) throws FeedFormatException {
        String xml = (declaredCharset == null ? "" : "<?xml version='1.0' encoding='" + declaredCharset + "'?>")
                + buildRss(buildItem("a", "", title, ""));
        assertThat(Feed.parse(
                                DecodedMarkup.decode(xml.getBytes(Charset.forName(actualCharset)), httpCharset)
                                        .text(),
                                "")
                        .items()
                        .getFirst()
                        .title())
                .isEqualTo(title);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "5 Mar 24 10:00 EST|2024-03-05",
                "mar, 5 févr. 2024|2024-02-05",
                "March 5, 2024|2024-03-05",
                "2024/3/5 10:00|2024-03-05",
                "yesterday|",
                "31 Feb 2024|",
                "Thu, 01 Jan 1970 00:00:00 GMT|"
            })
    void invalidOrUnsetDateGivesNoDay(String pubDate, LocalDate expectedDate) throws FeedFormatException {
        Feed feed = parseFeed(buildRss("<item><title>A</title><pubDate>" + pubDate + "</pubDate></item>"));

        assertThat(feed.items().getFirst().parseDate(null).day()).isEqualTo(expectedDate);
    }

    @Test
    void invalidBytesAreLocatedByLine() {
        assertThat(DecodedMarkup.decode(new byte[] {'<', '\n', (byte) 0xe9, '>'}, null)
                        .firstInvalidLine())
                .isEqualTo(2);
        assertThat(DecodedMarkup.decode("<\ufffd>".getBytes(UTF_8), null).firstInvalidLine())
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<feed xmlns='http://www.w3.org/2005/Atom'><entry><link type='application/pdf' href='/a.pdf'/><link type='text/html' xml:base='/x/' href='a'/><summary>If a<![CDATA[<b, then c>d]]>.</summary></entry></feed>",
                "<rss xmlns:c='http://purl.org/rss/1.0/modules/content/' xmlns:content='urn:other'><item><link>/x/a</link><content:encoded>No.</content:encoded><c:encoded>If a&amp;lt;b, then c>d.</c:encoded></item></rss>",
                "<feed xmlns:m='http://search.yahoo.com/mrss/'><entry><link href='/x/a'/><m:group><m:description>If a&lt;b, then c>d.</m:description></m:group></entry></feed>",
                "<rss><item><link>/x/a</link><itunes:summary>&amp;lt;p>If a&amp;lt;b, then c>d.&amp;lt;/p></itunes:summary></item></rss>"
            })
    void namespacesContentTypesAndBasesAreHonored(String xml) throws FeedFormatException {
        assertThat(parseFeed(xml).items().getFirst())
                .returns("http://news.test/x/a", FeedItem::link)
                .returns("If a<b, then c>d.", FeedItem::text);
    }

    @Test
    void itemOfAnotherSiteDoesNotTakeThePublishersId() throws FeedFormatException {
        assertThat(parseFeed(buildRss(
                                buildItem("", "http://paper.test/a", "A", "Read this."),
                                buildItem("", "http://sport.news.test/b", "B", "two")))
                        .indexItemsById(""))
                .containsOnlyKeys("paper.test/a@news.test", "sport.news.test/b");
    }

    @Test
    void itemsWithSameLinkAndTitleAreDistinctIfTheirTextsDiffer() throws FeedFormatException {
        assertThat(parseFeed(buildRss(
                                buildItem("x", "/news", "A", "one"),
                                buildItem("y", "/news", "A", "two"),
                                buildItem("z", "/news", "A", "two")))
                        .indexItemsById("")
                        .values())
                .map(FeedItem::text)
                .containsExactly("one", "two");
    }

    @ParameterizedTest
    @CsvSource({
        "/index.php?mod=article&id=7,/index.php?mod=article&id=7",
        "/show?ref=123,/show?ref=123",
        "/show?id=7&ref=rss,/show?id=7",
        "/the-long-slug?mod=home,/the-long-slug"
    })
    void parameterThatMaySelectTheArticleStaysInItsId(String link, String expectedPath) throws FeedFormatException {
        Map<String, FeedItem> items = parseFeed(buildRss(buildItem("", link.replace("&", "&amp;"), "A", "one")))
                .indexItemsById("");

        assertThat(items).containsOnlyKeys("news.test" + expectedPath);
        assertThat(items.values()).map(FeedItem::link).containsExactly("http://news.test" + link);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "/rss?feed=rss2&q=tax|/rss?feed=rss2&q=tax",
                "/rss?k=s3cret&format=xml|/rss?k=***&format=xml#",
                "/rss?s3cret-9|/rss?***#",
                "/0f3a9c0f3a9c0f3a9c0f3a9c/rss|/***/rss#"
            })
    void keysInAFeedUrlAreMasked(String path, String expectedStart) {
        String masked = FeedUrlMasker.mask("http://jo:pw@news.test" + path);

        assertThat(masked).startsWith("http://news.test" + expectedStart).isEqualTo(FeedUrlMasker.mask(masked));
    }

    @Test
    void itemsWithSameLinkOrGuidGetDistinctIds() throws FeedFormatException {
        assertThat(parseFeed(buildRss(
                                buildItem("x", "/news", "A", "one"),
                                buildItem("x", "/news", "B", "two"),
                                buildItem("", "", "", "three")))
                        .indexItemsById(""))
                .hasSize(3);
    }

    @Test
    void doctypeIsSkippedAndExternalEntitiesAreNotFetched() throws FeedFormatException {
        try (MockNewsServer server = new MockNewsServer()) {
            server.stubBody("/outside", "leaked");
            String doctype =
                    "<!DOCTYPE rss SYSTEM '%1$s' [<!ENTITY x SYSTEM '%1$s'>]>".formatted(server.getUrl("/outside"));
            FeedItem item = parseFeed(doctype + buildRss(buildItem("a", "file:///a", "A", "before &x; after")))
                    .items()
                    .getFirst();
            assertThat(item.text()).isEqualTo("before &x; after");
            assertThat(item.link()).isEmpty();
            assertThat(server.getRequests("/outside")).isEmpty();
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "<html><body>Hi</body></html>|an HTML page, not a feed",
                "<opml/>|an OPML list",
                "{}|not a JSON Feed",
                "{\"items\": [|invalid JSON at line 1",
                "<rss><channel><item>|truncated",
                "' '|empty",
                "hello|not an RSS"
            })
    void nonFeedInputIsRejectedWithItsType(String text, String expectedMessage) {
        assertThatThrownBy(() -> parseFeed(text))
                .isInstanceOf(FeedFormatException.class)
                .hasMessageContaining(expectedMessage);
    }

    @Test
    void corruptedFeedsAreParsedOrRejectedWithMessage() {
        Random random = new Random(5);
        String[] feeds = {RSS, RDF, ATOM, JSON};
        int parsedCount = 0;
        for (int round = 0; round < 2000; round++) {
            byte[] bytes = feeds[round % feeds.length].getBytes(UTF_8);
            for (int mutationCount = random.nextInt(6); mutationCount >= 0; mutationCount--) {
                bytes[random.nextInt(bytes.length)] =
                        random.nextBoolean() ? (byte) random.nextInt() : bytes[random.nextInt(bytes.length)];
            }
            try {
                Feed feed = Feed.parse(DecodedMarkup.decode(bytes, null).text(), "");
                feed.indexItemsById("").values().forEach(item -> feed.toArticle(item, item.text(), null));
                parsedCount++;
            } catch (FeedFormatException e) {
                assertThat(e).message().isNotBlank();
            }
        }
        assertThat(parsedCount).isGreaterThan(1000);
    }

    @Test
    void feedListIsParsedFromLinesOrOpml() throws FeedFormatException {
        String lines = "\ufeff# mine\r\nhttp://a.test/feed  # daily\r\n\r\nfeed://b.test/?x=1&y=2\r\n";
        String opml = "<opml><body><outline text='News'><outline xmlUrl='http://a.test/feed'/>"
                + "<outline xmlUrl='http://b.test/?x=1&amp;y=2'/></outline></body></opml>";
        assertThat(FeedListParser.parse(lines.getBytes(UTF_8)))
                .containsExactly("http://a.test/feed", "http://b.test/?x=1&y=2")
                .isEqualTo(FeedListParser.parse(opml.getBytes(UTF_8)));
        assertThatThrownBy(() -> FeedListParser.parse("http://a.test/\nb.test/feed".getBytes(UTF_8)))
                .hasMessageStartingWith("line 2: 'b.test/feed'");
    }

    @Test
    void articleIsExtractedWithoutBoilerplate() throws FeedFormatException {
        String story = "The harbour board voted on Tuesday to dredge the channel, after a long debate. "
                .repeat(5)
                .strip();
        String html = """
                <html lang="en-GB"><head><title>Dredging is to start soon | Daily</title>
                <meta property="og:title" content="Dredging"><link rel="canonical" href="http://news.test/a">
                <meta property="article:published_time" content="2024-03-05T10:00:00Z"></head><body>
                <nav><a href="/">Home</a></nav><article><p>%s</p><p>%s</p></article><footer>Contact</footer>
                """.formatted(story, story);
        assertThat(ArticleExtractor.extractArticle(html))
                .isEqualTo(new Article(
                        story + "\n\n" + story,
                        "Dredging",
                        "news.test",
                        "http://news.test/a",
                        LocalDate.of(2024, 3, 5),
                        "en",
                        false));
    }
}
