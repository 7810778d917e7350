package org.lexstream.feeds.http;

import static java.net.HttpURLConnection.HTTP_NOT_MODIFIED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.lexstream.feeds.http.FetchException.FailureType.PERMANENT;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.UnknownHostException;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import okhttp3.Credentials;
import okhttp3.Dns;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.jspecify.annotations.Nullable;

/** Sends GET requests with limits on size, duration and redirects. Thread-safe; a call blocks only its own thread. */
public final class HttpFetcher implements AutoCloseable {
    private static final int MAX_REDIRECTS = 5;

    /**
     * Static because Connect instantiates tasks independently, and all tasks of a worker must share each host's rate
     * limit.
     */
    private static final HostRateLimiter RATE_LIMITER = new HostRateLimiter();

    /**
     * The limits and routing of requests.
     *
     * @param timeout the limit for one complete exchange, including a slowly transferred body
     * @param maxBytes the maximum body size after decompression
     * @param hostDelay the minimum interval between requests to one host
     * @param trustedHosts hosts that may have private addresses, in addition to the feed's host
     */
    public record FetchPolicy(
            String userAgent,
            Duration timeout,
            int maxBytes,
            Duration hostDelay,
            Set<String> trustedHosts,
            ProxyResolver proxyResolver) {}

    /**
     * A response with status 2xx or 304.
     *
     * @param url the final URL after redirects
     * @param permanentUrl the URL after the leading permanent redirects, which later requests should use
     */
    public record FetchResponse(HttpUrl url, HttpUrl permanentUrl, int status, Headers headers, byte[] body) {
        public String getHeader(String name) {
            return Objects.requireNonNullElse(headers.get(name), "");
        }

        public @Nullable String getCharset() {
            MediaType type = MediaType.parse(getHeader("Content-Type"));
            Charset charset = type == null ? null : type.charset();
            return charset == null ? null : charset.name();
        }
    }

    /** An additional check of the initial URL and of each redirect target. */
    interface UrlValidator {
        void validate(HttpUrl url) throws FetchException, InterruptedException;
    }

    /** Returns the validated addresses only, which prevents DNS rebinding between validation and connection. */
    private record PinnedDns(List<InetAddress> addresses) implements Dns {
        @Override
        public List<InetAddress> lookup(String host) {
            return addresses;
        }
    }

    private final FetchPolicy policy;
    private final OkHttpClient client;

    public HttpFetcher(FetchPolicy policy) {
        this.policy = policy;
        client = new OkHttpClient.Builder()
                .followRedirects(false)
                .callTimeout(policy.timeout())
                .connectTimeout(policy.timeout())
                .readTimeout(policy.timeout())
                .build();
    }

    FetchPolicy getPolicy() {
        return policy;
    }

    /** Fetches the user-configured {@code feedUrl}, whose host may have a private address, from {@code currentUrl}. */
    public FetchResponse fetchFeed(HttpUrl currentUrl, HttpUrl feedUrl, Map<String, String> headers)
            throws FetchException, InterruptedException {
        return fetch(currentUrl, feedUrl, headers, _ -> {});
    }

    FetchResponse fetch(HttpUrl initialUrl, HttpUrl feedUrl, Map<String, String> headers, UrlValidator validator)
            throws FetchException, InterruptedException {
        HttpUrl url = initialUrl;
        HttpUrl permanentUrl = initialUrl;
        for (int redirectCount = 0; redirectCount <= MAX_REDIRECTS; redirectCount++) {
            try {
                OkHttpClient routedClient = createClient(url, feedUrl);
                validator.validate(url);
                RATE_LIMITER.acquirePermit(url.host(), policy.hostDelay());
                try (Response response = routedClient
                        .newCall(buildRequest(url, feedUrl, headers))
                        .execute()) {
                    if (!response.isRedirect()) {
                        return new FetchResponse(
                                url, permanentUrl, response.code(), response.headers(), readBody(response));
                    }
                    String location = response.header("Location");
                    HttpUrl redirectTarget = location == null ? null : url.resolve(location);
                    if (redirectTarget == null) {
                        throw new FetchException(PERMANENT, "the redirect target is not an HTTP(S) URL");
                    }
                    if (url.equals(permanentUrl) && (response.code() == 301 || response.code() == 308)) {
                        permanentUrl = redirectTarget;
                    }
                    url = redirectTarget;
                }
            } catch (IOException e) {
                throw FailureClassifier.classifyException(e, url.host(), policy.timeout());
            }
        }
        throw new FetchException(PERMANENT, "more than " + MAX_REDIRECTS + " redirects");
    }

