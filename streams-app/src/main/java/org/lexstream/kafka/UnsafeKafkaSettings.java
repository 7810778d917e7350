package org.lexstream.kafka;

import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;

/** Rejects the {@code kafka.*} settings with which records would be lost, counted twice or never processed. */
public final class UnsafeKafkaSettings {
    private static final Pattern CLIENT_PREFIX =
            Pattern.compile("^(connect\\.)?((main\\.|restore\\.|global\\.)?consumer\\.|producer\\.|admin\\.)?");

    /** {@code allowedValues} is a regular expression that ignores case, or null if the setting must be absent. */
    private record Rule(String key, @Nullable String allowedValues, String consequence) {}

    private static final List<Rule> RULES = List.of(
            new Rule("processing.guarantee", "exactly_once_v2", "a crash would count sentences twice"),
            new Rule("group.protocol", "classic", "tasks would not be scheduled on time"),
            new Rule("acks", "all|-1", "acknowledged records could be lost"),
            new Rule("enable.idempotence", "true", "a retry could duplicate or reorder records"),
            new Rule("isolation.level", "read_committed", "aborted records would be counted"),
            new Rule("auto.offset.reset", "earliest", "records would be skipped"),
            new Rule("enable.auto.commit", "false", "unprocessed records would be committed"),
            new Rule("errors.tolerance", "none", "articles that Kafka refuses would be dropped"),
            new Rule("transactional.id", null, "the clients would fence each other"),
            new Rule("processing.exception.handler", null, "a half-processed record could be committed"),
            new Rule("production.exception.handler", null, "results could be dropped"),
            new Rule("default.production.exception.handler", null, "results could be dropped"),
            new Rule("deserialization.exception.handler", null, "records could be dropped"),
            new Rule("default.deserialization.exception.handler", null, "records could be dropped"),
            new Rule("default.timestamp.extractor", null, "versions of a document could be applied out of order"),
            new Rule("state.dir", null, "stale stores would survive a recovery; --data sets their location"));

    private UnsafeKafkaSettings() {}

    /** Throws {@link SettingException} for the first unsafe setting. */
    public static void check(Settings settings) {
        settings.getKafkaSettings().forEach((key, value) -> {
            String name = CLIENT_PREFIX.matcher(key).replaceFirst("");
            for (Rule rule : RULES) {
                if (rule.key.equals(name)
                        && (rule.allowedValues == null || !value.matches("(?i)" + rule.allowedValues))) {
                    throw new SettingException("kafka.%s=%s is not supported: %s. Remove the setting"
                            .formatted(key, value, rule.consequence));
                }
            }
        });
    }
}
