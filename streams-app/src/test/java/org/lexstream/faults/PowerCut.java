package org.lexstream.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.UserDefinedFileAttributeView;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * Simulates a power cut on the files of a killed process: each keeps what was synced, and an arbitrary prefix of the
 * rest. A preloaded library records the syncs. Directory entries are not lost, and a mapped file counts as never synced.
 */
final class PowerCut {
    private static final String SYNCED_SIZE_ATTRIBUTE = "synced";

    private final Path library;

    /** Compiles the library into {@code workDirectory}. */
    PowerCut(Path workDirectory) throws IOException, InterruptedException {
        library = workDirectory.resolve("record_sync.so");
        Process compiler = new ProcessBuilder(
                        "cc", "-shared", "-fPIC", "-o", library.toString(), "src/test/c/record_sync.c")
                .redirectErrorStream(true)
                .start();
        String output = new String(compiler.getInputStream().readAllBytes(), UTF_8);
        assertThat(compiler.waitFor()).as(output).isZero();
    }

    /** Returns the environment of a process whose files {@link #dropUnsyncedData} will be applied to. */
    Map<String, String> getEnvironment() {
        return Map.of("LD_PRELOAD", library.toString());
    }

    /** Returns the number of bytes lost. With {@code isTotal}, no file keeps any unsynced byte. */
    long dropUnsyncedData(Path dataDirectory, Random random, boolean isTotal) throws IOException {
        long lostBytes = 0;
        try (Stream<Path> paths = Files.walk(dataDirectory)) {
            for (Path file : paths.filter(Files::isRegularFile).sorted().toList()) {
                long size = Files.size(file);
                long syncedSize = Math.min(size, readSyncedSize(file));
                long keptSize = switch (isTotal ? 0 : random.nextInt(3)) {
                    case 0 -> syncedSize;
                    case 1 -> random.nextLong(syncedSize, size + 1);
                    default -> size;
                };
                try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
                    channel.truncate(keptSize);
                }
                getAttributes(file).write(SYNCED_SIZE_ATTRIBUTE, UTF_8.encode(Long.toString(keptSize)));
                lostBytes += size - keptSize;
            }
        }
        simulateReboot(dataDirectory.resolve("kafka/lexstream-run.json"));
        return lostBytes;
    }

    /** The machine's boot id cannot change, so the one that the broker has recorded does. */
    private static void simulateReboot(Path runStateFile) throws IOException {
        if (Files.exists(runStateFile)) {
            String bootId =
                    Files.readString(Path.of("/proc/sys/kernel/random/boot_id")).strip();
            Files.writeString(
                    runStateFile,
                    Files.readString(runStateFile)
                            .replace(bootId, UUID.randomUUID().toString()));
        }
    }

    private static long readSyncedSize(Path file) throws IOException {
        return getAttributes(file).list().contains(SYNCED_SIZE_ATTRIBUTE)
                ? Long.parseLong(new String((byte[]) Files.getAttribute(file, "user:" + SYNCED_SIZE_ATTRIBUTE), UTF_8))
                : 0;
    }

    private static UserDefinedFileAttributeView getAttributes(Path file) {
        return Files.getFileAttributeView(file, UserDefinedFileAttributeView.class);
    }
}
