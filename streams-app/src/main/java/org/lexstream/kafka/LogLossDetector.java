package org.lexstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.lexstream.codec.Json;

/**
 * Detects that the embedded broker's log lacks writes that the broker had accepted. It keeps a {@link RunState} in the
 * log directory, which is always synced, and the last known {@link LogTail}s beside it, which are synced only when the
 * broker starts and stops. So an older copy of the log directory is detected too.
 * A process that is killed loses nothing, because the page cache outlives it.
 */
public final class LogLossDetector {
    private static final String RUN_STATE_FILE = "lexstream-run.json";
    private static final String TAILS_FILE = "kafka-tails.json";
    private static final Path BOOT_ID_FILE = Path.of("/proc/sys/kernel/random/boot_id");

    /**
     * @param bootId identifies the boot of the machine on which the broker runs; null after a clean stop
     * @param loss the description of a loss that was detected and not yet repaired
     */
    @JsonIgnoreProperties(ignoreUnknown = true)
    record RunState(
            @JsonProperty("bootId") @Nullable String bootId,
            @JsonProperty("loss") @Nullable String loss) {}

    private record Tails(@JsonProperty("partitions") Map<String, LogTail> partitions) {}

    private final Path logDirectory;
    private Map<String, LogTail> recordedTails = Map.of();

    public LogLossDetector(Path logDirectory) {
        this.logDirectory = logDirectory;
    }

    /** Returns the description of a loss, or empty if the log is complete. Writes nothing. */
    public Optional<String> findLoss() {
        byte[] storedState = DurableFiles.read(logDirectory.resolve(RUN_STATE_FILE));
        if (storedState == null) {
            return Optional.empty();
        }
        RunState state;
        Tails tails;
        try {
            state = Json.read(storedState, RunState.class);
            byte[] storedTails = DurableFiles.read(logDirectory.resolveSibling(TAILS_FILE));
            tails = storedTails == null ? null : Json.read(storedTails, Tails.class);
        } catch (UncheckedIOException _) {
            return Optional.of("the disk has lost the last writes of the broker");
        }
        if (state.loss != null) {
            return Optional.of(state.loss);
        }
        if (state.bootId != null && !state.bootId.equals(readBootId())) {
            return Optional.of("the machine has restarted, and the broker had not stopped cleanly");
        }
        if (tails == null) {
            // A backup of a stopped broker has no tails.
            return state.bootId == null
                    ? Optional.empty()
                    : Optional.of("the log was copied while the broker was running");
        }
        return describeTruncation(tails.partitions, LogTail.readAll(logDirectory));
    }

    /** Returns the description of a loss if a partition is shorter in {@code current} than in {@code earlier}. */
    public static Optional<String> describeTruncation(Map<String, LogTail> earlier, Map<String, LogTail> current) {
        return LogTail.findTruncatedPartition(earlier, current)
                .map(partition -> "the log of " + partition + " has lost its last records");
    }

    /** Makes {@link #findLoss} return {@code loss} until {@link #recordStart} is called. */
    public void recordLoss(String loss) {
        DurableFiles.write(logDirectory.resolve(RUN_STATE_FILE), Json.encode(new RunState(null, loss)));
    }

    /** Records that a broker runs on a complete log that ends at {@code tails}. */
    public void recordStart(Map<String, LogTail> tails) {
        writeState(tails, readBootId());
    }

    /** Replaces the recorded tails if they have changed. Does not sync. */
    public synchronized void recordTails(Map<String, LogTail> tails) throws IOException {
        if (!tails.equals(recordedTails)) {
            Path temporaryFile =
                    Files.write(logDirectory.resolveSibling(TAILS_FILE + ".new"), Json.encode(new Tails(tails)));
            Files.move(temporaryFile, logDirectory.resolveSibling(TAILS_FILE), StandardCopyOption.ATOMIC_MOVE);
            recordedTails = tails;
        }
    }

    /** Records that the broker has synced its log and stopped. */
    public void recordCleanStop() {
        writeState(LogTail.readAll(logDirectory), null);
    }

    private synchronized void writeState(Map<String, LogTail> tails, @Nullable String bootId) {
        DurableFiles.write(logDirectory.resolveSibling(TAILS_FILE), Json.encode(new Tails(tails)));
        DurableFiles.write(logDirectory.resolve(RUN_STATE_FILE), Json.encode(new RunState(bootId, null)));
    }

    /** Without Linux's boot id, the start time of process 1 identifies the boot; without that, nothing matches. */
    private static String readBootId() {
        byte[] bootId = DurableFiles.read(BOOT_ID_FILE);
        if (bootId != null) {
            return new String(bootId, UTF_8).strip();
        }
        return ProcessHandle.of(1)
                .flatMap(process -> process.info().startInstant())
                .map(Instant::toString)
                .orElseGet(() -> UUID.randomUUID().toString());
    }
}
