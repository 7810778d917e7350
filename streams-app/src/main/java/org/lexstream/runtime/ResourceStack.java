package org.lexstream.runtime;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.slf4j.LoggerFactory;

/** Closes resources in reverse order of registration. A failure to close one is logged. Thread-safe. */
final class ResourceStack implements AutoCloseable {
    /** Keeps them reachable, so that no cleaner frees them. */
    private static final Queue<AutoCloseable> ABANDONED_RESOURCES = new ConcurrentLinkedQueue<>();

    /** Thrown by a resource that has not stopped, and may still use the resources registered before it. */
    static final class StillInUseException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        StillInUseException(String message) {
            super(message);
        }
    }

    private final Deque<AutoCloseable> resources = new ArrayDeque<>();

    synchronized <T extends AutoCloseable> T register(T resource) {
        resources.push(resource);
        return resource;
    }

    /** Idempotent. A concurrent second call returns once everything is closed. */
    @Override
    public synchronized void close() {
        while (!resources.isEmpty()) {
            try {
                resources.pop().close();
            } catch (StillInUseException e) {
                // Freeing native memory under running threads could crash the process or corrupt a store.
                LoggerFactory.getLogger(ResourceStack.class)
                        .warn(
                                "{}; the stores stay open until the process exits, and the next start resumes from the last commit",
                                e.getMessage());
                ABANDONED_RESOURCES.addAll(resources);
                resources.clear();
            } catch (Exception e) {
                LoggerFactory.getLogger(ResourceStack.class).warn("could not stop cleanly: {}", e.toString());
            }
        }
    }
}
