package org.lexstream.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogLossDetectorTest {
    @TempDir
    Path dataDirectory;

    private Path segment;
    private Path logDirectory;
    private LogLossDetector detector;

    @BeforeEach
    void startBroker() throws IOException {
        logDirectory = dataDirectory.resolve("kafka");
        segment = Files.createDirectories(logDirectory.resolve("counts-0")).resolve("00000000000000000040.log");
        detector = new LogLossDetector(logDirectory);
        detector.recordStart(Map.of());
        Files.write(segment, new byte[100]);
        detector.recordTails(LogTail.readAll(logDirectory));
    }

    @Test
    void killedProcessLosesNothing() throws IOException {
        Files.write(segment, new byte[10], StandardOpenOption.APPEND);
        assertThat(detector.findLoss()).isEmpty();
        Files.move(segment, segment.resolveSibling("00000000000000000090.log"));
        assertThat(detector.findLoss()).isEmpty();
    }

    @Test
    void shorterOrMissingSegmentIsLossEvenAfterCleanStop() throws IOException {
        detector.recordCleanStop();
        Files.write(segment, new byte[99]);
        assertThat(detector.findLoss()).contains("the log of counts-0 has lost its last records");
        Files.delete(segment);
        assertThat(detector.findLoss()).isPresent();
    }

    @Test
    void rebootIsLossUnlessBrokerHadStopped() throws IOException {
        Files.writeString(logDirectory.resolve("lexstream-run.json"), "{\"bootId\": \"earlier\"}");
        assertThat(detector.findLoss()).get().asString().contains("the machine has restarted");
        detector.recordCleanStop();
        assertThat(detector.findLoss()).isEmpty();
    }

    @Test
    void recordedLossLastsUntilNextStart() {
        detector.recordLoss("a loss");
        assertThat(detector.findLoss()).contains("a loss");
        detector.recordStart(LogTail.readAll(logDirectory));
        assertThat(detector.findLoss()).isEmpty();
    }
}
