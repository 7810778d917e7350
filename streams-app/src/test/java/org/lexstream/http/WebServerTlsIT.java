package org.lexstream.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;

class WebServerTlsIT {
    private static final String PASSWORD = "test-password";

    @TempDir
    static Path temporaryDirectory;

    private static Path keyStorePath;

    @BeforeAll
    static void generateKeyStore() throws Exception {
        keyStorePath = temporaryDirectory.resolve("server.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        Process process = new ProcessBuilder(
                        keytool,
                        "-genkeypair",
                        "-keyalg",
                        "EC",
                        "-dname",
                        "CN=test",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-keystore",
                        keyStorePath.toString(),
                        "-storepass",
                        PASSWORD)
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static WebServer startServer(Object keyStore, String password) {
        Settings settings = new Settings(
                Map.of("http.port", "0", "http.tls.keystore", keyStore.toString(), "http.tls.password", password));
        return WebServer.start(settings, ServerLimits.DEFAULT, List.of(), WebServerTest.STATIC_FILES);
    }

    @Test
    void servesHttpsWithConfiguredCertificate() throws Exception {
        TrustManagerFactory trustManagers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trustManagers.init(KeyStore.getInstance(keyStorePath.toFile(), PASSWORD.toCharArray()));
        SSLContext sslContext = SSLContext.getInstance("TLS");
        sslContext.init(null, trustManagers.getTrustManagers(), null);

        try (WebServer server = startServer(keyStorePath, PASSWORD);
                HttpClient client =
                        HttpClient.newBuilder().sslContext(sslContext).build()) {
            assertThat(server.getBaseUri()).hasScheme("https");
            HttpResponse<String> response = client.send(
                    HttpRequest.newBuilder(server.getBaseUri()).build(), HttpResponse.BodyHandlers.ofString());
            assertThat(response.body()).contains("<title>");
        }
    }

    @Test
    void invalidTlsSettingsAreRejected() {
        assertThatThrownBy(() -> startServer(keyStorePath, "incorrect-secret"))
                .isInstanceOf(SettingException.class)
                .hasMessageContaining("http.tls.password")
                .hasMessageNotContaining("incorrect-secret");
        assertThatThrownBy(() -> startServer(temporaryDirectory.resolve("missing.p12"), PASSWORD))
                .hasMessageContaining("missing.p12");
        assertThatThrownBy(() -> startServer("", PASSWORD)).hasMessageContaining("http.tls.keystore is not");
    }
}
