package org.lexstream.cli;

import java.util.ArrayList;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Closes the resources of a command if the process receives SIGTERM or SIGINT before the command has returned. */
final class ShutdownHooks implements AutoCloseable {
    private final List<Thread> hooks = new ArrayList<>();
    private volatile boolean triggered;

    /** Registers {@code resource}, whose {@code close} must be idempotent, and returns it. */
    <T extends AutoCloseable> T register(T resource) {
        Thread hook = new Thread(() -> closeResource(resource), "lexstream-shutdown");
        Runtime.getRuntime().addShutdownHook(hook);
        hooks.add(hook);
        return resource;
    }

    /** Returns whether a hook has started to close its resource. */
    boolean isTriggered() {
        return triggered;
    }

    private void closeResource(AutoCloseable resource) {
        triggered = true;
        try {
            resource.close();
        } catch (Exception e) {
            LoggerFactory.getLogger(ShutdownHooks.class)
                    .warn("failed to close {} on shutdown", resource.getClass().getSimpleName(), e);
        }
    }

    /** Unregisters the hooks without running them, so that a process that runs many commands does not retain them. */
    @Override
    public void close() {
        try {
            hooks.forEach(Runtime.getRuntime()::removeShutdownHook);
        } catch (IllegalStateException _) {
            // The JVM is already shutting down.
            triggered = true;
        }
    }
}
