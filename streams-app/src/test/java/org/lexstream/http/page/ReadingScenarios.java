package org.lexstream.http.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URLEncoder;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.lexstream.avro.FeedHealth;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;
import org.openqa.selenium.Keys;

/** Search, entries, comparison, the concordance and trends. */
abstract class ReadingScenarios extends PageScenarios {
    private static final String SEARCH_BOX = "#search input";

    ReadingScenarios(PageFixture fixture) {
        super(fixture);
    }

    @Test
    void whyShowsSharedUsesFirstAndArithmeticOnDemand() {
        fixture.openPage("?word=tariff&pos=NOUN");
        assertThat(browser.getText("#neighbors")).doesNotContainPattern("0\\.\\d\\d");
        assertThat(browser.getTexts("#collocations .phrase")).contains("impose ___");

        browser.activate("[aria-label='Why sanction?']");
        browser.waitForText(".evidence .phrase", "impose ___");
        assertThat(browser.getTexts(".evidence .uses > :first-child mark"))
                .satisfiesExactly(
                        word -> assertThat(word).startsWith("tariff"),
                        word -> assertThat(word).startsWith("sanction"));
        assertThat(browser.getText(".evidence")).doesNotContain("cosine");

        browser.activateByText("The arithmetic");
        browser.waitForText(
                ".arithmetic",
                "By shared contexts alone, “sanction” is number",
                "Grammatical links",
                "raised or lowered");
        assertThat(browser.getText(".evidence")).doesNotContain("obj<", "prep_");
        browser.activateByText("Ranks and cosines");
        browser.waitForText(".glossary dt", "Rank", "Cosine", "By cosine", "Confidence");
    }

    @Test
    void entryShowsEachSenseWithItsOwnWordsAndExamples() {
        fixture.openPage("?word=bank");
        assertThat(browser.getTexts(".senses .word:first-of-type"))
                .map(word -> word.substring(0, 5))
                .contains("noune", "nounf");
        assertThat(browser.getTexts(".senses mark"))
                .hasSizeGreaterThanOrEqualTo(4)
                .allMatch(word -> word.startsWith("bank"));
        assertThat(browser.getTexts("#frequency .layer")).hasSameSizeAs(browser.getTexts(".senses > li"));
    }

    @Test
    void exactLemmaComesBeforeOtherReadings() {
        fixture.openPage("?word=wound");
        assertThat(browser.getTexts("h1")).containsExactly("wound");
        assertThat(browser.getTexts(".headword nav a")).containsExactly("verb", "wind verb");
        browser.activate(".headword nav a:last-child");
        browser.waitForText("h1", "wind");

        fixture.openPage("?word=injure");
        browser.activate("[aria-label='Why wound?']");
        browser.activateByText("The arithmetic");
        browser.waitForText(".arithmetic", "“wound” is number");
        assertThat(browser.getText(".evidence .uses")).contains("wounded");
    }

    @Test
    void searchForgivesPunctuationAccentsAndPossessives() {
        fixture.openPage("?view=compare");
        Map.of(
                        "tariff.",
                        "tariff",
                        "Orban",
                        "orbán",
                        "worker’s",
                        "worker",
                        "the Lawyer",
                        "lawyer",
                        "Namea-Townaa",
                        "Namea Townaa")
                .forEach((typed, headword) -> {
                    browser.fillField(SEARCH_BOX, typed, Keys.ENTER);
                    browser.waitUntilAsserted(() -> assertThat(browser.getTexts(".headword:has(nav) h1"))
                            .containsExactly(headword));
                });
    }

