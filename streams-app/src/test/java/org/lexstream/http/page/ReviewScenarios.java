package org.lexstream.http.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.interactions.Actions;

/** The review queue: no decision is lost or made unseen. */
abstract class ReviewScenarios extends PageScenarios {
    private static final String REVIEW_QUERY = "?view=review&pos=NOUN";

    ReviewScenarios(PageFixture fixture) {
        super(fixture);
    }

    private String getCurrentPair() {
        return browser.waitForElement("#pair").getText();
    }

    /** Returns the summary of a two-way decision on {@code pair}, in either order of its words. */
    private static List<String> listSummaries(String action, String pair) {
        List<String> words = List.of(pair.split(" → ", -1));
        return Stream.of(words, words.reversed())
                .map(order -> "%s %s <-> %s (NOUN)".formatted(action, order.get(0), order.get(1)))
                .toList();
    }

    private void assertStored(String action, String pair) {
        browser.waitUntilAsserted(
                () -> assertThat(fixture.listDecisionSummaries()).containsAnyElementsOf(listSummaries(action, pair)));
    }

    @Test
    void reloadLosesNoDecisionAndBackKeepsSession() throws Exception {
        fixture.openPage(REVIEW_QUERY);
        List<String> pairs = browser.getTexts("#pair, #upcoming li");
        browser.sendKeys("rrrRRR");
        browser.reload();
        pairs.subList(0, 6).forEach(pair -> assertStored("reject", pair));
        assertThat(getCurrentPair()).isEqualTo(pairs.get(6));

        browser.activate("#pair a");
        browser.waitForElement("#neighbors");
        browser.driver().navigate().back();
        browser.waitUntilAsserted(
                () -> assertThat(browser.getTexts("#decided .decision-outcome")).hasSize(6));
        browser.sendKeys("u");
        browser.waitForText("#pair", pairs.get(5));
        assertThat(fixture.listDecisionSummaries()).doesNotContainAnyElementsOf(listSummaries("reject", pairs.get(5)));
    }

    @Test
    void doubleClickDecidesOnePairAndShowsItsRules() {
        fixture.openPage(REVIEW_QUERY);
        List<String> pairs = browser.getTexts("#pair, #upcoming li");
        List<String> words = browser.getTexts("#pair a");
        new Actions(browser.driver())
                .doubleClick(browser.waitForElement("[aria-keyshortcuts=a]"))
                .perform();
        browser.waitForText("#decided .rules", "%1$s => %1$s, %2$s".formatted(words.get(0), words.get(1)));
        assertThat(getCurrentPair()).isEqualTo(pairs.get(1));
        assertThat(browser.getTexts("#decided > *")).hasSize(1);
    }

    @Test
    void otherReviewersDecisionIsReplacedOnlyOnRequestAndUndoRestoresIt() throws Exception {
        fixture.openPage(REVIEW_QUERY);
        String pair = getCurrentPair();
        List<String> words = browser.getTexts("#pair a").stream()
                .map(word -> URLEncoder.encode(word, UTF_8))
                .toList();
        fixture.callApi(
                "POST",
                "curation?action=APPROVE&pos=NOUN&author=ada&word=%s&other=%s".formatted(words.get(0), words.get(1)));

        browser.sendKeys("r");
        browser.waitForText("#decided .unsaved", "Not saved", "by ada", "already in force");
        assertStored("approve", pair);
        browser.activateByText("Replace it with mine");
        assertStored("reject", pair);
        browser.sendKeys("u");
        browser.waitForText("#log", "In force again", "by ada");
        assertStored("approve", pair);
    }

    @Test
    void undoPassesOverDecisionThatWasUndoneElsewhere() throws Exception {
        fixture.openPage(REVIEW_QUERY);
        String firstPair = getCurrentPair();
        for (String pair : browser.getTexts("#pair, #upcoming li").subList(0, 2)) {
            browser.sendKeys("r");
            assertStored("reject", pair);
        }
        fixture.undoDecision(fixture.listDecisions().getLast());

        browser.sendKeys("u");
        browser.waitForElement("#log .error");
        browser.sendKeys("u");
        browser.waitForText("#pair", firstPair);
    }

    @Test
    void failedRequestsCanBeRetried() {
        browser.failRequests("api/queue", 0);
        fixture.openPage(REVIEW_QUERY);
        browser.waitForText("#current .error", "The service does not answer.");
        browser.failRequests("api/curation", 0);
        String pair = getCurrentPair();

        browser.sendKeys("r");
        browser.waitForText("#decided .unsaved", "Not saved", pair);
        browser.stopFailingRequests();
        browser.activate("#decided .unsaved button");
        assertStored("reject", pair);
    }
}
