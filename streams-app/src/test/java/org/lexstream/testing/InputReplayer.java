package org.lexstream.testing;

import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import org.apache.kafka.streams.test.TestRecord;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.Topic;

/** Records the input topics of a harness, and replays them into another, as a recovery or a rebuild does. */
public final class InputReplayer {
    private static final List<Topic> TOPICS =
            List.of(Topic.CURATION, Topic.DEFINITIONS, Topic.ARTICLES, Topic.SENTENCES);

    private final TopologyTestHarness source;

    /** Records all input that {@code source} gets from now on. */
    public InputReplayer(TopologyTestHarness source) {
        this.source = source;
        TOPICS.forEach(source::getInputLog);
    }

    /** The records of {@code topic} without its barriers. If {@code isCompacted}, only the last one of each key. */
    public List<TestRecord<byte[], byte[]>> listRecords(Topic topic, boolean isCompacted) {
        SequencedMap<Object, TestRecord<byte[], byte[]>> records = new LinkedHashMap<>();
        for (TestRecord<byte[], byte[]> record : source.getInputLog(topic)) {
            if (record.key() != null && !(ControlMessage.of(record.headers()) instanceof ControlMessage.Barrier)) {
                records.putLast(isCompacted ? ByteBuffer.wrap(record.key()) : new Object(), record);
            }
        }
        return List.copyOf(records.values());
    }

    /** Sends the recorded input to {@code target}, and runs a full refresh. */
    public void replayInto(TopologyTestHarness target, boolean isCompacted) {
        TOPICS.forEach(topic -> listRecords(topic, isCompacted).forEach(record -> target.replayRecord(topic, record)));
        target.runRefresh();
    }
}
