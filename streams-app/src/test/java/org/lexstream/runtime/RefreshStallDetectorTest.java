package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.runtime.RefreshStallDetector.Position;

class RefreshStallDetectorTest {
    private static final Position COUNTING = new Position(3, RefreshStatus.State.COUNTING, 7);

    private final RefreshStallDetector detector = new RefreshStallDetector(Duration.ofSeconds(60));

    @Test
    void refreshWithoutHeartbeatStallsUntilNextHeartbeat() {
        detector.recordSample(0, COUNTING, () -> false);
        detector.recordSample(60_000, COUNTING, () -> false);
        assertThat(detector.findStall()).isEmpty();

        detector.recordSample(62_000, COUNTING, () -> false);
        assertThat(detector.findStall())
                .contains("full refresh 3 has made no progress in the state 'counting' for 62 s");

        detector.recordSample(64_000, new Position(3, RefreshStatus.State.COUNTING, 8), () -> false);
        assertThat(detector.findStall()).isEmpty();
    }

    @Test
    void barrierBehindBacklogIsNoStall() {
        for (long millis = 0; millis <= 600_000; millis += 2_000) {
            detector.recordSample(millis, COUNTING, () -> true);
            assertThat(detector.findStall()).isEmpty();
        }
    }

    @Test
    void idleLexiconNeverStalls() {
        Position idle = new Position(3, RefreshStatus.State.IDLE, 7);
        detector.recordSample(0, idle, () -> false);
        detector.recordSample(600_000, idle, () -> false);
        assertThat(detector.findStall()).isEmpty();
    }
}
