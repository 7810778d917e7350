package org.lexstream.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.lexstream.config.Settings;
import org.lexstream.http.AccessPolicy.RequestKind;

class AccessPolicyTest {
    private static final String TOKEN = "0123456789abcdef";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            # loopback | setting | kind | Host | other header | status
            true  |                        | READ  | localhost:80      |                             | 200
            true  |                        | WRITE | [::1]:80          | Origin: http://[::1]:80     | 200
            true  |                        | READ  | site.example:80   |                             | 403
            true  |                        | READ  | 127.0.0.1.example |                             | 403
            true  |                        | READ  | lexstream         |                             | 403
            true  |                        | WRITE | localhost:80      | Origin: http://localhost:81 | 403
            true  |                        | WRITE | localhost:80      | Origin: null                | 403
            true  |                        | READ  | localhost:80      | Sec-Fetch-Site: cross-site  | 403
            true  |                        | PAGE  | localhost:80      | Sec-Fetch-Site: cross-site  | 200
            true  | http.names=lex.example | READ  | lex.example       | Origin: https://lex.example | 200
            true  | http.names=lex.example | WRITE | lex.example       |                             | 403
            true  | http.names=*           | READ  | site.example      |                             | 200
            true  | http.token=TOKEN       | WRITE | localhost         |                             | 401
            false |                        | READ  | 192.0.2.1:80      |                             | 200
            false |                        | READ  | lexstream:80      |                             | 200
            false |                        | READ  | site.example      |                             | 403
            false |                        | WRITE | localhost         |                             | 403
            false | http.token=TOKEN       | WRITE | 192.0.2.1         | Authorization: Bearer wrong | 401
            false | http.token=TOKEN       | WRITE | 192.0.2.1         | Authorization: Bearer TOKEN | 200
            """)
    void checksHostOriginAndToken(
            boolean listensOnLoopback,
            String setting,
            RequestKind kind,
            String host,
            String header,
            int expectedStatus) {
        AccessPolicy policy = new AccessPolicy(new Settings(parsePair(setting, "=")), listensOnLoopback);
        Map<String, String> headers = parsePair(header, ": ");
        headers.put("Host", host);

        int status = 200;
        try {
            policy.checkAccess(kind, headers::get);
        } catch (HttpException e) {
            status = e.getStatus();
        }
        assertThat(status).isEqualTo(expectedStatus);
    }

    @Test
    void shortTokenIsRejected() {
        assertThatThrownBy(() -> new AccessPolicy(new Settings(Map.of("http.token", "short")), true))
                .hasMessageContaining("at least 16");
    }

    private static Map<String, String> parsePair(String text, String separator) {
        Map<String, String> pairs = new HashMap<>();
        if (text != null) {
            String[] parts = text.replace("TOKEN", TOKEN).split(separator, 2);
            pairs.put(parts[0], parts[1]);
        }
        return pairs;
    }
}
