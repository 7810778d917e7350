package org.lexstream.synonyms;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.NO_DEFAULT_VALUE;
import static org.apache.kafka.common.config.ConfigDef.Type.LIST;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.ValidString;
import org.apache.kafka.common.config.ConfigException;
import org.jspecify.annotations.Nullable;
import org.lexstream.serde.Codec;

/** The settings of {@link SynonymSinkConnector}: those of {@link SynonymDeliveryConfig}, and how to read the lexicon. */
final class SynonymSinkConfig extends AbstractConfig {
    static final String VERSION =
            Objects.toString(SynonymSinkConfig.class.getPackage().getImplementationVersion(), "unpackaged");
    private static final String LANGUAGE = "synonyms.language";
    private static final String ALIASES_TOPIC = "synonyms.aliases.topic";
    private static final String SERDE = "serde";
    private static final String KAFKA_PREFIX = "kafka.";

    SynonymSinkConfig(Map<String, String> settings) {
        super(createConfigDef(), settings, false);
    }

    static ConfigDef createConfigDef() {
        return SynonymDeliveryConfig.createConfigDef()
                .define(
                        KAFKA_PREFIX + "bootstrap.servers",
                        LIST,
                        HIGH,
                        "Bootstrap servers of the task's own consumer, which receives all kafka.* settings.")
                .define(
                        "consumer.override.isolation.level",
                        STRING,
                        NO_DEFAULT_VALUE,
                        ValidString.in("read_committed"),
                        HIGH,
                        "Must be read_committed, so that aborted transactions do not produce rules.")
                .define(
                        LANGUAGE,
                        STRING,
                        null,
                        SynonymSinkConfig::checkLanguage,
                        LOW,
                        "The language of the default stop words; by default that of the lexicon's records.")
                .define(
                        ALIASES_TOPIC,
                        STRING,
                        null,
                        LOW,
                        "The aliases topic; by default the one with the prefix of the neighbors topic.")
                .define(
                        SERDE,
                        STRING,
                        null,
                        LOW,
                        "The Serde class of a schema registry, which receives all serde.* settings.");
    }

    private static void checkLanguage(String name, @Nullable Object language) {
        if (language != null && !language.toString().matches("[a-z]{2,3}")) {
            throw new ConfigException(name, language, "it must be a language code such as en or fr");
        }
    }

    /** Returns the configured language, or else {@code lexiconLanguage}. */
    String selectLanguage(String lexiconLanguage) {
        return Objects.requireNonNullElse(getString(LANGUAGE), lexiconLanguage);
    }

    String getAliasesTopic(String neighborsTopic) {
        return Objects.requireNonNullElse(
                getString(ALIASES_TOPIC), neighborsTopic.replaceFirst("neighbors$", "") + "aliases");
    }

    Codec createCodec() {
        return new Codec(Objects.requireNonNullElse(getString(SERDE), Codec.AVRO), originalsWithPrefix(SERDE + '.'));
    }

    Map<String, Object> buildConsumerConfig() {
        Map<String, Object> config = new HashMap<>(originalsWithPrefix(KAFKA_PREFIX));
        config.putAll(Map.of(
                "isolation.level",
                "read_committed",
                "auto.offset.reset",
                "earliest",
                "allow.auto.create.topics",
                false));
        return config;
    }
}
