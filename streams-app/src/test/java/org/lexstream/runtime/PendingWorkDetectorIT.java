package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.lexstream.runtime.RecoveryFixture.encodeDocument;
import static org.lexstream.runtime.RecoveryFixture.runRefresh;
import static org.lexstream.runtime.RecoveryFixture.startInstance;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.testing.TopologyTestHarness;

/** {@code refresh} starts no broker only where it could change nothing. */
class PendingWorkDetectorIT {
    @Test
    void unreadInputAndChangedSettingsAreWork(@TempDir Path data) throws Exception {
        assumeTrue(
                LocalTime.now(ZoneOffset.UTC).isBefore(LocalTime.of(23, 55)),
                "a refresh has work again after midnight UTC");
        try (LexiconInstance instance = startInstance(data, null, OpenMode.LOAD)) {
            instance.getClient()
                    .send(Topic.SENTENCES, "first", encodeDocument(new SyntheticCorpus(1).generateSentences(100)));
            runRefresh(instance.getClient());
            assertThat(isRefreshed(data)).as("while a process runs").isFalse();
        }
        assertThat(isRefreshed(data)).isTrue();
        assertThat(isRefreshed(data, "threshold=12")).isFalse();

        try (LexiconSession session = LexiconSession.openForConsuming(createLocator(data))) {
            session.getClient()
                    .send(Topic.SENTENCES, "second", encodeDocument(new SyntheticCorpus(2).generateSentences(1)));
            session.getClient().flush();
        }
        assertThat(isRefreshed(data)).isFalse();
        assertThat(CommandResult.run("refresh", "--data", data).requireSuccess())
                .startsWith("2 documents");
        assertThat(isRefreshed(data)).isTrue();
    }

    private static boolean isRefreshed(Path data, String... settings) throws IOException {
        Optional<LexiconSession> session = LexiconSession.openIfRefreshed(createLocator(data, settings));
        session.ifPresent(LexiconSession::close);
        return session.isPresent();
    }

    private static LexiconLocator createLocator(Path data, String... settings) {
        return new LexiconLocator(new DataDirectory(data), null, TopologyTestHarness.parseSettings(settings));
    }
}
