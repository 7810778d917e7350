package org.lexstream.config;

import static java.util.Objects.requireNonNull;
import static org.lexstream.config.Setting.Scope.COUNTING;
import static org.lexstream.config.Setting.Scope.PROCESS;
import static org.lexstream.config.Setting.Scope.RANKING;

import java.time.Duration;
import java.time.Period;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.fusion.FusionMethod;
import org.lexstream.language.LanguageProfile;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.Preset;
import org.lexstream.ranking.PresetResolver;
import org.lexstream.ranking.features.Evidence;

/** Declares every setting, and holds a validated set of values. See docs/reference/settings.md. Immutable. */
public final class Settings {
    private static final Map<String, Setting<?>> REGISTRY = new LinkedHashMap<>();
    private static final String KAFKA_PREFIX = "kafka.";
    private static final String SERDE_PREFIX = "serde.";
    private static final String FEEDS_PREFIX = "feeds.";

    public static final Setting<Preset> PRESET = register(Setting.ofEnum("preset", COUNTING, Preset.DEFAULT));
    public static final Setting<String> LANGUAGE =
            register(Setting.ofString("language", COUNTING, "en", "a language code such as en or fr", "[a-z]{2,3}"));
    public static final Setting<Integer> PARTITIONS = register(Setting.ofInteger("partitions", COUNTING, 2, 1, 128));
    public static final Setting<Integer> RESERVOIR = register(Setting.ofInteger("reservoir", COUNTING, 0, 0, 500));
    public static final Setting<String> ENCODING = register(Setting.ofString(
            "encoding",
            COUNTING,
            "avro",
            "avro, json, or the full class name of a schema registry's Serde",
            "avro|json|([\\w$]+\\.)+[\\w$]+"));

    public static final Setting<Integer> THRESHOLD =
            register(Setting.ofInteger("threshold", RANKING, 11, 1, 1_000_000));
    public static final Setting<Integer> MIN_VOTES = register(Setting.ofInteger("min-votes", RANKING, 3, 0, 500));
    public static final Setting<FusionMethod> FUSION =
            register(Setting.ofEnum("fusion", RANKING, FusionMethod.COMBSUM));
    public static final Setting<Optional<Set<Evidence>>> RERANKERS =
            register(Setting.ofEnumSet("rerankers", RANKING, Evidence.class));
    public static final Setting<Boolean> RANKING_DICTIONARY =
            register(Setting.ofBoolean("ranking.dictionary", RANKING, true));
    public static final Setting<Optional<Period>> RETENTION = register(Setting.ofPeriod("retention", RANKING));

    public static final Setting<String> INVENTORY = register(
            Setting.ofString("concepts.inventory", RANKING, "", "a directory, or nothing for the built-in one", ".*"));

    /** Computed from the files of {@link #INVENTORY}; users do not set it. */
    public static final Setting<String> INVENTORY_VERSION =
            register(Setting.ofString("concepts.inventory.version", RANKING, "", "a hash", "\\p{XDigit}*"));

    public static final Setting<Boolean> ANTONYMY = register(Setting.ofBoolean("concepts.antonymy", RANKING, true));

    public static final Setting<Double> STALE_SHARE = register(Setting.ofDouble("stale.share", PROCESS, 0.05, 0, 10));
    public static final Setting<Duration> STALE_AGE = register(Setting.ofDuration("stale.age", PROCESS, "24h"));
    public static final Setting<Double> REFRESH_SHARE =
            register(Setting.ofDouble("refresh.share", PROCESS, 0.1, 0.001, 1000));
    public static final Setting<Optional<Duration>> REFRESH_QUIET =
            register(Setting.ofAutomaticDuration("refresh.quiet", PROCESS));
    public static final Setting<String> PREFIX = register(Setting.ofString(
            "prefix",
            PROCESS,
            "lexstream.",
            "up to 100 letters, digits, dots, hyphens and underscores",
            "[\\w.-]{1,100}"));
    public static final Setting<Integer> THREADS = register(Setting.ofInteger("threads", PROCESS, 0, 0, 256));
    public static final Setting<Integer> STORE_MEMORY =
            register(Setting.ofInteger("store.memory.mb", PROCESS, 384, 32, 1_000_000));
    public static final Setting<Duration> READY_TIMEOUT =
            register(Setting.ofDuration("ready.patience", PROCESS, "60s"));
    public static final Setting<Integer> BROKER_PORT =
            register(Setting.ofInteger("broker.port", PROCESS, 0, 0, 65_535));
    public static final Setting<String> BROKER_HOST = register(
            Setting.ofString("broker.host", PROCESS, "127.0.0.1", "an address or a name of this machine", "\\S+"));
    public static final Setting<String> BROKER_NAME = register(
            Setting.ofString("broker.name", PROCESS, "", "a host name or an IPv4 address, without a port", "[\\w.-]*"));
    public static final Setting<String> HTTP_HOST = register(
            Setting.ofString("http.host", PROCESS, "127.0.0.1", "an address or a name of this machine", "\\S+"));
    public static final Setting<Integer> HTTP_PORT = register(Setting.ofInteger("http.port", PROCESS, 8080, 0, 65_535));
    public static final Setting<String> HTTP_NAMES = register(Setting.ofString(
            "http.names", PROCESS, "", "host names without ports, separated by commas, or *", "\\*|[\\w., -]*"));
    public static final Setting<String> HTTP_TOKEN =
            register(Setting.ofString("http.token", PROCESS, "", "a secret", "(?s).*"));
    public static final Setting<String> HTTP_TLS_KEYSTORE =
            register(Setting.ofString("http.tls.keystore", PROCESS, "", "the path of a PKCS #12 file", ".*"));
    public static final Setting<String> HTTP_TLS_PASSWORD =
            register(Setting.ofString("http.tls.password", PROCESS, "", "a secret", "(?s).*"));

