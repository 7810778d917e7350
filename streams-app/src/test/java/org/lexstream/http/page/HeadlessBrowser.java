package org.lexstream.http.page;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium from the PATH. Elements are selected by CSS selectors. */
record HeadlessBrowser(ChromeDriver driver) implements AutoCloseable {
    private static final String FAULT_INJECTION_SCRIPT = """
            const originalFetch = fetch;
            fetch = async (url, options) => {
              const fault = JSON.parse(sessionStorage.fault ?? null);
              if (!fault || !url.includes(fault.urlPart)) return originalFetch(url, options);
              if (!fault.status) throw new TypeError('Failed to fetch');
              return new Response('<h1>Proxy error</h1>', { status: fault.status });
            };
            """;

    HeadlessBrowser {
        driver.executeCdpCommand("Page.addScriptToEvaluateOnNewDocument", Map.of("source", FAULT_INJECTION_SCRIPT));
    }

    /** Starts the browser, or skips the calling test if none is installed. */
    static HeadlessBrowser open() {
        Optional<File> binary = findExecutable("chromium", "chromium-browser", "google-chrome");
        Optional<File> driver = findExecutable("chromedriver");
        if (binary.isEmpty() || driver.isEmpty()) {
            System.err.println("Skipping a browser test: chromium and chromedriver are not both on the PATH");
        }
        assumeTrue(binary.isPresent() && driver.isPresent(), "chromium and chromedriver are not both on the PATH");
        ChromeOptions options = new ChromeOptions()
                .setBinary(binary.get())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1280,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        return new HeadlessBrowser(new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(driver.get())
                        .build(),
                options));
    }

    private static Optional<File> findExecutable(String... names) {
        return Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator))
                .flatMap(directory -> Stream.of(names).map(name -> new File(directory, name)))
                .filter(File::canExecute)
                .findFirst();
    }

    /** Loads {@code uri}, and waits until no part of the page is loading. */
    void navigateTo(URI uri) {
        driver.get(uri.toString());
        waitUntilLoaded();
    }

    void reload() {
        driver.navigate().refresh();
        waitUntilLoaded();
    }

    void waitUntilLoaded() {
        waitUntilAsserted(() -> assertThat(getTexts("main, .loading")).hasSize(1));
    }

    /** Retries {@code assertions} until they pass, for up to 60 s. */
    void waitUntilAsserted(ThrowingRunnable assertions) {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .ignoreExceptions()
                .untilAsserted(assertions);
    }

    /** Waits until an element matches {@code selector}, and returns the first. */
    WebElement waitForElement(String selector) {
        waitUntilAsserted(() -> driver.findElement(By.cssSelector(selector)));
        return driver.findElement(By.cssSelector(selector));
    }

    /** Waits until the elements that match {@code selector} together contain all {@code expectedTexts}. */
    void waitForText(String selector, String... expectedTexts) {
        waitUntilAsserted(() -> assertThat(getText(selector)).contains(expectedTexts));
    }

    /** Returns the text of each element that matches {@code selector}, with white space collapsed, without waiting. */
    List<String> getTexts(String selector) {
        return evaluateList(
                "return [...document.querySelectorAll(arguments[0])].map(element => element.textContent.replace(/\\s+/g, ' ').trim())",
                selector);
    }

    String getText(String selector) {
        return String.join("\n", getTexts(selector));
    }

    /** Runs {@code script}, which returns an array or a promise of one, and converts its items to strings. */
    List<String> evaluateList(String script, Object... arguments) {
        return ((List<?>) driver.executeScript(script, arguments))
                .stream().map(String::valueOf).toList();
    }

    long getScrollY() {
        return (Long) driver.executeScript("return Math.round(scrollY)");
    }

    WebElement getFocusedElement() {
        return driver.switchTo().activeElement();
    }

    /** Focuses the first element that matches {@code selector} and presses Enter. */
    void activate(String selector) {
        waitForElement(selector).sendKeys(Keys.ENTER);
    }

    /** Focuses the button, link or summary whose text starts with {@code text} and presses Enter. */
    void activateByText(String text) {
        By control =
                By.xpath("//main//*[self::button or self::a or self::summary][starts-with(normalize-space(), '%s')]"
                        .formatted(text));
        waitUntilAsserted(() -> driver.findElement(control).sendKeys(Keys.ENTER));
    }

    /** Replaces the text of an input by typing {@code keys}. */
    void fillField(String selector, CharSequence... keys) {
        WebElement input = waitForElement(selector);
        input.sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE);
        input.sendKeys(keys);
    }

    void selectOption(String selector, String value) {
        waitForElement("%s option[value='%s']".formatted(selector, value)).click();
    }

    /** Sends {@code keys} to the focused element. */
    void sendKeys(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    void setViewportWidth(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 700, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Sets the preferred {@code scheme}: light or dark. */
    void setColorScheme(String scheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", scheme))));
    }

    /** Makes the page's requests fail if their URL contains {@code urlPart}: with an HTML body and {@code status}, or for 0 with no response. */
    void failRequests(String urlPart, int status) {
        driver.executeScript(
                "sessionStorage.fault = JSON.stringify({ urlPart: arguments[0], status: arguments[1] })",
                urlPart,
                status);
    }

    void stopFailingRequests() {
        driver.executeScript("delete sessionStorage.fault");
    }

    /** Returns the script errors and policy violations logged since the previous call, without failed requests. */
    List<String> drainConsoleErrors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !(message.contains("/api/") && message.contains("Failed to load resource")))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }
}
