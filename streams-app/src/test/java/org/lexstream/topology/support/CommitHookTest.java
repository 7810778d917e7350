package org.lexstream.topology.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.streams.Topology;
import org.apache.kafka.streams.TopologyTestDriver;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.junit.jupiter.api.Test;

class CommitHookTest {
    /** Keeps its input on the heap, and sends it on only before a commit. */
    private static final class BufferingProcessor implements Processor<String, String, String, String> {
        private final List<String> buffer = new ArrayList<>();

        @Override
        public void init(ProcessorContext<String, String> context) {
            CommitHook.register(context, () -> {
                buffer.forEach(value -> context.forward(new Record<>("key", value + " before the commit", 0)));
                buffer.clear();
            });
        }

        @Override
        public void process(Record<String, String> record) {
            buffer.add(record.value());
        }
    }

    @Test
    void streamsCallsTheHookBeforeEachCommitAndLetsItForward() {
        Topology topology = new Topology()
                .addSource("source", new StringDeserializer(), new StringDeserializer(), "in")
                .addProcessor("buffer", BufferingProcessor::new, "source")
                .addStateStore(CommitHook.createStoreBuilder("buffer"), "buffer")
                .addSink("sink", "out", new StringSerializer(), new StringSerializer(), "buffer");
        // The driver commits after every record.
        try (TopologyTestDriver driver = new TopologyTestDriver(topology)) {
            driver.createInputTopic("in", new StringSerializer(), new StringSerializer())
                    .pipeValueList(List.of("one", "two"));
            assertThat(driver.createOutputTopic("out", new StringDeserializer(), new StringDeserializer())
                            .readValuesToList())
                    .containsExactly("one before the commit", "two before the commit");
        }
    }
}
