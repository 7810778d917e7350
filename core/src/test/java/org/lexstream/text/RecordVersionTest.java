package org.lexstream.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.lexstream.text.StoredDocument.RecordVersion;

class RecordVersionTest {
    @Test
    void equalTimestampsHaveOneWinnerInEitherOrder() {
        assertThat(new RecordVersion(1, 5).supersedes(new RecordVersion(0, 5))).isTrue();
        assertThat(new RecordVersion(0, 5).supersedes(new RecordVersion(1, 5))).isFalse();
    }

    @Test
    void offsetOrderDecidesWithinPartitionAndTimestampAcross() {
        assertThat(new RecordVersion(0, 4).supersedes(new RecordVersion(0, 5))).isTrue();
        assertThat(new RecordVersion(0, 6).supersedes(new RecordVersion(1, 5))).isTrue();
    }
}
