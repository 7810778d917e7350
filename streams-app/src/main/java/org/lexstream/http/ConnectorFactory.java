package org.lexstream.http;

import java.io.File;
import java.io.IOException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;
import javax.net.SocketFactory;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.jetty.server.HttpConfiguration;
import org.eclipse.jetty.server.HttpConnectionFactory;
import org.eclipse.jetty.server.NetworkConnectionLimit;
import org.eclipse.jetty.server.SecureRequestCustomizer;
import org.eclipse.jetty.server.Server;
import org.eclipse.jetty.server.ServerConnector;
import org.eclipse.jetty.util.ssl.SslContextFactory;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.kafka.ServiceException;

/** Creates Jetty's listening socket from the {@code http.host}, {@code http.port} and {@code http.tls.*} settings. */
final class ConnectorFactory {
    private static final int ACCEPT_BACKLOG = 512;
    /** Holds several parameters of maximum length in percent-encoded UTF-8. */
    private static final int MAX_REQUEST_HEADER_BYTES = 64 * 1024;

    private final Settings settings;
    private final ServerLimits limits;
    private final InetAddress address;
    private final SslContextFactory.@Nullable Server tls;

    /** Validates the settings. Opens no socket. */
    ConnectorFactory(Settings settings, ServerLimits limits) {
        this.settings = settings;
        this.limits = limits;
        address = resolveHost(settings.get(Settings.HTTP_HOST));
        tls = createTlsContext(settings);
    }

    boolean isLoopback() {
        return address.isLoopbackAddress();
    }

    /** Returns the URI at which a client on this machine reaches {@code port}. */
    URI createBaseUri(int port) {
        String host = address.getHostAddress();
        if (address.isAnyLocalAddress() || host.equals("0:0:0:0:0:0:0:1")) {
            host = "localhost";
        } else if (address instanceof Inet6Address) {
            host = '[' + host + ']';
        }
        return URI.create((tls == null ? "http://" : "https://") + host + ':' + port + '/');
    }

    /** Connects to the running server on {@code port}. A TLS socket trusts the certificate of the key store. */
    Socket connectToSelf(int port) throws IOException {
        SocketFactory factory =
                tls == null ? SocketFactory.getDefault() : tls.getSslContext().getSocketFactory();
        return factory.createSocket(address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address, port);
    }

    /** Returns a bound connector. If the default port is in use, any free port replaces it; an explicit one must be free. */
    ServerConnector openConnector(Server server, HttpConfiguration configuration) {
        configuration.setRequestHeaderSize(MAX_REQUEST_HEADER_BYTES);
        if (tls != null) {
            // AccessPolicy checks the Host header. Jetty's SNI check would reject probes that use the IP address.
            configuration.addCustomizer(new SecureRequestCustomizer(false));
        }
        ServerConnector connector = new ServerConnector(server, tls, new HttpConnectionFactory(configuration));
        connector.setHost(address.getHostAddress());
        connector.setAcceptorPriorityDelta(0); // By default Jetty lowers it, which delays new connections under load.
        connector.setAcceptQueueSize(ACCEPT_BACKLOG);
        connector.setIdleTimeout(limits.idleTimeout().toMillis());
        server.addBean(new NetworkConnectionLimit(limits.maxConnections(), connector));
        bindPort(connector, settings.get(Settings.HTTP_PORT));
        return connector;
    }

    private void bindPort(ServerConnector connector, int port) {
        try {
            connector.setPort(port);
            connector.open();
        } catch (IOException e) {
            if (port == 0 || settings.isExplicit(Settings.HTTP_PORT)) {
                throw new ServiceException(
                        "cannot listen on %s port %d (%s); choose another with --port N"
                                .formatted(
                                        address.getHostAddress(),
                                        port,
                                        ExceptionUtils.getRootCause(e).getMessage()),
                        e);
            }
            bindPort(connector, 0);
        }
    }

    private static InetAddress resolveHost(String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException _) {
            throw new SettingException("http.host cannot be '" + host + "': the name does not resolve");
        }
    }

    private static SslContextFactory.@Nullable Server createTlsContext(Settings settings) {
        String path = settings.get(Settings.HTTP_TLS_KEYSTORE);
        String password = settings.get(Settings.HTTP_TLS_PASSWORD);
        if (path.isEmpty()) {
            if (!password.isEmpty()) {
                throw new SettingException("http.tls.password is set, but http.tls.keystore is not");
            }
            return null;
        }
        SslContextFactory.Server context = new SslContextFactory.Server();
        KeyStore keyStore = loadKeyStore(path, password);
        context.setKeyStore(keyStore);
        // For connectToSelf. The server requests no client certificates.
        context.setTrustStore(keyStore);
        context.setKeyManagerPassword(password);
        return context;
    }

    private static KeyStore loadKeyStore(String path, String password) {
        try {
            KeyStore keyStore = KeyStore.getInstance(new File(path), password.toCharArray());
            for (String alias : Collections.list(keyStore.aliases())) {
                if (keyStore.entryInstanceOf(alias, KeyStore.PrivateKeyEntry.class)) {
                    return keyStore;
                }
            }
        } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
            throw new SettingException(
                    "cannot read http.tls.keystore '%s' as a PKCS #12 file with http.tls.password: %s"
                            .formatted(path, e.getMessage()));
        }
        throw new SettingException("http.tls.keystore '%s' contains no private key".formatted(path));
    }
}
