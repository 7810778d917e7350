package org.lexstream.http.page;

import org.junit.jupiter.api.BeforeEach;

/** A group of browser tests that {@link PageIT} runs on its fixture. Each test uses words and documents of its own for writes. */
abstract class PageScenarios {
    final PageFixture fixture;
    final HeadlessBrowser browser;

    PageScenarios(PageFixture fixture) {
        this.fixture = fixture;
        this.browser = fixture.browser;
    }

    @BeforeEach
    void loadCorpus() throws InterruptedException {
        fixture.loadCorpus();
    }
}
