package org.lexstream.replica;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Manifest;
import org.lexstream.config.Settings;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;

/** The lexicon's settings and its refresh status, which tasks read for every record. */
final class LexiconStateView implements MaterializedView {
    private final Settings processSettings;
    private volatile Settings settings;
    private volatile boolean isUpgrading;
    private volatile RefreshStatus refreshStatus = RefreshStatus.INITIAL;

    LexiconStateView(Settings processSettings) {
        this.processSettings = processSettings;
        this.settings = processSettings;
    }

    @Override
    public List<Listener<?, ?>> getListeners() {
        return List.of(
                new Listener<>(Tables.MANIFEST, (_, manifest) -> applyManifest(manifest)),
                new Listener<>(
                        Tables.REFRESH_STATUS,
                        (_, status) -> refreshStatus = Objects.requireNonNullElse(status, RefreshStatus.INITIAL)));
    }

    private void applyManifest(@Nullable Manifest manifest) {
        if (manifest != null) {
            settings = processSettings.with(manifest.settings());
            isUpgrading = manifest.getUpgradeState() != Manifest.UpgradeState.NONE;
        }
    }

    Settings getSettings() {
        return settings;
    }

    boolean isUpgrading() {
        return isUpgrading;
    }

    RefreshStatus getRefreshStatus() {
        return refreshStatus;
    }
}
