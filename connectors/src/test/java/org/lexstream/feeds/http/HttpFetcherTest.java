package org.lexstream.feeds.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.zip.GZIPOutputStream;
import okhttp3.HttpUrl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.feeds.MockNewsServer;

class HttpFetcherTest {
    private final MockNewsServer server = new MockNewsServer();
    private Duration timeout = Duration.ofSeconds(20);
    private Duration hostDelay = Duration.ZERO;
    private Set<String> trustedHosts = Set.of();
    private String proxy = "";

    @AfterEach
    void stopServer() {
        server.close();
    }

    private HttpFetcher createFetcher() {
        return new HttpFetcher(new HttpFetcher.FetchPolicy(
                "lexstream/test", timeout, 1000, hostDelay, trustedHosts, new ProxyResolver(proxy, Map.of())));
    }

    private String fetchBody(String url) throws IOException, InterruptedException {
        try (HttpFetcher fetcher = createFetcher()) {
            return new String(
                    fetcher.fetchFeed(HttpUrl.get(url), HttpUrl.get(url), Map.of())
                            .body(),
                    UTF_8);
        }
    }

    private void stubGzipBody(String path, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
            gzip.write(text.getBytes(UTF_8));
        }
        server.setHandler(
                path,
                exchange ->
                        MockNewsServer.sendResponse(exchange, 200, bytes.toByteArray(), "Content-Encoding", "gzip"));
    }

    @Test
    void redirectsAreFollowedAndBodiesDecompressed() throws Exception {
        server.stubStatus("/old", 301, "Location", "/new");
        stubGzipBody("/new", "news");
        assertThat(fetchBody(server.getUrl("/old"))).isEqualTo("news");
        assertThat(server.getRequests("/new").getFirst().headers().getFirst("User-Agent"))
                .isEqualTo("lexstream/test");
    }

    @Test
    void sizeTimeAndRedirectsAreLimited() throws IOException {
        stubGzipBody("/huge", "a".repeat(100_000));
        server.stubStatus("/loop", 302, "Location", "/loop");
        server.stubStatus("/file", 302, "Location", "file:///feed.xml");
        server.stubNoResponse("/hung");
        assertThatThrownBy(() -> fetchBody(server.getUrl("/huge")))
                .hasMessage("the response body exceeds the limit of 1000 bytes");
        assertThatThrownBy(() -> fetchBody(server.getUrl("/loop"))).hasMessage("more than 5 redirects");
        assertThatThrownBy(() -> fetchBody(server.getUrl("/file"))).hasMessageContaining("not an HTTP(S) URL");
        timeout = Duration.ofMillis(200);
        assertThatThrownBy(() -> fetchBody(server.getUrl("/hung"))).hasMessage("request timed out after 200 ms");
    }

    @Test
    void privateHostMustBeTrustedAndReceivesNoCrossOriginCredentials() throws Exception {
        server.stubStatus("/feed", 302, "Location", server.getUrl("/inner").replace("127.0.0.1", "localhost"));
        server.stubBody("/inner", "inner");
        String feed = server.getUrl("/feed").replace("//", "//reader:secret@");
        assertThatThrownBy(() -> fetchBody(feed)).hasMessageContaining("localhost has a private address");
        assertThat(server.getRequests("/inner")).isEmpty();

        trustedHosts = Set.of("localhost");
        assertThat(fetchBody(feed)).isEqualTo("inner");
        assertThat(server.getRequests("/feed").getFirst().headers()).containsKey("Authorization");
        assertThat(server.getRequests("/inner").getFirst().headers()).doesNotContainKey("Authorization");
    }

    @ParameterizedTest
    @CsvSource({
        "127.8.0.1,false",
        "10.1.2.3,false",
        "172.31.0.1,false",
        "172.32.0.1,true",
        "192.168.1.1,false",
        "169.254.1.1,false",
        "100.64.0.1,false",
        "0.0.0.0,false",
        "224.0.0.1,false",
        "203.0.114.1,true",
        "::1,false",
        "fd00::1,false",
        "fe80::1,false",
        "::ffff:10.0.0.1,false",
        "64:ff9b::a00:1,false",
        "2002:7f00:1::,false",
        "2a00::1,true"
    })
    void addressesAreClassifiedAsPublicOrPrivate(String literal, boolean isPublic) throws IOException {
        assertThat(IpAddresses.isPublic(InetAddress.getByName(literal))).isEqualTo(isPublic);
    }

    @Test
    void requestsUseProxyWithCredentials() throws Exception {
        try (MockNewsServer proxyServer = new MockNewsServer()) {
            proxyServer.setHandler(
                    "/feed",
                    exchange -> MockNewsServer.sendResponse(
                            exchange,
                            exchange.getRequestHeaders().containsKey("Proxy-Authorization") ? 200 : 407,
                            "proxied".getBytes(UTF_8)));
            proxy = proxyServer.getUrl("").replace("//", "//user:secret@");
            assertThat(fetchBody(server.getUrl("/feed"))).isEqualTo("proxied");
        }
    }

    @Test
    void invalidProxyVariableDoesNotGiveDirectConnection() {
        ProxyResolver resolver = new ProxyResolver("", Map.of("https_proxy", "socks5://gateway.test:1080"));
        assertThatThrownBy(() -> resolver.findProxy(HttpUrl.get("https://news.test/")))
                .hasMessageContaining("https_proxy");
    }

    @Test
    void proxyAndExemptionsAreReadFromEnvironment() throws FetchException {
        ProxyResolver resolver = new ProxyResolver(
                "", Map.of("HTTPS_PROXY", "gateway.test:3128", "no_proxy", ".inner.test, other.test"));
        assertThat(resolver.findProxy(HttpUrl.get("https://news.test/")))
                .isEqualTo(HttpUrl.get("http://gateway.test:3128"));
        assertThat(resolver.findProxy(HttpUrl.get("https://a.inner.test/"))).isNull();
        assertThat(resolver.findProxy(HttpUrl.get("https://localhost/"))).isNull();
    }

    @Test
    void requestsToSameHostAreRateLimited() throws Exception {
        server.stubBody("/feed", "news");
        hostDelay = Duration.ofMillis(150);
        long start = System.nanoTime();
        for (int i = 0; i < 3; i++) {
            fetchBody(server.getUrl("/feed"));
        }
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThanOrEqualTo(hostDelay.multipliedBy(2));
    }

    @Test
    void unavailableHostGetsNoRequestsDuringBackoff() {
        server.stubStatus("/a", 503, "Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT");
        try (HttpFetcher fetcher = createFetcher()) {
            PageCrawler crawler = new PageCrawler(fetcher, Duration.ZERO);
            HttpUrl feed = HttpUrl.get(server.getUrl("/feed"));
            assertThatThrownBy(() -> crawler.fetchPage(HttpUrl.get(server.getUrl("/a")), feed))
                    .hasMessageContaining("503");
            assertThatThrownBy(() -> crawler.fetchPage(HttpUrl.get(server.getUrl("/b")), feed))
                    .hasMessageContaining("backing off");
        }
        assertThat(server.getRequests("/b")).isEmpty();
    }
}
