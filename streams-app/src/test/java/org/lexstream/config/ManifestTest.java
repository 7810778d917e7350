package org.lexstream.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.lexstream.config.Manifest.UpgradeState;
import org.lexstream.io.BadInputException;

class ManifestTest {
    private static final Settings DEFAULTS = new Settings(Map.of());

    private static Manifest createManifestOfLaterRelease() {
        SortedMap<String, String> entries = new TreeMap<>(Manifest.of(DEFAULTS).entries());
        entries.put("later.setting", "7");
        entries.put("@later.state", "on");
        return Manifest.read(new Manifest(Manifest.FORMAT, entries).encode());
    }

    @Test
    void unknownKeysAreIgnoredOnReadingAndKeptOnWriting() {
        Manifest stored = createManifestOfLaterRelease();
        Settings merged = stored.mergeWith(new Settings(Map.of("threshold", "5")));

        assertThat(stored.settings()).isEqualTo(Manifest.of(DEFAULTS).settings());
        assertThat(stored.withSettings(merged).entries())
                .containsEntry("threshold", "5")
                .containsEntry("later.setting", "7")
                .containsEntry("@later.state", "on");
    }

    @Test
    void digestDependsOnSettingsAlone() {
        Manifest stored = createManifestOfLaterRelease();

        assertThat(stored.computeDigest())
                .isEqualTo(stored.withSettings(DEFAULTS).computeDigest())
                .isEqualTo(stored.withUpgradeState(UpgradeState.REPLAYING).computeDigest())
                .isNotEqualTo(stored.withSettings(new Settings(Map.of("threshold", "5")))
                        .computeDigest());
    }

    @Test
    void upgradeStateSurvivesEncodingAndSettingChanges() {
        Manifest old = Manifest.read(new Manifest(1, Manifest.of(DEFAULTS).entries()).encode());
        Manifest replaying = Manifest.read(old.withUpgradeState(UpgradeState.REPLAYING)
                .withSettings(DEFAULTS)
                .encode());

        assertThat(old.getUpgradeState()).isEqualTo(UpgradeState.CONVERTING);
        assertThat(replaying.getUpgradeState()).isEqualTo(UpgradeState.REPLAYING);
        assertThat(replaying.withUpgradeState(UpgradeState.NONE)).isEqualTo(Manifest.of(DEFAULTS));
    }

    @Test
    void laterFormatIsRejected() {
        byte[] encoded = new Manifest(Manifest.FORMAT + 1, new TreeMap<>()).encode();

        assertThatThrownBy(() -> Manifest.read(encoded))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("format " + (Manifest.FORMAT + 1));
    }

    @Test
    void countingSettingCannotChange() {
        assertThatThrownBy(() -> Manifest.of(DEFAULTS).mergeWith(new Settings(Map.of("partitions", "3"))))
                .isInstanceOf(SettingException.class)
                .hasMessageContainingAll("partitions=2", "rebuild");
    }
}
