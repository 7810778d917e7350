package org.lexstream.feeds.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkupTextTest {
    private static final String PARAGRAPH =
            "The harbour board voted on %s to dredge the channel, after a long debate among the owners of the boats, "
                    + "who said that the work had been put off for too many years.";

    private static String buildParagraphs(String... days) {
        return Stream.of(days)
                .map(day -> "<p>" + PARAGRAPH.formatted(day) + "</p>")
                .collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "<p>Tom&#8217;s <a href='x'>boat</a> &amp; a<b</p>|Tom’s boat & a<b",
                "&lt;p&gt;Tom&amp;#8217;s &lt;em&gt;boat&lt;/em&gt;&lt;/p&gt;|Tom’s boat",
                "&quot;Oars&quot; &amp;amp; R&D|\"Oars\" & R&D",
                "a < b, c<d and e>f, <jo@news.test>, ?a=1&copy=2|a < b, c<d and e>f, <jo@news.test>, ?a=1&copy=2",
                "[gallery ids=\"1,2\"]A [pullquote]boat[/pullquote] [sic] [the mayor]|A boat [sic] [the mayor]",
                "A keel<sup>[2]</sup> and <a href=/b>oar<span class=visually-hidden>new tab</span></a>|A keel and oar"
            })
    void markupIsRemovedAndPlainTextIsKept(String text, String expected) {
        assertThat(MarkupText.collapseWhitespace(MarkupText.stripMarkup(text))).isEqualTo(expected);
    }

    @Test
    void blankLinesSeparateParagraphsAfterATagThatOnlyStartsWithP() {
        assertThat(MarkupText.stripMarkup("<picture><img src=x></picture>\n\nHeading\n\nBody text.")
                        .lines()
                        .filter(line -> !line.isBlank()))
                .containsExactly("Heading", "Body text.");
    }

    @Test
    void dateInTwoAttributesOfOneElementIsRead() throws FeedFormatException {
        String html =
                "<html><body><article><time itemprop=datePublished datetime=2020-03-15 content=2020-03-15></time>%s</article>"
                        .formatted(buildParagraphs("Monday", "Tuesday", "Friday"));
        assertThat(ArticleExtractor.extractArticle(html).toString())
                .contains("2020-03-15")
                .doesNotContain("2020-03-152020");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<form><div>%s%s</div></form><p>All rights are reserved by the owner of this site, and its partners.</p>",
                "<p>This site stores cookies, to which you agree by reading on.</p><aside><article>%s%s</article></aside>",
                "<main><p>Please wait, the story is loading.</p></main><div hidden id='S:1'><div>%s%s</div></div>",
                "<main><div class=row><div><div><div class='copy first'>%s</div></div></div></div><div>Ad</div>"
                        + "<div class=row><div><div><div class=copy>%s</div></div></div></div></main>"
            })
    void articleIsFoundInUnusualLayouts(String layout) throws FeedFormatException {
        String html =
                layout.formatted(buildParagraphs("Monday", "Tuesday", "Friday", "May 1"), buildParagraphs("Sunday"));

        assertThat(ArticleExtractor.extractArticle(html).getText())
                .contains("Monday", "Sunday")
                .doesNotContain("cookies", "loading");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "<script type='application/ld+json'>{\"@graph\": [{\"@type\": \"WebSite\", \"datePublished\": \"2001-01-01\"},"
                        + "{\"@type\": \"NewsArticle\", \"datePublished\": \"2024-03-05T10:00:00Z\"}]}</script><article>",
                "<aside><article><time datetime=2020-01-01></time></article></aside><article><time datetime=2024-03-05></time>",
                "<meta name=date content=unknown><link rel=canonical href=http://news.test/2024/03/05/a><article>"
            })
    void pageIsDatedByItsOwnArticle(String start) throws FeedFormatException {
        assertThat(ArticleExtractor.extractArticle(start + buildParagraphs("Monday", "Friday"))
                        .getDate())
                .isEqualTo("2024-03-05");
    }

    @Test
    void shortArticleIsNotReplacedByALongerOneInTheSidebar() throws FeedFormatException {
        String html = "<article>%s</article><aside><article>%s</article></aside>"
                .formatted(buildParagraphs("Monday"), buildParagraphs("Friday", "Sunday", "May 1"));

        assertThat(ArticleExtractor.extractArticle(html).getText()).isEqualTo(PARAGRAPH.formatted("Monday"));
    }

    @Test
    void terminalColorCodesAreRemoved() {
        assertThat(MarkupText.stripMarkup("\u001b[1;32mPrices\u001b[0m rose [1m]"))
                .isEqualTo("Prices rose [1m]");
    }
}
