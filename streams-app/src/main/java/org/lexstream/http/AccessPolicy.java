package org.lexstream.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;

/**
 * Decides whether a request may proceed. Checks {@code Host} against DNS rebinding, {@code Origin} and {@code
 * Sec-Fetch-Site} against cross-site requests, and the bearer token of writes. Thread-safe.
 */
final class AccessPolicy {
    private static final int MIN_TOKEN_LENGTH = 16;
    private static final Pattern PORT_SUFFIX = Pattern.compile(":\\d*$");
    private static final Pattern BEARER_PREFIX = Pattern.compile("^Bearer +", Pattern.CASE_INSENSITIVE);
    private static final Pattern LOOPBACK_HOST = Pattern.compile("localhost|127(\\.\\d+){3}|\\[::1]");
    /** Hosts that public DNS does not resolve, so that no site can rebind them to this server. */
    private static final Pattern IP_ADDRESS_OR_SINGLE_LABEL =
            Pattern.compile("\\d+(\\.\\d+){3}|\\[[0-9a-f:.]+]|[\\w-]+");

    enum RequestKind {
        /** A GET of the page itself, to which any site may link. */
        PAGE,
        READ,
        WRITE
    }

    /** Looks up a request header by name. */
    interface Headers {
        @Nullable
        String find(String name);
    }

    private final boolean listensOnLoopback;
    private final List<String> allowedHosts;
    private final String token;

    AccessPolicy(Settings settings, boolean listensOnLoopback) {
        this.listensOnLoopback = listensOnLoopback;
        allowedHosts = List.of(
                settings.get(Settings.HTTP_NAMES).toLowerCase(Locale.ROOT).split("[ ,]+", -1));
        token = settings.get(Settings.HTTP_TOKEN);
        if (!token.isEmpty() && (token.length() < MIN_TOKEN_LENGTH || !token.matches("\\p{Graph}+"))) {
            throw new SettingException(
                    "http.token must have at least %d ASCII characters and no spaces; try: openssl rand -hex 16"
                            .formatted(MIN_TOKEN_LENGTH));
        }
    }

    /** Throws an {@link HttpException} with status 401 or 403 if the request is not allowed. */
    void checkAccess(RequestKind kind, Headers headers) {
        String authority = getLowerCaseHeader(headers, "Host");
        String host = PORT_SUFFIX.matcher(authority).replaceFirst("");
        boolean isLoopbackHost = LOOPBACK_HOST.matcher(host).matches();
        if (!isLoopbackHost && !isAllowedHost(host)) {
            throw new HttpException(403, "host '%.100s' is not allowed; add it to http.names".formatted(host));
        }
        if (kind != RequestKind.PAGE && isCrossSite(headers, authority)) {
            throw new HttpException(403, "cross-site requests are not allowed");
        }
        if (kind == RequestKind.WRITE) {
            checkToken(Objects.toString(headers.find("Authorization"), ""), listensOnLoopback && isLoopbackHost);
        }
    }

    private boolean isAllowedHost(String host) {
        if (host.isEmpty()) {
            return false;
        }
        return allowedHosts.contains(host)
                || allowedHosts.contains("*")
                || (!listensOnLoopback
                        && IP_ADDRESS_OR_SINGLE_LABEL.matcher(host).matches());
    }

    private static boolean isCrossSite(Headers headers, String authority) {
        String origin = getLowerCaseHeader(headers, "Origin");
        String fetchSite = getLowerCaseHeader(headers, "Sec-Fetch-Site");
        boolean isSameOrigin =
                origin.isEmpty() || origin.equals("http://" + authority) || origin.equals("https://" + authority);
        return !isSameOrigin || fetchSite.equals("cross-site") || fetchSite.equals("same-site");
    }

    private void checkToken(String authorization, boolean isLocalRequest) {
        if (token.isEmpty()) {
            if (!isLocalRequest) {
                throw new HttpException(
                        403, "a write from outside loopback requires a token; start the service with http.token");
            }
            return;
        }
        byte[] suppliedToken =
                BEARER_PREFIX.matcher(authorization).replaceFirst("").getBytes(UTF_8);
        if (!MessageDigest.isEqual(suppliedToken, token.getBytes(UTF_8))) {
            throw new HttpException(
                    401, "a write requires the header Authorization: Bearer TOKEN, with the value of http.token");
        }
    }

    private static String getLowerCaseHeader(Headers headers, String name) {
        return Objects.toString(headers.find(name), "").toLowerCase(Locale.ROOT);
    }
}
