package org.lexstream.runtime;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.kafka.common.errors.WakeupException;
import org.lexstream.config.Manifest;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaConsumer;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.replica.ReplicaViews;

/** The thread that copies committed records into the replica and applies them to the in-memory views. */
final class ReplicaUpdater implements AutoCloseable {
    private static final Duration POLL_TIMEOUT = Duration.ofMinutes(1);

    private final ReplicaConsumer consumer;
    private final Thread thread;

    private ReplicaUpdater(ReplicaConsumer consumer, Thread thread) {
        this.consumer = consumer;
        this.thread = thread;
    }

    /**
     * Loads {@code views} and then keeps them current. {@code onManifest} receives each new manifest before any later row is
     * copied, and {@code onFailure} the error that ends the thread.
     */
    static ReplicaUpdater start(
            ReplicaConsumer consumer,
            ReplicaViews views,
            Consumer<Manifest> onManifest,
            Consumer<Throwable> onFailure) {
        Thread thread =
                Thread.ofPlatform().name("lexstream-replica").start(() -> run(consumer, views, onManifest, onFailure));
        return new ReplicaUpdater(consumer, thread);
    }

    private static void run(
            ReplicaConsumer consumer,
            ReplicaViews views,
            Consumer<Manifest> onManifest,
            Consumer<Throwable> onFailure) {
        try {
            views.load();
            while (true) {
                List<ReplicaStore.Write> rows = consumer.poll(POLL_TIMEOUT);
                for (ReplicaStore.Write row : rows) {
                    if (Tables.MANIFEST.ownsKey(row.key())) {
                        Optional.ofNullable(Tables.MANIFEST.decodeValue(row.value()))
                                .ifPresent(onManifest);
                    }
                }
                views.apply(rows);
            }
        } catch (WakeupException _) {
            // Thrown by poll after close().
        } catch (RuntimeException | Error e) {
            onFailure.accept(e);
        }
    }

    @Override
    public void close() throws InterruptedException {
        consumer.wakeup();
        thread.join();
    }
}
