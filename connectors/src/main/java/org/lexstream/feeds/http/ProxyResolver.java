package org.lexstream.feeds.http;

import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/**
 * Selects a request's proxy: {@code configuredProxy}, else the environment variables, else the JVM's proxy selector.
 */
public record ProxyResolver(String configuredProxy, Map<String, String> environment) {
    /** Returns the proxy URL for {@code url}, including any credentials, or null for a direct connection. */
    @Nullable
    HttpUrl findProxy(HttpUrl url) throws FetchException {
        if (!configuredProxy.isEmpty()) {
            return parseProxyUrl(configuredProxy);
        }
        String variable = url.scheme() + "_proxy";
        String environmentProxy = getEnvironmentVariable(variable);
        if (environmentProxy.isEmpty()) {
            return findJvmProxy(url);
        }
        if (isExempt(url.host())) {
            return null;
        }
        HttpUrl proxy = parseProxyUrl(environmentProxy);
        if (proxy == null) {
            // The value may hold a password, so the message omits it.
            throw new FetchException(
                    FetchException.FailureType.TRANSIENT,
                    "the environment variable " + variable + " is not of the form http://[user:password@]host:port");
        }
        return proxy;
    }

    private static @Nullable HttpUrl findJvmProxy(HttpUrl url) {
        Proxy proxy = ProxySelector.getDefault().select(url.uri()).getFirst();
        if (proxy.type() == Proxy.Type.HTTP && proxy.address() instanceof InetSocketAddress address) {
            return new HttpUrl.Builder()
                    .scheme("http")
                    .host(address.getHostString())
                    .port(address.getPort())
                    .build();
        }
        return null;
    }

    /** Parses a proxy URL whose scheme is optional. Returns null if it is invalid. */
    public static @Nullable HttpUrl parseProxyUrl(String proxy) {
        return HttpUrl.parse(proxy.contains("://") ? proxy : "http://" + proxy);
    }

    private boolean isExempt(String host) {
        return host.matches("localhost|127\\.[\\d.]+|::1")
                || Arrays.stream(getEnvironmentVariable("no_proxy").split("[,\\s]+", -1))
                        .map(name -> name.replaceFirst("^\\*?\\.", ""))
                        .anyMatch(name -> name.equals("*") || ("." + host).endsWith("." + name));
    }

    private String getEnvironmentVariable(String name) {
        return environment.getOrDefault(name, environment.getOrDefault(name.toUpperCase(Locale.ROOT), ""));
    }
}
