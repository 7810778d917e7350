package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Setting;
import org.lexstream.config.Settings;
import org.lexstream.io.BadInputException;
import org.lexstream.io.Plurals;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.LexiconView;

/**
 * Runs one {@link LexiconRebuilder} at a time inside a service, for a remote caller. The caller chooses neither a path nor a
 * cluster: the target is a sibling of the service's data directory, and only stored settings may change. Thread-safe.
 */
public final class BackgroundRebuild implements AutoCloseable {
    private static final Duration CLOSE_TIMEOUT = Duration.ofMinutes(1);

    /** The inventory is excluded because its value is a path on this machine. */
    private static final List<Setting<?>> REMOTE_SETTINGS = Settings.listAll().stream()
            .filter(setting -> setting.scope() != Setting.Scope.PROCESS || setting.equals(Settings.PREFIX))
            .filter(setting -> !setting.equals(Settings.INVENTORY) && !setting.equals(Settings.INVENTORY_VERSION))
            .toList();

    /**
     * The last rebuild of this process, as the HTTP API returns it.
     *
     * @param folder the target directory
     * @param step the current step, or the result
     * @param serveCommand the command that serves the new lexicon; null until it is complete
     */
    public record State(
            boolean running,
            boolean failed,
            @Nullable String folder,
            String step,
            @Nullable String serveCommand) {
        static State ofProgress(String folder, String step) {
            return new State(true, false, folder, step, null);
        }
    }

    /**
     * A setting that a remote caller may change. The component names are JSON field names.
     *
     * @param value that of the running lexicon
     * @param fixed whether only a rebuild can change it
     */
    public record SettingInfo(String key, String value, String defaultValue, String allowedValues, boolean fixed) {}

    private final ExecutorService executor = Executors.newSingleThreadExecutor();
    private final LexiconClient client;
    private final DataDirectory dataDirectory;
    private volatile State state = new State(false, false, null, "none was started", null);

    public BackgroundRebuild(LexiconClient client, DataDirectory dataDirectory) {
        this.client = client;
        this.dataDirectory = dataDirectory;
    }

    public State getState() {
        return state;
    }

    public List<SettingInfo> listSettings() {
        Settings current = new LexiconView(client.getReplica())
                .getSettings()
                .with(Map.of(
                        Settings.PREFIX.key(), client.getCluster().settings().get(Settings.PREFIX)));
        return REMOTE_SETTINGS.stream()
                .map(setting -> new SettingInfo(
                        setting.key(),
                        current.getText(setting),
                        setting.defaultValue(),
                        setting.allowedValues(),
                        setting.scope() != Setting.Scope.RANKING))
                .toList();
    }

    /** Starts a rebuild into the directory {@code DATA_DIRECTORY-name}. */
    public synchronized State start(String name, Map<String, String> requestedSettings) {
        if (state.running) {
            throw new BadInputException("a rebuild into " + state.folder + " is under way");
        }
        if (!name.matches("[\\w-]{1,60}")) {
            throw new BadInputException(
                    "the name '%.100s' must be 1 to 60 letters, digits, hyphens or underscores".formatted(name));
        }
        Map<String, String> overrides = parseOverrides(requestedSettings);
        Path targetPath =
                dataDirectory.path().resolveSibling(dataDirectory.path().getFileName() + "-" + name);
        boolean isEmbedded = requireNonNull(dataDirectory.readConnection()).isEmbedded();
        LexiconRebuilder rebuild = new LexiconRebuilder(client, isEmbedded, targetPath, overrides);
        state = State.ofProgress(targetPath.toString(), "starting");
        executor.execute(() -> state = runRebuild(rebuild, targetPath.toString()));
        return state;
    }

    private static Map<String, String> parseOverrides(Map<String, String> requestedSettings) {
        List<String> allowedKeys = REMOTE_SETTINGS.stream().map(Setting::key).toList();
        Map<String, String> overrides = new HashMap<>();
        requestedSettings.forEach((key, value) -> {
            if (!allowedKeys.contains(key.strip())) {
                throw new BadInputException("a rebuild cannot change '%.60s'; its settings are %s"
                        .formatted(key, String.join(", ", allowedKeys)));
            }
            if (value == null) {
                throw new BadInputException("the setting " + key.strip() + " needs a value");
            }
            overrides.put(key.strip(), value.strip());
        });
        return overrides;
    }

    private State runRebuild(LexiconRebuilder rebuild, String targetPath) {
        try (LexiconSession session = rebuild.openTarget()) {
            LexiconStatus status = rebuild.run(session.getClient(), step -> state = State.ofProgress(targetPath, step));
            String result = "done: %s, %s"
                    .formatted(
                            Plurals.formatCount(status.documents(), "document"),
                            Plurals.formatCount(status.entries(), "entry", "entries"));
            return new State(false, false, targetPath, result, rebuild.formatServeCommand());
        } catch (IOException | InterruptedException | RuntimeException | Error e) {
            return new State(false, true, targetPath, Objects.toString(e.getMessage(), e.toString()), null);
        }
    }

    @Override
    public void close() {
        executor.shutdownNow();
        try {
            var _ = executor.awaitTermination(CLOSE_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
