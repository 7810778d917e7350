package org.lexstream.topology.support;

import java.time.Duration;
import org.apache.kafka.common.serialization.Serdes;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.internals.AppInfoParser;
import org.apache.kafka.streams.processor.StateStore;
import org.apache.kafka.streams.processor.StateStoreContext;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.internals.InternalProcessorContext;
import org.apache.kafka.streams.processor.internals.ProcessorNode;
import org.apache.kafka.streams.state.StoreBuilder;
import org.apache.kafka.streams.state.internals.AbstractStoreBuilder;
import org.apache.kafka.streams.state.internals.CacheFlushListener;
import org.apache.kafka.streams.state.internals.CachedStateStore;

/**
 * Calls a processor just before its task commits, inside the transaction, so that it can buffer input on the heap.
 *
 * <p>Streams makes that call only to the caches of its stores, so this is a store that holds nothing and implements the
 * cache interface. Only {@link GuardedStore}, {@code InterleavingAssignor} and {@code WithdrawnTextPurger} also use
 * Streams' internals. A skipped call would lose input, so the hook refuses an unverified Streams version, and stops the
 * task if commits are requested for long without a call.
 */
final class CommitHook implements StateStore, CachedStateStore<Void, Void> {
    /** The release series that {@code CommitHookTest} has verified. */
    private static final String VERIFIED_VERSION = "4.4.";

    /** Streams postpones commits during a rebalance, which ends well within both limits. */
    private static final long HOOK_CALL_TIMEOUT_MILLIS = Duration.ofMinutes(10).toMillis();

    private static final int MAX_PENDING_REQUESTS = 100;

    private final String name;
    private Runnable action = () -> {};
    private boolean open;
    private int pendingRequestCount;
    private long firstPendingRequestMillis;

    private CommitHook(String name) {
        this.name = name;
    }

    /** The store to connect to the processor {@code processorName}. */
    static StoreBuilder<CommitHook> createStoreBuilder(String processorName) {
        if (!AppInfoParser.getVersion().startsWith(VERIFIED_VERSION)) {
            throw new IllegalStateException(
                    "Kafka %s is on the class path, and lexstream depends on internals of Kafka Streams %sx"
                            .formatted(AppInfoParser.getVersion(), VERIFIED_VERSION));
        }
        return new AbstractStoreBuilder<Void, Void, CommitHook>(
                getStoreName(processorName), Serdes.Void(), Serdes.Void(), Time.SYSTEM) {
            @Override
            public CommitHook build() {
                return new CommitHook(name());
            }
        }.withLoggingDisabled();
    }

    /** Call it from the processor's {@code init}. {@code action} may write to its stores and forward records. */
    static CommitHook register(ProcessorContext<?, ?> context, Runnable action) {
        InternalProcessorContext<?, ?> internalContext = (InternalProcessorContext<?, ?>) context;
        ProcessorNode<?, ?, ?, ?> node = internalContext.currentNode();
        CommitHook hook = context.getStateStore(getStoreName(node.name()));
        hook.action = () -> {
            ProcessorNode<?, ?, ?, ?> previousNode = internalContext.currentNode();
            internalContext.setCurrentNode(node);
            try {
                action.run();
            } finally {
                internalContext.setCurrentNode(previousNode);
            }
        };
        return hook;
    }

    private static String getStoreName(String processorName) {
        return processorName + "-commit";
    }

    /** Notes that the task requests a commit. Throws if Streams has stopped calling the hook. */
    void recordCommitRequest(long nowMillis) {
        if (pendingRequestCount++ == 0) {
            firstPendingRequestMillis = nowMillis;
        }
        if (pendingRequestCount > MAX_PENDING_REQUESTS
                && nowMillis - firstPendingRequestMillis > HOOK_CALL_TIMEOUT_MILLIS) {
            throw new IllegalStateException("Kafka Streams has not called the hook %s for %d commit requests"
                    .formatted(name, pendingRequestCount));
        }
    }

    @Override
    public void flushCache() {
        pendingRequestCount = 0;
        action.run();
    }

    @Override
    public void clearCache() {
        action = () -> {};
    }

    @Override
    public boolean setFlushListener(CacheFlushListener<Void, Void> listener, boolean sendOldValues) {
        return false;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void init(StateStoreContext context, StateStore root) {
        context.register(root, (_, _) -> {});
        open = true;
    }

    @Override
    public boolean persistent() {
        return false;
    }

    @Override
    public boolean isOpen() {
        return open;
    }

    @Override
    public void close() {
        clearCache();
        open = false;
    }
}
