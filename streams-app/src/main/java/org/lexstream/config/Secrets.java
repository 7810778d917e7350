package org.lexstream.config;

import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigTransformer;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.provider.ConfigProvider;
import org.apache.kafka.common.config.provider.DirectoryConfigProvider;
import org.apache.kafka.common.config.provider.EnvVarConfigProvider;
import org.apache.kafka.common.config.provider.FileConfigProvider;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;

/**
 * Resolves {@code ${env:NAME}}, {@code ${file:PATH:KEY}} and {@code ${dir:DIRECTORY:FILE}} with Kafka's config providers.
 * Kafka itself would use an unresolved reference as the password. No error message contains a setting's value.
 */
public final class Secrets {
    private static final Map<String, Supplier<ConfigProvider>> PROVIDERS = Map.of(
            "env", EnvVarConfigProvider::new, "file", FileConfigProvider::new, "dir", DirectoryConfigProvider::new);

    private Secrets() {}

    /** Returns {@code text} with its references replaced. References to other providers are left for Kafka. */
    public static String resolve(String settingKey, String text) {
        String value = ConfigTransformer.DEFAULT_PATTERN
                .matcher(text)
                .replaceAll(reference -> Matcher.quoteReplacement(resolveReference(settingKey, reference)));
        if (settingKey.endsWith(SaslConfigs.SASL_JAAS_CONFIG) && !value.startsWith("${")) {
            checkJaasConfig(settingKey, value);
        }
        return value;
    }

    private static String resolveReference(String settingKey, MatchResult reference) {
        Supplier<ConfigProvider> providerFactory = PROVIDERS.get(reference.group(1));
        if (providerFactory == null) {
            return reference.group();
        }
        ConfigProvider provider = providerFactory.get();
        provider.configure(Map.of());
        String name = reference.group(4);
        String secret;
        try {
            secret = provider.get(reference.group(3), Set.of(name)).data().get(name);
        } catch (KafkaException _) {
            secret = null;
        }
        if (secret == null) {
            throw new SettingException(
                    "%s refers to %s, which is not set or cannot be read".formatted(settingKey, reference.group()));
        }
        return secret.replaceFirst("\\R\\z", "");
    }

    /** Validates here because Kafka's parse error quotes the offending token, which may be the password. */
    private static void checkJaasConfig(String settingKey, String jaasConfig) {
        try {
            JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(jaasConfig)));
        } catch (IllegalArgumentException | KafkaException _) {
            throw new SettingException(settingKey
                    + " is not one login of the form: LOGIN_MODULE required username=\"...\" password=\"...\";");
        }
    }
}
