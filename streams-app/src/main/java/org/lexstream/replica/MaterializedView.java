package org.lexstream.replica;

import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.TableDefinition;
import org.lexstream.protocol.Watermark;

/**
 * In-memory state that is derived from replicated tables. One thread calls all views, in the order in which rows were
 * committed. A watermark becomes visible to tasks only after every view has handled it and the rows before it.
 */
interface MaterializedView {
    /** Receives the rows of one table; a null value is a deletion. */
    record Listener<K, V>(TableDefinition<K, V> table, BiConsumer<K, @Nullable V> handler) {
        void accept(byte[] key, byte @Nullable [] value) {
            handler.accept(table.decodeKey(key), table.decodeValue(value));
        }
    }

    /** At start, the stored rows of these tables are replayed in this order. */
    List<Listener<?, ?>> getListeners();

    /** Every task that writes {@code watermark} has brought it to at least {@code value}. */
    default void onWatermark(Watermark watermark, long value) {}

    /** The stored rows and watermarks have all been replayed. */
    default void onLoaded() {}
}
