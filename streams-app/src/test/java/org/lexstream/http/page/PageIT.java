package org.lexstream.http.page;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Drives the page in Chromium against a real service. JUnit runs this class's own test before the nested ones load the corpus. */
@Timeout(300)
class PageIT {
    @TempDir
    static Path directory;

    private static PageFixture fixture;

    @BeforeAll
    static void startService() throws Exception {
        fixture = new PageFixture(directory);
        fixture.startService();
    }

    @AfterAll
    static void stopService() {
        if (fixture != null) {
            fixture.close();
        }
    }

    @AfterEach
    void resetBrowserAndCheckConsole() {
        fixture.browser.driver().executeScript("sessionStorage.clear()");
        fixture.browser.setViewportWidth(1280);
        assertThat(fixture.browser.drainConsoleErrors()).isEmpty();
    }

    @Test
    void emptyLexiconAnswersFromDictionaryAndItsHomeFillsByItself() throws InterruptedException {
        HeadlessBrowser browser = fixture.browser;
        fixture.openPage("?word=attorney");
        assertThat(browser.getTexts("#dictionary a")).contains("lawyer");

        browser.activate(".brand");
        browser.waitForText("#getting-started", "has read nothing yet", "lexstream ingest", "--feeds");
        browser.waitForText("#common-words", "No entries yet");
        fixture.loadCorpus();
        browser.waitForText("#common-words", "tariff");
        browser.waitForText("#lately", "coinage");
        browser.waitForText("#status .state", "up to date");
        assertThat(browser.getText("main")).doesNotContain("No entries yet", "waiting to be ranked");
    }

    @Nested
    class Reading extends ReadingScenarios {
        Reading() {
            super(PageIT.fixture);
        }
    }

    @Nested
    class Updates extends UpdateScenarios {
        Updates() {
            super(PageIT.fixture);
        }
    }

    @Nested
    class Review extends ReviewScenarios {
        Review() {
            super(PageIT.fixture);
        }
    }

    @Nested
    class Maintenance extends MaintenanceScenarios {
        Maintenance() {
            super(PageIT.fixture);
        }
    }

    @Nested
    class Accessibility extends AccessibilityScenarios {
        Accessibility() {
            super(PageIT.fixture);
        }
    }
}
