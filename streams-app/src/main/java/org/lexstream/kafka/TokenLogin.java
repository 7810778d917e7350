package org.lexstream.kafka;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** The SASL/PLAIN login with which {@code http.token} guards every listener of the embedded broker. */
public final class TokenLogin {
    private static final String USER_NAME = "lexstream";

    private TokenLogin() {}

    /** Returns the broker settings that require {@code token}, or none if it is empty. */
    public static Map<String, String> buildBrokerConfig(String token) {
        if (token.isEmpty()) {
            return Map.of();
        }
        Map<String, String> config = new HashMap<>(Map.of(
                "sasl.enabled.mechanisms", "PLAIN",
                "sasl.mechanism.inter.broker.protocol", "PLAIN",
                "sasl.mechanism.controller.protocol", "PLAIN"));
        for (String listener : EmbeddedBroker.LISTENER_NAMES) {
            config.merge("listener.security.protocol.map", listener + ":SASL_PLAINTEXT", (a, b) -> a + ',' + b);
            config.put(
                    "listener.name.%s.plain.sasl.jaas.config".formatted(listener.toLowerCase(Locale.ROOT)),
                    "%s user_%s=%s;".formatted(formatLogin(token), USER_NAME, quote(token)));
        }
        return Map.copyOf(config);
    }

    static Map<String, String> buildClientConfig(String token) {
        return Map.of(
                "security.protocol", "SASL_PLAINTEXT",
                "sasl.mechanism", "PLAIN",
                "sasl.jaas.config", formatLogin(token) + ';');
    }

    private static String formatLogin(String token) {
        return "org.apache.kafka.common.security.plain.PlainLoginModule required username=%s password=%s"
                .formatted(quote(USER_NAME), quote(token));
    }

    private static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }
}
