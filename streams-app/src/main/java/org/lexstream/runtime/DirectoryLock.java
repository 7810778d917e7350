package org.lexstream.runtime;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The exclusive lock of a data directory. POSIX releases a process's lock when any of its descriptors of the file is
 * closed, so the locks of this process are tracked here, and their files are never opened a second time.
 */
final class DirectoryLock implements AutoCloseable {
    private static final Map<Path, FileChannel> HELD_LOCKS = new HashMap<>();

    private final Path lockFile;

    private DirectoryLock(Path lockFile) {
        this.lockFile = lockFile;
    }

    /** Returns null if any process, this one included, holds the lock. */
    static @Nullable DirectoryLock tryAcquire(Path directory) throws IOException {
        Path lockFile = resolveLockFile(directory);
        synchronized (HELD_LOCKS) {
            if (HELD_LOCKS.containsKey(lockFile)) {
                return null;
            }
            FileChannel channel = openChannel(lockFile);
            if (channel.tryLock(0, 1, false) == null) {
                channel.close();
                return null;
            }
            HELD_LOCKS.put(lockFile, channel);
            return new DirectoryLock(lockFile);
        }
    }

    static boolean isHeld(Path directory) throws IOException {
        Path lockFile = resolveLockFile(directory);
        synchronized (HELD_LOCKS) {
            if (HELD_LOCKS.containsKey(lockFile)) {
                return true;
            }
            try (FileChannel channel = openChannel(lockFile)) {
                return channel.tryLock(0, 1, true) == null;
            }
        }
    }

    private static Path resolveLockFile(Path directory) throws IOException {
        return directory.toRealPath().resolve("lock");
    }

    private static FileChannel openChannel(Path lockFile) throws IOException {
        return FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
    }

    @Override
    public void close() throws IOException {
        synchronized (HELD_LOCKS) {
            requireNonNull(HELD_LOCKS.remove(lockFile), "the lock was already released")
                    .close();
        }
    }
}
