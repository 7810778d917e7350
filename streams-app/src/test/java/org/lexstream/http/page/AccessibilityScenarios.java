package org.lexstream.http.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;

/** Every view by keyboard, at 320 px, in both color schemes, and under axe-core. */
abstract class AccessibilityScenarios extends PageScenarios {
    private static final List<String> VIEW_QUERIES = List.of(
            "./",
            "?word=bank",
            "?word=tarrif",
            "?view=compare&word=tariff&other=attorney",
            "?view=concordance&word=coinage",
            "?view=trends&limit=1",
            "?view=review",
            "?view=maintain&about=worker",
            "?view=maintain&section=definitions",
            "?view=maintain&section=search",
            "?view=maintain&section=withdraw",
            "?view=maintain&section=rebuild");

    private static final String RUN_AXE = """
            return axe.run({ resultTypes: ['violations'], ...arguments[0] }).then(({ violations }) =>
              violations.map(({ id, nodes }) => `${id}: ${nodes[0].target} ${nodes[0].failureSummary}`));
            """;

    /** Lists the visible controls that Tab cannot reach, and the page's width if it scrolls sideways. */
    private static final String FIND_LAYOUT_FAULTS = """
            const { scrollWidth, clientWidth } = document.documentElement;
            const controls = [...document.querySelectorAll('a, button, input, select, summary')].filter(control => control.checkVisibility());
            return [...controls.filter(control => control.tabIndex < 0).map(control => control.outerHTML), ...scrollWidth > clientWidth ? [scrollWidth] : []];
            """;

    private static final String FIND_OVERLAPPING_LABELS = """
            const labels = [...document.querySelectorAll('.graph text')].map(label => Object.assign(label.getBoundingClientRect(), { text: label.textContent }));
            const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
            return labels.filter(label => labels.some(other => overlap(label, other))).map(label => label.text);
            """;

    AccessibilityScenarios(PageFixture fixture) {
        super(fixture);
    }

    private void injectAxe() throws IOException {
        try (InputStream in = getClass().getResourceAsStream("/axe.min.js")) {
            browser.driver().executeScript(new String(in.readAllBytes(), UTF_8));
        }
    }

    private void assertAccessible(String viewName) {
        browser.waitUntilLoaded();
        browser.setColorScheme("dark");
        browser.setViewportWidth(1280);
        assertThat(browser.evaluateList(RUN_AXE, Map.of("runOnly", List.of("color-contrast", "link-in-text-block"))))
                .as(viewName)
                .isEmpty();
        browser.setColorScheme("light");
        browser.setViewportWidth(320);
        assertThat(browser.evaluateList(RUN_AXE, Map.of())).as(viewName).isEmpty();
        assertThat(browser.evaluateList(FIND_LAYOUT_FAULTS)).as(viewName).isEmpty();
    }

    @Test
    void everyViewPassesAxeAndFitsNarrowScreen() throws IOException {
        fixture.openPage("?word=tariff");
        injectAxe();
        browser.activate("[aria-label^=Why]");
        browser.activateByText("The arithmetic");
        browser.activateByText("As a graph");
        browser.waitForElement(".graph text");
        browser.sendKeys("/name");
        browser.waitForElement("[role=option]");
        assertAccessible("an entry with open panels and suggestions");
        assertThat(browser.evaluateList(FIND_OVERLAPPING_LABELS)).isEmpty();
        assertThat(
                        browser.evaluateList(
                                "return [...document.querySelectorAll('[role=option] .word')].map(word => word.offsetHeight < 30)"))
                .containsOnly("true");

        browser.sendKeys(Keys.ESCAPE);
        for (String query : VIEW_QUERIES) {
            // Navigation within the page keeps axe-core loaded.
            browser.driver()
                    .executeScript(
                            "history.pushState(null, '', arguments[0]); dispatchEvent(new PopStateEvent('popstate'))",
                            query);
            assertAccessible(query);
        }
    }

    @Test
    void tabKeyLeadsFromSkipLinkToEvidence() {
        fixture.openPage("?word=lawyer");
        browser.sendKeys(Keys.TAB, Keys.ENTER, Keys.TAB);
        assertThat(browser.getFocusedElement().getText()).isEqualTo("noun");
        for (int count = 0;
                count < 100 && !browser.getFocusedElement().getText().equals("why");
                count++) {
            browser.sendKeys(Keys.TAB);
        }
        assertThat(browser.getFocusedElement().getCssValue("outline-style")).isEqualTo("solid");
        browser.sendKeys(Keys.SPACE);
        browser.waitForElement(".evidence blockquote");
    }
}
