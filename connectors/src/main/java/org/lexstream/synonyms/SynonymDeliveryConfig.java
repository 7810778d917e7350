package org.lexstream.synonyms;

import static org.apache.kafka.common.config.ConfigDef.Importance.HIGH;
import static org.apache.kafka.common.config.ConfigDef.Importance.LOW;
import static org.apache.kafka.common.config.ConfigDef.Type.DOUBLE;
import static org.apache.kafka.common.config.ConfigDef.Type.INT;
import static org.apache.kafka.common.config.ConfigDef.Type.LIST;
import static org.apache.kafka.common.config.ConfigDef.Type.LONG;
import static org.apache.kafka.common.config.ConfigDef.Type.PASSWORD;
import static org.apache.kafka.common.config.ConfigDef.Type.STRING;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.common.config.AbstractConfig;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.config.ConfigDef.NonEmptyString;
import org.apache.kafka.common.config.ConfigDef.Range;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.types.Password;
import org.jspecify.annotations.Nullable;

/** The settings of targets and rules, which the sink connector and {@code run} share. */
public final class SynonymDeliveryConfig extends AbstractConfig {
    static final String MAX_DELETION_SHARE = "synonyms.max.deletion.share";
    private static final String FILE = "synonyms.file";
    private static final String URL = "synonyms.url";
    private static final String AUTHORIZATION = "synonyms.authorization";
    private static final String RELOAD_URL = "reload.url";
    private static final String RELOAD_AUTHORIZATION = "reload.authorization";
    private static final String INTERVAL_MS = "synonyms.interval.ms";
    private static final String PER_WORD = "synonyms.per.word";
    private static final String MAX_RULES = "synonyms.max.rules";
    private static final String UNREVIEWED = "synonyms.unreviewed";
    private static final String STOP_WORDS = "synonyms.stop.words";

    /** Throws {@link ConfigException} if a value is invalid or there is no target. Ignores unknown keys. */
    public SynonymDeliveryConfig(Map<String, String> settings) {
        super(createConfigDef(), settings, false);
        if (getString(FILE) != null) {
            checkWritable(getFile());
        } else if (getList(URL).isEmpty()) {
            throw new ConfigException("synonyms have no target: set %s or %s".formatted(FILE, URL));
        } else if (getString(RELOAD_URL) != null) {
            throw new ConfigException(
                    "%s applies only to %s; a target in %s is reloaded without it".formatted(RELOAD_URL, FILE, URL));
        }
    }

    public static ConfigDef createConfigDef() {
        SynonymRuleOptions defaults = SynonymRuleOptions.DEFAULT;
        return new ConfigDef()
                .define(FILE, STRING, null, new NonEmptyString(), HIGH, "The path of the output file.")
                .define(
                        RELOAD_URL,
                        STRING,
                        null,
                        SynonymDeliveryConfig::checkUrl,
                        HIGH,
                        "The URL that receives a POST request after each write of the file.")
                .define(
                        RELOAD_AUTHORIZATION,
                        PASSWORD,
                        null,
                        SynonymDeliveryConfig::checkHeader,
                        LOW,
                        "The Authorization header of that request.")
                .define(
                        URL,
                        LIST,
                        "",
                        SynonymDeliveryConfig::checkTargetUrls,
                        HIGH,
                        "The URLs of managed synonyms in Solr and of synonym sets in Elasticsearch.")
                .define(
                        AUTHORIZATION,
                        PASSWORD,
                        null,
                        SynonymDeliveryConfig::checkHeader,
                        LOW,
                        "The Authorization header for those URLs.")
                .define(
                        PER_WORD,
                        INT,
                        defaults.maxSynonymsPerRule(),
                        Range.atLeast(1),
                        LOW,
                        "The maximum number of synonyms per rule.")
                .define(MAX_RULES, INT, defaults.maxRules(), Range.atLeast(1), LOW, "The maximum number of rules.")
                .define(
                        UNREVIEWED,
                        INT,
                        0,
                        Range.between(0, 100),
                        LOW,
                        "The maximum rank of unconfirmed neighbors to include.")
                .define(
                        STOP_WORDS,
                        LIST,
                        null,
                        LOW,
                        "The search engine's stop words; by default Lucene's for the language.")
                .define(INTERVAL_MS, LONG, 5_000, Range.atLeast(1), LOW, "The minimum interval between writes.")
                .define(
                        MAX_DELETION_SHARE,
                        DOUBLE,
                        0.25,
                        Range.between(0, 1),
                        LOW,
                        "The maximum fraction of the peak rule count that may be deleted.");
    }

