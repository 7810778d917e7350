package org.lexstream.http.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.runtime.FeedWorker;
import org.lexstream.testing.TopologyTestHarness;
import org.openqa.selenium.WebElement;

/** Live updates, navigation, failures and recovery. */
abstract class UpdateScenarios extends PageScenarios {
    UpdateScenarios(PageFixture fixture) {
        super(fixture);
    }

    @Test
    void liveUpdateKeepsOpenPanelFocusAndScrollPosition() throws Exception {
        fixture.openPage("?word=worker");
        String movedWord = browser.getTexts("#neighbors .word").get(4);
        browser.activate("[aria-label='Why %s?']".formatted(movedWord));
        browser.waitForElement(".evidence blockquote");
        WebElement focusedButton = browser.getFocusedElement();
        long scrollY = browser.getScrollY();

        fixture.callApi("POST", "curation?action=PIN&word=worker&other=" + URLEncoder.encode(movedWord, UTF_8));
        browser.waitUntilAsserted(
                () -> assertThat(browser.getTexts("#neighbors .word")).startsWith(movedWord));
        assertThat(browser.getFocusedElement()).isEqualTo(focusedButton);
        assertThat(browser.getText(".evidence h3")).contains(movedWord);
        assertThat(browser.getScrollY()).isCloseTo(scrollY, within(50L));
    }

    @Test
    void showMoreAndBackKeepScrollPosition() {
        fixture.openPage("?view=concordance&word=tariff");
        browser.driver().executeScript("scrollTo(0, document.body.scrollHeight)");
        long scrollY = browser.getScrollY();
        browser.waitForElement(".show-more").click();
        browser.waitUntilAsserted(
                () -> assertThat(browser.getTexts(".concordance li")).hasSize(100));
        assertThat(browser.getScrollY()).isEqualTo(scrollY).isGreaterThan(1000);

        browser.driver().executeScript("scrollTo(0, 2500); document.querySelector('#summary a').click()");
        browser.waitForElement("#neighbors");
        browser.driver().navigate().back();
        browser.waitUntilAsserted(() -> assertThat(browser.getScrollY()).isEqualTo(2500));
        browser.reload();
        browser.waitUntilAsserted(() -> assertThat(browser.getScrollY()).isEqualTo(2500));
    }

    @Test
    void failedSectionLeavesOthersAndRetriesAlone() {
        browser.failRequests("api/collocations", 500);
        fixture.openPage("?word=tariff");
        assertThat(browser.getTexts(".error")).containsExactly("The service could not answer (status 500). Try again");
        assertThat(browser.getTexts("#neighbors .word")).contains("sanction");
        assertThat(browser.getTexts("#examples blockquote")).isNotEmpty();

        browser.stopFailingRequests();
        browser.activate("#collocations .error button");
        browser.waitForText("#collocations", "impose ___");
        assertThat(browser.getFocusedElement().getDomAttribute("id")).isEqualTo("collocations");
    }

    @Test
    void showInTrendsLoadsAgainAfterFailure() {
        browser.failRequests("api/trends", 500);
        fixture.openPage("?view=trends");
        browser.waitForElement(".error");
        browser.stopFailingRequests();
        browser.activate("main form button");
        browser.waitForText("#new-words", "coinage");
    }

    @Test
    void pageShowsThatItIsOutOfDateAndRecoversAfterRestart() throws Exception {
        fixture.openPage("");
        browser.waitForText("#changes .state", "live");
        browser.driver().executeScript("arguments[0].focus()", browser.waitForElement("#changes a"));
        WebElement focusedLink = browser.getFocusedElement();

        fixture.stopService();
        try {
            browser.waitForText("#connection", "out of date");
            assertThat(browser.getTexts(".state .tag")).containsExactly("out of date", "not connected");
        } finally {
            fixture.startService();
        }
        browser.waitForText("#changes .state", "live");
        assertThat(browser.getText("#connection")).isEmpty();
        fixture.sendDocumentWithNoun("novelty");
        browser.waitUntilAsserted(
                () -> assertThat(browser.getText("#changes li")).contains("novelty"));
        assertThat(browser.getFocusedElement()).isEqualTo(focusedLink);
    }

    @Test
    void viewThatFailedToLoadOffersRetry() {
        fixture.openPage("?word=tariff");
        browser.driver().executeCdpCommand("Network.enable", Map.of());
        browser.driver().executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of("*/views/compare.js")));
        try {
            browser.activate(".masthead [href*=compare]");
            browser.waitForText(".error", "This view could not be loaded.");
        } finally {
            browser.driver().executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of()));
        }
        browser.activateByText("Try again");
        browser.waitForText("h1", "Compare two words");
        assertThat(browser.drainConsoleErrors()).allMatch(message -> message.contains("compare.js"));
    }

    @Test
    void articleOfFeedBecomesExampleWithItsLink() throws Exception {
        byte[] feed = """
                <rss><channel><title>Harbor &lt;b&gt;News</title><item><link>https://news.example/ferry</link>
                <pubDate>Mon, 01 Jun 2020 08:00:00 GMT</pubDate><description>The old ferry left the harbor before dawn on Monday.
                The workers repaired the ferry during the winter. The city bought a new ferry for the island.
                The lawyer took the ferry to the court.</description></item></channel></rss>
                """.getBytes(UTF_8);
        HttpServer feedServer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        feedServer.createContext("/feed", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, feed.length);
                exchange.getResponseBody().write(feed);
            }
        });
        feedServer.start();
        try {
            fixture.openPage("?word=ferry");
            browser.waitForText("#reason", "has not been seen");
            fixture.getInstance()
                    .startFeedWorker(FeedWorker.buildConnectorConfig(
                            TopologyTestHarness.parseSettings("feeds.pages=never"),
                            List.of("http://127.0.0.1:%d/feed"
                                    .formatted(feedServer.getAddress().getPort()))));

            assertThat(browser.waitForElement("#examples blockquote a").getDomAttribute("href"))
                    .isEqualTo("https://news.example/ferry");
            browser.waitForText("#examples blockquote", "The old ferry left the harbor", "1 Jun 2020");
            browser.activate(".brand");
            browser.waitForText("#feeds", "working", "1 article.");
        } finally {
            feedServer.stop(0);
        }
    }
}