    private final SortedMap<String, String> explicitValues;
    private final Set<String> fileKeys;
    private final Map<String, Object> parsedValues = new HashMap<>();
    private volatile @Nullable MethodConfig methodConfig;

    /** Validates {@code values}. Keys under {@code kafka.}, {@code serde.} and {@code feeds.} are validated by their consumers. */
    public Settings(Map<String, String> values) {
        this(values, Set.of());
    }

    /** {@code fileKeys} are the keys whose values come from a settings file, and not from the command line. */
    public Settings(Map<String, String> values, Set<String> fileKeys) {
        this.fileKeys = Set.copyOf(fileKeys);
        explicitValues = new TreeMap<>(values);
        for (String key : explicitValues.keySet()) {
            if (!REGISTRY.containsKey(key)
                    && !key.startsWith(KAFKA_PREFIX)
                    && !key.startsWith(SERDE_PREFIX)
                    && !key.startsWith(FEEDS_PREFIX)
                    && !isSynonymKey(key)) {
                throw new SettingException(
                        "there is no setting '%s'. The settings are %s, feeds.* for feeds, synonyms.* and reload.* for search engines, and kafka.* for Kafka's own"
                                .formatted(key, String.join(", ", REGISTRY.keySet())));
            }
        }
        REGISTRY.forEach((key, setting) -> parsedValues.put(key, setting.parse(getText(setting))));
    }

    private static <T> Setting<T> register(Setting<T> setting) {
        REGISTRY.put(setting.key(), setting);
        return setting;
    }

    public static List<Setting<?>> listAll() {
        return List.copyOf(REGISTRY.values());
    }

    @SuppressWarnings("unchecked") // The value under a setting's key came from its own parser.
    public <T> T get(Setting<T> setting) {
        return (T) requireNonNull(parsedValues.get(setting.key()));
    }

    /** Returns the explicit or default value as text. */
    public String getText(Setting<?> setting) {
        return explicitValues.getOrDefault(setting.key(), setting.defaultValue());
    }

    /** Whether {@code setting} has an explicit value. */
    public boolean isExplicit(Setting<?> setting) {
        return explicitValues.containsKey(setting.key());
    }

    public boolean isFromFile(Setting<?> setting) {
        return fileKeys.contains(setting.key());
    }

    /** Returns the explicit values, unparsed. */
    public Map<String, String> getExplicitValues() {
        return Map.copyOf(explicitValues);
    }

    /** Returns a copy in which {@code values} replace the current ones. */
    public Settings with(Map<String, String> values) {
        Map<String, String> merged = new HashMap<>(explicitValues);
        merged.putAll(values);
        Set<String> remainingFileKeys = new HashSet<>(fileKeys);
        remainingFileKeys.removeAll(values.keySet());
        return new Settings(merged, remainingFileKeys);
    }

    /** Returns the {@code kafka.*} settings, without the prefix. */
    public Map<String, String> getKafkaSettings() {
        return getByPrefix(KAFKA_PREFIX);
    }

    /** Returns the {@code serde.*} settings, without the prefix. */
    public Map<String, String> getSerdeSettings() {
        return getByPrefix(SERDE_PREFIX);
    }

    /** Returns the token and the {@code kafka.*} and {@code serde.*} settings: those needed to read a lexicon's topics. */
    public Map<String, String> getConnectionSettings() {
        Map<String, String> values = new HashMap<>(explicitValues);
        values.keySet()
                .removeIf(key -> !key.startsWith(KAFKA_PREFIX)
                        && !key.startsWith(SERDE_PREFIX)
                        && !key.equals(HTTP_TOKEN.key()));
        return values;
    }

    private Map<String, String> getByPrefix(String prefix) {
        Map<String, String> values = new HashMap<>();
        explicitValues
                .subMap(prefix, prefix + Character.MAX_VALUE)
                .forEach((key, value) -> values.put(key.substring(prefix.length()), value));
        return values;
    }

    /** Returns the {@code synonyms.*} and {@code reload.*} settings, with their prefixes. Their consumer validates them. */
    public Map<String, String> getSynonymSettings() {
        Map<String, String> values = new HashMap<>(explicitValues);
        values.keySet().removeIf(key -> !isSynonymKey(key));
        return values;
    }

    private static boolean isSynonymKey(String key) {
        return key.startsWith("synonyms.") || key.startsWith("reload.");
    }

    /** Returns the {@code feeds.*} settings, with the prefix. */
    public Map<String, String> getFeedSettings() {
        return Map.copyOf(explicitValues.subMap(FEEDS_PREFIX, FEEDS_PREFIX + Character.MAX_VALUE));
    }

    /** Returns the parameters that the preset and the other settings resolve to. They are computed on first use. */
    public MethodConfig getMethodConfig() {
        MethodConfig config = methodConfig;
        if (config == null) {
            config = PresetResolver.resolveConfig(
                    get(PRESET),
                    new PresetResolver.Options(
                            LanguageProfile.load(get(LANGUAGE)),
                            get(PARTITIONS),
                            get(RESERVOIR),
                            get(THRESHOLD),
                            get(MIN_VOTES),
                            get(FUSION),
                            get(RERANKERS),
                            get(RANKING_DICTIONARY)));
            methodConfig = config;
        }
        return config;
    }
}
