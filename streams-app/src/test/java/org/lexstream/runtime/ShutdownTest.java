package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.testing.ChildProcess;

class ShutdownTest {
    @Test
    void resourcesStayOpenUnderThreadsThatDidNotStop() {
        List<String> closed = new ArrayList<>();
        ResourceStack stack = new ResourceStack();
        stack.register(() -> closed.add("store"));
        stack.register(() -> {
            throw new ResourceStack.StillInUseException("the threads did not stop");
        });
        stack.register(() -> closed.add("timer"));

        stack.close();
        stack.close();

        assertThat(closed).containsExactly("timer");
    }

    /** Prints whether the directory {@code args[0]} is locked. */
    public static final class LockProbe {
        public static void main(String[] args) {
            System.out.println("locked=" + new DataDirectory(Path.of(args[0])).isLocked());
        }
    }

    @Test
    void checkingOwnLockKeepsIt(@TempDir Path tempDirectory) throws Exception {
        DataDirectory directory = new DataDirectory(Files.createDirectory(tempDirectory.resolve("data")));
        try (var _ = directory.acquireLock()) {
            assertThat(directory.isLocked()).isTrue();
            assertThatThrownBy(directory::acquireLock).hasMessageContaining("is in use");

            ChildProcess probe = ChildProcess.start(
                    directory.path(), LockProbe.class, List.of(directory.path().toString()));
            org.awaitility.Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .until(() -> probe.readLog().matches("(?s).*locked=\\w+\\n.*"));
            assertThat(probe.readLog()).contains("locked=true");
        }
        assertThat(directory.isLocked()).isFalse();
    }
}
