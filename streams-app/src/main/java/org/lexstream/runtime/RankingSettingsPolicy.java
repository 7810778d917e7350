package org.lexstream.runtime;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.config.Setting;
import org.lexstream.config.Settings;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which of a user's ranking settings replace those in the manifest, and logs each decision. */
final class RankingSettingsPolicy {
    private static final Logger LOG = LoggerFactory.getLogger(RankingSettingsPolicy.class);
    /** The explicit ranking settings with which the directory's last service started, or its lexicon was created. */
    private static final String BASELINE_FILE = "run-settings.json";

    /** The ranking settings that {@code ingest} and {@code refresh} have last read from a settings file. */
    private static final String COMMAND_BASELINE_FILE = "command-settings.json";

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Baseline(@JsonProperty("settings") Map<String, String> settings) {}

    private RankingSettingsPolicy() {}

    /**
     * Returns the settings that the lexicon is to have. A service, and a command's settings file, change only the
     * settings that were edited since they were last read, so an unchanged file never reverts what another command or
     * instance has stored.
     *
     * @param manifest null for a new lexicon
     */
    static Settings resolve(
            @Nullable Manifest manifest, Settings userSettings, OpenMode mode, DataDirectory directory) {
        if (manifest == null) {
            return userSettings;
        }
        Settings merged = manifest.mergeWith(userSettings);
        Settings stored = merged.with(manifest.settings());
        if (mode == OpenMode.READ) {
            return stored;
        }
        Baseline baseline = directory.readJson(BASELINE_FILE, Baseline.class);
        if (mode == OpenMode.LOAD || mode == OpenMode.CONFIGURE) {
            baseline = updateCommandBaseline(baseline, userSettings, directory);
        }
        Map<String, String> changes = new HashMap<>();
        for (Setting<?> setting : listRankingSettings()) {
            if (merged.get(setting).equals(stored.get(setting))) {
                continue;
            }
            String key = setting.key();
            String value = merged.getText(setting);
            boolean isEdited = baseline != null && !value.equals(baseline.settings.get(key));
            boolean isApplied = switch (mode) {
                case LOAD -> isEdited || !userSettings.isFromFile(setting);
                case CONFIGURE -> isEdited || baseline == null || !userSettings.isFromFile(setting);
                case SERVE -> isEdited;
                case MAINTAIN, WATCH, READ -> false;
            };
            if (isApplied) {
                LOG.info("changing {} from '{}' to '{}' for the whole lexicon", key, stored.getText(setting), value);
                changes.put(key, value);
            } else {
                LOG.warn(
                        "ignoring {}={}: the lexicon has '{}'. To change it, run: lexstream refresh --set {}={}",
                        key,
                        value,
                        stored.getText(setting),
                        key,
                        value);
            }
        }
        return stored.with(changes);
    }

    /** Saves the values of the settings file, and returns the previous ones, with {@code serviceBaseline} for defaults. */
    private static @Nullable Baseline updateCommandBaseline(
            @Nullable Baseline serviceBaseline, Settings userSettings, DataDirectory directory) {
        Baseline saved = directory.readJson(COMMAND_BASELINE_FILE, Baseline.class);
        Map<String, String> savedValues = saved == null ? Map.of() : saved.settings;
        Map<String, String> values = new TreeMap<>(savedValues);
        listRankingSettings().stream()
                .filter(userSettings::isFromFile)
                .forEach(setting -> values.put(setting.key(), userSettings.getText(setting)));
        if (!values.equals(savedValues)) {
            directory.writeJson(COMMAND_BASELINE_FILE, new Baseline(values));
        }
        if (serviceBaseline == null) {
            return saved;
        }
        Map<String, String> previousValues = new TreeMap<>(serviceBaseline.settings);
        previousValues.putAll(savedValues);
        return new Baseline(previousValues);
    }

    /** Saves what {@link #resolve} compares the settings of the next service with. */
    static void saveBaseline(Settings userSettings, DataDirectory directory) {
        Map<String, String> values = new TreeMap<>();
        listRankingSettings().stream()
                .filter(userSettings::isExplicit)
                .forEach(setting -> values.put(setting.key(), userSettings.getText(setting)));
        directory.writeJson(BASELINE_FILE, new Baseline(values));
    }

    private static List<Setting<?>> listRankingSettings() {
        return Settings.listAll().stream()
                .filter(setting -> setting.scope() == Setting.Scope.RANKING)
                .toList();
    }
}