    @Test
    void misspellingStaysInSearchBoxAndGetsSuggestion() {
        fixture.openPage("?view=compare");
        browser.sendKeys("/tarrif");
        browser.waitForText("[role=option]", "tariff");
        browser.sendKeys(Keys.ENTER);
        browser.waitForText("#did-you-mean a", "tariff");
        assertThat(browser.waitForElement(SEARCH_BOX).getDomProperty("value")).isEqualTo("tarrif");

        browser.sendKeys("/workers");
        browser.waitUntilAsserted(
                () -> assertThat(browser.getTexts("[role=option] .word")).containsExactly("worker"));
        browser.sendKeys(Keys.ARROW_DOWN, Keys.ENTER);
        browser.waitForText("h1", "worker");
        assertThat(browser.driver().getCurrentUrl()).endsWith("?word=worker&pos=NOUN");
    }

    @Test
    void wordClassInAddressIsCaseInsensitive() {
        fixture.openPage("?word=sanction&pos=verb");
        assertThat(browser.getTexts(".headword [aria-current]")).containsExactly("verb");
    }

    @Test
    void antonymIsLinkOnlyIfItHasEntry() {
        fixture.openPage("?word=increase&pos=NOUN");
        browser.waitForText("#antonyms", "Antonyms decrease", "decrement");
        assertThat(browser.getTexts("#antonyms a")).containsExactly("decrease");
    }

    @Test
    void corpusTextStaysText() {
        fixture.openPage("?word=" + URLEncoder.encode(PageCorpus.LEMMA_WITH_MARKUP, UTF_8));
        assertThat(browser.getTexts("h1")).containsExactly(PageCorpus.LEMMA_WITH_MARKUP);
        assertThat(browser.getText("#examples blockquote")).contains(PageCorpus.LEMMA_WITH_MARKUP, "<u>Times</u>");
        assertThat(browser.getTexts("main u, [href^=javascript]")).isEmpty();

        FeedHealth health =
                new FeedHealth("javascript:1", "<u>Daily</u>", 2, "timed out", 7L, Instant.now(), Instant.now());
        fixture.getInstance().getClient().send(Topic.FEEDS, "feed", new AvroSerde<>(FeedHealth.class).encode(health));
        fixture.getInstance().getClient().flush();
        browser.activate(".brand");
        browser.waitForText("#feeds", "failing <u>Daily</u>", "Timed out");
        assertThat(browser.getTexts("main u, [href^=javascript]")).isEmpty();
    }

    @Test
    void comparisonLeadsToFilteredConcordance() {
        fixture.openPage("?view=compare");
        browser.fillField("main [name=word]", "tariffs", Keys.TAB, "attorney", Keys.ENTER);
        browser.waitForText("#first-only h2", "tariff");
        assertThat(browser.getTexts("#shared .phrase")).isNotEmpty();

        String phrase = browser.getTexts("#first-only .phrase").getFirst();
        String count = browser.getTexts("#first-only .uses .note").getFirst().split(" ", -1)[0];
        browser.activateByText(phrase);
        browser.waitForText("#summary b", count + " use");

        browser.fillField("[name=with]", "", Keys.TAB, "the odd", Keys.TAB, "2020-02", Keys.TAB, "2020-02", Keys.ENTER);
        browser.waitUntilAsserted(
                () -> assertThat(browser.getTexts(".concordance .provenance")).containsOnly("29 Feb 2020 · The Odd"));
    }

    @Test
    void trendsHaveTrueTimeAxisAndLabeledCitations() {
        fixture.openPage("?view=trends&from=2020-12");
        assertThat(browser.getTexts("#new-words h3 a")).contains("coinage");
        assertThat(browser.getTexts("#new-words .trend:first-of-type .interval"))
                .containsSequence("27 May 2019: 0 per million words", "3 Jun 2019: no text", "10 Jun 2019: no text");
        assertThat(browser.getTexts("#new-words .trend:first-of-type path.gap")).isNotEmpty();
        assertThat(browser.getTexts("#shifts .trend:has(h3 [href*=virus]) h4")).containsExactly("Before", "After");
        assertThat(browser.getText("#shifts blockquote mark")).contains("virus");
    }
}
