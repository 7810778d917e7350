package org.lexstream.kafka;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.internal.FileRecords;
import org.apache.kafka.common.record.internal.RecordBatch;
import org.jspecify.annotations.Nullable;
import org.lexstream.protocol.ControlMessage;

/** Reads the last record of a partition from the files of an embedded broker that is not running. */
public record StoppedLog(Path logDirectory) {
    /**
     * The end of a partition, without its transaction markers.
     *
     * @param nextOffset the offset after the last record
     * @param message that record, if it is a control message
     */
    public record End(long nextOffset, @Nullable ControlMessage message) {}

    /** Returns empty if the last record is not in the last segment. */
    public Optional<End> findEnd(TopicPartition partition) throws IOException {
        Path directory = logDirectory.resolve(partition.toString());
        LogTail tail = LogTail.read(directory);
        if (tail.byteCount() == 0) {
            return tail.baseOffset() == 0 ? Optional.of(new End(0, null)) : Optional.empty();
        }
        try (FileRecords segment =
                FileRecords.open(directory.resolve(tail.getSegmentFileName()).toFile(), /* mutable= */ false)) {
            return StreamSupport.stream(segment.batches().spliterator(), false)
                    .filter(batch -> !batch.isControlBatch())
                    .reduce((_, later) -> later)
                    .map(StoppedLog::readEnd);
        }
    }

    private static End readEnd(RecordBatch batch) {
        ControlMessage message = null;
        for (var record : batch) {
            message = ControlMessage.of(new RecordHeaders(record.headers()));
        }
        return new End(batch.nextOffset(), message);
    }
}
