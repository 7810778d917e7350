package org.lexstream.topology.support;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Supplier;

/**
 * The idle instances of a class that is not thread-safe and holds only caches between calls. The tasks of a process share
 * them, so that there is one cache for each busy thread and not one for each partition. Thread-safe.
 */
public final class InstancePool<T> {
    private final Deque<T> idleInstances = new ConcurrentLinkedDeque<>();

    /** Returns an idle instance, or else a new one. All callers must pass an equivalent {@code factory}. */
    public T acquireInstance(Supplier<T> factory) {
        T instance = idleInstances.pollFirst();
        return instance == null ? factory.get() : instance;
    }

    public void releaseInstance(T instance) {
        idleInstances.addFirst(instance);
    }

    /** Frees the idle instances. Tasks call it at each barrier, since the caches may hold withdrawn text. */
    public void clear() {
        idleInstances.clear();
    }
}