    /** Returns a client routed for {@code url}. Rejects a private address unless the host is the feed's or is trusted. */
    private OkHttpClient createClient(HttpUrl url, HttpUrl feedUrl) throws IOException {
        HttpUrl proxy = policy.proxyResolver().findProxy(url);
        OkHttpClient.Builder builder = client.newBuilder().proxy(Proxy.NO_PROXY);
        if (!url.host().equals(feedUrl.host()) && !policy.trustedHosts().contains(url.host())) {
            List<InetAddress> addresses = resolveHost(url.host(), proxy != null);
            if (!addresses.stream().allMatch(IpAddresses::isPublic)) {
                throw new FetchException(
                        PERMANENT, url.host() + " has a private address and is not in feeds.trusted.hosts");
            }
            builder.dns(proxy == null ? new PinnedDns(addresses) : Dns.SYSTEM);
        }
        if (proxy != null) {
            builder.proxy(new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(proxy.host(), proxy.port())));
            builder.proxyAuthenticator((_, challenge) -> authenticateWithProxy(challenge.request(), proxy));
        }
        return builder.build();
    }

    /** Returns {@code request} with the credentials of {@code proxy}, or null if it has none or they were rejected. */
    private static @Nullable Request authenticateWithProxy(Request request, HttpUrl proxy) {
        if (proxy.username().isEmpty() || request.header("Proxy-Authorization") != null) {
            return null;
        }
        return request.newBuilder()
                .header("Proxy-Authorization", encodeBasicCredentials(proxy))
                .build();
    }

    /**
     * Returns no addresses for an unknown host if {@code isProxied}, since public names often resolve only on the
     * proxy.
     */
    private static List<InetAddress> resolveHost(String host, boolean isProxied) throws UnknownHostException {
        try {
            return Dns.SYSTEM.lookup(host);
        } catch (UnknownHostException e) {
            if (isProxied) {
                return List.of();
            }
            throw e;
        }
    }

    private Request buildRequest(HttpUrl url, HttpUrl feedUrl, Map<String, String> headers) {
        Headers.Builder requestHeaders = new Headers.Builder().add("User-Agent", policy.userAgent());
        headers.forEach(requestHeaders::addUnsafeNonAscii);
        boolean isSameOrigin =
                url.host().equals(feedUrl.host()) && url.port() == feedUrl.port() && url.isHttps() == feedUrl.isHttps();
        if (isSameOrigin && !feedUrl.username().isEmpty()) {
            requestHeaders.add("Authorization", encodeBasicCredentials(feedUrl));
        }
        return new Request.Builder()
                .url(url.newBuilder().username("").password("").build())
                .headers(requestHeaders.build())
                .build();
    }

    private static String encodeBasicCredentials(HttpUrl url) {
        return Credentials.basic(url.username(), url.password(), UTF_8);
    }

    private byte[] readBody(Response response) throws IOException {
        if (response.code() == HTTP_NOT_MODIFIED) {
            // Its Content-Length is that of the unchanged body, which is not sent.
            return new byte[0];
        }
        if (!response.isSuccessful()) {
            throw FailureClassifier.classifyResponse(response);
        }
        if (response.body().contentLength() <= policy.maxBytes()) {
            byte[] body = response.body().byteStream().readNBytes(policy.maxBytes() + 1);
            if (body.length <= policy.maxBytes()) {
                return body;
            }
        }
        throw new FetchException(PERMANENT, "the response body exceeds the limit of " + policy.maxBytes() + " bytes");
    }

    /** Cancels in-flight requests and closes idle connections. */
    @Override
    public void close() {
        client.dispatcher().cancelAll();
        client.connectionPool().evictAll();
    }
}
