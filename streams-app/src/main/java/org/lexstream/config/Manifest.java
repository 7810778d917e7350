package org.lexstream.config;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;

/**
 * What every instance of a lexicon must agree on: the stored format, the content hash, and the counting and ranking
 * settings. It is stored in Kafka, so a setting given once holds for later commands and other instances.
 *
 * <pre>
 * manifest = format:varint hashAlgorithm:string (key:string value:string)*
 * </pre>
 *
 * A key is the name of a setting, or starts with {@code @} for other state. Unknown keys are ignored on reading and
 * kept on writing, so instances of two releases can share a lexicon.
 */
public record Manifest(int format, SortedMap<String, String> entries) {
    /** The version of the stored formats and of the context extraction rules. */
    public static final int FORMAT = 2;

    private static final int OLDEST_UPGRADABLE_FORMAT = 1;
    private static final String STATE_KEY_PREFIX = "@";
    private static final String UPGRADE_KEY = STATE_KEY_PREFIX + "upgrade";
    private static final String GENERATION_KEY = STATE_KEY_PREFIX + "generation";

    /** The progress of an upgrade from an earlier format, or of a recovery from lost internal state. */
    public enum UpgradeState {
        /** The internal topics still hold records of the earlier format. No topology may run. */
        CONVERTING("converting"),
        /** The input is being counted again. Lists are ranked only by a full refresh, which ends this state. */
        REPLAYING("replaying"),
        /** The internal topics are incomplete, and are being reset. No topology may run. */
        DISCARDING("discarding"),
        /** As {@link #REPLAYING}, after {@link #DISCARDING}. */
        RECOVERING("recovering"),
        /** No upgrade or recovery is pending. */
        NONE("none");

        private final String code;

        UpgradeState(String code) {
            this.code = code;
        }

        /** Whether the internal topics must be rewritten before a topology runs. */
        public boolean isRewriting() {
            return this == CONVERTING || this == DISCARDING;
        }
    }

    public Manifest {
        entries = Collections.unmodifiableSortedMap(new TreeMap<>(entries));
    }

    /** Returns the manifest of a new lexicon with {@code settings}. */
    public static Manifest of(Settings settings) {
        return new Manifest(FORMAT, new TreeMap<>()).withSettings(settings);
    }

    /** Decodes a manifest. Throws {@link BadInputException} for a format that can be neither read nor upgraded. */
    public static Manifest read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        int format = in.readVarint();
        String hashAlgorithm = in.readString();
        if (format < OLDEST_UPGRADABLE_FORMAT || format > FORMAT || !hashAlgorithm.equals(Hashes.ALGORITHM_NAME)) {
            throw new BadInputException(
                    "this lexicon is stored in format %d (%s), and this release reads formats %d to %d (%s); use the release that wrote it"
                            .formatted(format, hashAlgorithm, OLDEST_UPGRADABLE_FORMAT, FORMAT, Hashes.ALGORITHM_NAME));
        }
        SortedMap<String, String> entries = new TreeMap<>();
        while (in.hasRemaining()) {
            entries.put(in.readString(), in.readString());
        }
        return new Manifest(format, entries);
    }

    public byte[] encode() {
        ByteSink out = new ByteSink().writeVarint(format).writeString(Hashes.ALGORITHM_NAME);
        entries.forEach((key, value) -> out.writeString(key).writeString(value));
        return out.toArray();
    }

    /** The stored values of the counting and ranking settings that this release knows. */
    public SortedMap<String, String> settings() {
        SortedMap<String, String> known = new TreeMap<>(entries);
        known.keySet().retainAll(listStoredSettings().stream().map(Setting::key).toList());
        return known;
    }

    /** Returns this manifest with the counting and ranking values of {@code settings}. */
    public Manifest withSettings(Settings settings) {
        SortedMap<String, String> updated = new TreeMap<>(entries);
        listStoredSettings().forEach(setting -> updated.put(setting.key(), settings.getText(setting)));
        return new Manifest(format, updated);
    }

    private static List<Setting<?>> listStoredSettings() {
        return Settings.listAll().stream()
                .filter(setting -> setting.scope() != Setting.Scope.PROCESS)
                .toList();
    }

    public UpgradeState getUpgradeState() {
        if (format < FORMAT) {
            return UpgradeState.CONVERTING;
        }
        return Stream.of(UpgradeState.values())
                .filter(state -> state.code.equals(entries.get(UPGRADE_KEY)))
                .findFirst()
                .orElse(UpgradeState.NONE);
    }

    /** Returns this manifest in the current format, which earlier releases refuse to open. */
    public Manifest withUpgradeState(UpgradeState state) {
        SortedMap<String, String> updated = new TreeMap<>(entries);
        updated.put(UPGRADE_KEY, state.code);
        updated.remove(UPGRADE_KEY, UpgradeState.NONE.code);
        return new Manifest(FORMAT, updated);
    }

    /** Identifies the internal state since the last recovery; empty if there was none. It is part of the lexicon id. */
    public String getGeneration() {
        return entries.getOrDefault(GENERATION_KEY, "");
    }

    public Manifest withNewGeneration() {
        SortedMap<String, String> updated = new TreeMap<>(entries);
        updated.put(GENERATION_KEY, "/" + UUID.randomUUID());
        return new Manifest(format, updated);
    }

    /** Returns a hash of all settings, unknown ones included, so that instances of two releases compute the same. */
    public long computeDigest() {
        SortedMap<String, String> allSettings = new TreeMap<>(entries);
        allSettings.keySet().removeIf(key -> key.startsWith(STATE_KEY_PREFIX));
        byte[] bytes = new Manifest(format, allSettings).encode();
        return Hashes.of(bytes, 0, bytes.length);
    }

    /**
     * Returns the stored settings, overridden by the explicit values of {@code userSettings}.
     *
     * @throws SettingException if an explicit counting setting differs from the stored one
     */
    public Settings mergeWith(Settings userSettings) {
        Settings stored = userSettings.with(settings());
        Map<String, String> overrides = new HashMap<>();
        for (Setting<?> setting : Settings.listAll()) {
            if (!userSettings.isExplicit(setting) || userSettings.get(setting).equals(stored.get(setting))) {
                continue;
            }
            if (setting.scope() == Setting.Scope.COUNTING) {
                throw new SettingException(("this lexicon was created with %1$s=%2$s, which cannot change in place."
                                + " Omit the setting, or create a new lexicon with: lexstream rebuild --to NEW_DIR --set %1$s=%3$s")
                        .formatted(setting.key(), stored.getText(setting), userSettings.getText(setting)));
            }
            overrides.put(setting.key(), userSettings.getText(setting));
        }
        return stored.with(overrides);
    }
}