    private static void checkWritable(Path path) {
        try {
            Path file = FileTarget.resolveLinks(path);
            if (Files.isDirectory(file) || !Files.isWritable(file.resolveSibling("."))) {
                throw new ConfigException(FILE + " must be a file in a writable directory: " + file);
            }
        } catch (IOException e) {
            throw new ConfigException(FILE + " cannot be resolved: " + e.getMessage());
        }
    }

    private static void checkHeader(String name, @Nullable Object value) {
        if (value instanceof Password password && !password.value().matches("\\p{Print}+")) {
            throw new ConfigException(name + " must be one line of printable ASCII characters");
        }
    }

    private static void checkTargetUrls(String name, Object urls) {
        for (Object url : (List<?>) urls) {
            checkUrl(name, url);
            if (!isElasticsearchUrl(url.toString())
                    && !SolrTarget.URL.matcher(url.toString()).matches()) {
                throw new ConfigException(name
                        + " must have the form http://HOST/solr/CORE/schema/analysis/synonyms/NAME for Solr or http://HOST/_synonyms/NAME for Elasticsearch."
                        + " For OpenSearch, set %s and %s".formatted(FILE, RELOAD_URL));
            }
        }
    }

    private static boolean isElasticsearchUrl(String url) {
        return ElasticsearchTarget.URL.matcher(url).matches();
    }

    private static void checkUrl(String name, @Nullable Object url) {
        if (url != null && !isHttpUrlWithoutCredentials(url.toString())) {
            throw new ConfigException("%s must be an HTTP(S) URL without credentials; set those in %s"
                    .formatted(name, name.equals(URL) ? AUTHORIZATION : RELOAD_AUTHORIZATION));
        }
    }

    private static boolean isHttpUrlWithoutCredentials(String url) {
        try {
            URI uri = URI.create(url);
            return url.matches("https?://[^/@]+(/.*)?") && uri.getHost() != null && uri.getPort() <= 65_535;
        } catch (IllegalArgumentException _) {
            return false;
        }
    }

    private Path getFile() {
        return Path.of(getString(FILE)).toAbsolutePath();
    }

    Duration getInterval() {
        return Duration.ofMillis(getLong(INTERVAL_MS));
    }

    double getMaxDeletionShare() {
        return getDouble(MAX_DELETION_SHARE);
    }

    /** Returns the rule options for a lexicon in {@code language}, within the rule limit of every target. */
    public SynonymRuleOptions getRuleOptions(String language) {
        int maxRules = getList(URL).stream().anyMatch(SynonymDeliveryConfig::isElasticsearchUrl)
                ? Math.min(getInt(MAX_RULES), ElasticsearchTarget.MAX_RULES)
                : getInt(MAX_RULES);
        List<String> stopWords =
                Objects.requireNonNullElseGet(getList(STOP_WORDS), () -> StopWords.forLanguage(language));
        return new SynonymRuleOptions(getInt(PER_WORD), maxRules, getInt(UNREVIEWED), stopWords);
    }

    List<SynonymTarget> createTargets(HttpClient httpClient) {
        List<SynonymTarget> targets = new ArrayList<>();
        if (getString(FILE) != null) {
            String reloadUrl = getString(RELOAD_URL);
            targets.add(new FileTarget(
                    getFile(),
                    reloadUrl == null ? null : URI.create(reloadUrl),
                    new EngineClient(httpClient, getPassword(RELOAD_AUTHORIZATION))));
        }
        EngineClient client = new EngineClient(httpClient, getPassword(AUTHORIZATION));
        for (String url : getList(URL)) {
            targets.add(isElasticsearchUrl(url) ? new ElasticsearchTarget(url, client) : new SolrTarget(url, client));
        }
        return targets;
    }
}
