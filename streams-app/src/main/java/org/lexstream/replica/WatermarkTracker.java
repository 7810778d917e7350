package org.lexstream.replica;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.lexstream.protocol.Watermark;

/** The watermarks that the views have handled. One thread updates it; any thread may read. */
final class WatermarkTracker {
    private final Map<Watermark.Key, Long> values = new ConcurrentHashMap<>();
    private final int partitionCount;
    private final BiConsumer<Watermark, Long> listener;

    /** {@code listener} receives a watermark and its new minimum over all tasks, before readers can see that minimum. */
    WatermarkTracker(int partitionCount, BiConsumer<Watermark, Long> listener) {
        this.partitionCount = partitionCount;
        this.listener = listener;
    }

    void update(Watermark.Key key, long value) {
        Watermark.findByCode(key.code()).ifPresent(watermark -> {
            long minimum = watermark.listKeys(partitionCount).stream()
                    .mapToLong(other -> other.equals(key) ? value : get(other))
                    .min()
                    .orElseThrow();
            if (minimum > getMinimum(watermark)) {
                listener.accept(watermark, minimum);
            }
        });
        values.put(key, value);
    }

    long get(Watermark.Key key) {
        return values.getOrDefault(key, 0L);
    }

    long getMinimum(Watermark watermark) {
        return watermark.listKeys(partitionCount).stream()
                .mapToLong(this::get)
                .min()
                .orElseThrow();
    }
}
