package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Secrets;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.lexicon.ingest.InputFiles;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconLocator;
import picocli.CommandLine.Option;

/** The options that locate a lexicon and configure it. */
final class LexiconOptions {
    private static final String BOOTSTRAP_SERVERS_KEY = "kafka.bootstrap.servers";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            defaultValue = "${env:LEXSTREAM_DATA:-lexstream-data}",
            description = "Data directory of the lexicon (default: ${DEFAULT-VALUE}).")
    Path dataDirectory;

    @Option(
            names = "--bootstrap-server",
            paramLabel = "HOST:PORT",
            description =
                    "External Kafka cluster to use instead of the embedded broker. It is saved in the data directory.")
    @Nullable
    String bootstrapServer;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            defaultValue = "${env:LEXSTREAM_CONFIG}",
            description = "Properties file with settings (default: LEXSTREAM_CONFIG).")
    @Nullable
    Path configFile;

    @Option(
            names = "--set",
            paramLabel = "KEY=VALUE",
            description = "A setting that overrides the properties file. Repeatable.")
    Map<String, String> settingOverrides = new LinkedHashMap<>();

    LexiconLocator createLocator() throws IOException {
        Map<String, String> values = readConfigFile();
        Set<String> fileKeys = new HashSet<>(values.keySet());
        settingOverrides.keySet().forEach(key -> fileKeys.remove(key.strip()));
        settingOverrides.forEach(
                (key, value) -> values.put(key.strip(), key.equals(key.strip()) ? value : value.strip()));
        values.replaceAll(LexiconOptions::resolveSecret);
        // The manifest stores this path, and later commands may run in another working directory.
        values.computeIfPresent(
                Settings.INVENTORY.key(),
                (_, path) -> path.isEmpty() ? "" : toAbsolutePath(Path.of(path)).toString());
        String configuredServers = values.remove(BOOTSTRAP_SERVERS_KEY);
        return new LexiconLocator(
                new DataDirectory(toAbsolutePath(dataDirectory)),
                bootstrapServer == null ? configuredServers : bootstrapServer,
                new Settings(values, fileKeys));
    }

    private Map<String, String> readConfigFile() throws IOException {
        Map<String, String> values = new HashMap<>();
        if (configFile == null) {
            return values;
        }
        if (!InputFiles.isReadableFile(configFile)) {
            throw new SettingException("the settings file " + configFile
                    + (Files.exists(configFile) ? " is not a readable file" : " does not exist"));
        }
        Properties properties = new Properties();
        try (InputStream in = BOMInputStream.builder().setPath(configFile).get()) {
            properties.load(new InputStreamReader(in, UTF_8));
        } catch (IllegalArgumentException _) {
            throw new SettingException(
                    "the settings file " + configFile + " has a malformed Unicode escape; write each backslash twice");
        }
        for (String key : properties.stringPropertyNames()) {
            values.put(key, properties.getProperty(key).strip());
        }
        return values;
    }

    /** Kafka's secrets are resolved only when a client is created, so that local queries work without them. */
    private static String resolveSecret(String key, String value) {
        boolean isClientSetting = key.startsWith("kafka.") && !key.equals(BOOTSTRAP_SERVERS_KEY);
        return isClientSetting ? value : Secrets.resolve(key, value);
    }

    private static Path toAbsolutePath(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
