package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;

class RankingSettingsPolicyTest {
    private static final Manifest STORED = Manifest.of(new Settings(Map.of("threshold", "9")));

    @TempDir
    Path path;

    private int resolveThreshold(OpenMode mode, String threshold) {
        Settings userSettings = new Settings(Map.of("threshold", threshold));
        return RankingSettingsPolicy.resolve(STORED, userSettings, mode, new DataDirectory(path))
                .get(Settings.THRESHOLD);
    }

    @Test
    void onlyLoadAndConfigureApplyCommandLineSettings() {
        assertThat(Stream.of(OpenMode.values()).filter(mode -> resolveThreshold(mode, "5") == 5))
                .containsExactly(OpenMode.LOAD, OpenMode.CONFIGURE);
    }

    @ParameterizedTest
    @EnumSource(names = {"LOAD", "CONFIGURE"})
    void commandAppliesSettingsFileOnlyOnceItIsEdited(OpenMode mode) {
        RankingSettingsPolicy.saveBaseline(new Settings(Map.of("threshold", "5")), new DataDirectory(path));

        assertThat(Stream.of("5", "6", "6", "5")
                        .map(threshold -> new Settings(Map.of("threshold", threshold), Set.of("threshold")))
                        .map(settings -> RankingSettingsPolicy.resolve(STORED, settings, mode, new DataDirectory(path))
                                .get(Settings.THRESHOLD)))
                .containsExactly(9, 6, 9, 5);
    }

    @Test
    void serviceAppliesOnlySettingsEditedSinceItsLastStart() {
        RankingSettingsPolicy.saveBaseline(new Settings(Map.of("threshold", "5")), new DataDirectory(path));

        assertThat(resolveThreshold(OpenMode.SERVE, "5")).isEqualTo(9);
        assertThat(resolveThreshold(OpenMode.SERVE, "6")).isEqualTo(6);
    }
}
