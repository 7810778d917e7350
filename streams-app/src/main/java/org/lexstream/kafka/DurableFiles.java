package org.lexstream.kafka;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;
import org.jspecify.annotations.Nullable;

/** File operations whose effect survives a power cut once they return. */
public final class DurableFiles {
    private static final int SYNC_THREAD_COUNT = 16;

    private DurableFiles() {}

    /** Replaces {@code file} atomically. */
    public static void write(Path file, byte[] content) {
        try {
            Path temporaryFile = Files.write(Path.of(file + ".new"), content);
            syncFile(temporaryFile);
            Utils.atomicMoveWithFallback(temporaryFile, file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns null if {@code file} does not exist. */
    public static byte @Nullable [] read(Path file) {
        try {
            return Files.readAllBytes(file);
        } catch (NoSuchFileException _) {
            return null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Syncs {@code directory}, if it exists, and everything below it. */
    public static void syncTree(Path directory) throws IOException {
        if (!Files.exists(directory)) {
            return;
        }
        // The file system joins concurrent syncs into few commits of its journal.
        try (Stream<Path> paths = Files.walk(directory);
                ExecutorService executor = Executors.newFixedThreadPool(SYNC_THREAD_COUNT)) {
            for (Future<Path> result :
                    paths.map(path -> executor.submit(() -> syncPath(path))).toList()) {
                try {
                    result.get();
                } catch (ExecutionException e) {
                    throw new IOException("cannot sync " + directory + ": " + e.getCause(), e);
                } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                    throw new InterruptedIOException("interrupted while syncing " + directory);
                }
            }
        }
    }

    private static Path syncPath(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            Utils.flushDir(path);
        } else {
            syncFile(path);
        }
        return path;
    }

    private static void syncFile(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(true);
        }
    }
}
