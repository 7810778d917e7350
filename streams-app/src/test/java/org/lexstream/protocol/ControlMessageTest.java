package org.lexstream.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.kafka.common.header.Headers;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;
import org.lexstream.protocol.ControlMessage.Barrier;
import org.lexstream.protocol.ControlMessage.RankRequest;

class ControlMessageTest {
    private static <M> M deserialize(TypedTopic<M> topic, String header) {
        Headers headers = new RecordHeaders().add(ControlMessage.HEADER, header.getBytes(UTF_8));
        return topic.serde().deserializer().deserialize("topic", headers, (byte[]) null);
    }

    @Test
    void storedFormHasExplicitNames() {
        assertThat(new Barrier("id", 3, 1, 7)
                        .toHeaders()
                        .lastHeader(ControlMessage.HEADER)
                        .value())
                .asString(UTF_8)
                .isEqualTo("{\"type\":\"barrier\",\"lexicon\":\"id\",\"round\":3,\"sender\":1,\"expiredDay\":7}");
    }

    @Test
    void unknownFieldIsIgnored() {
        assertThat(deserialize(
                        TypedTopic.BY_WORD,
                        "{\"type\":\"start-refresh\",\"round\":4,\"backfill\":true,\"priority\":[1]}"))
                .isEqualTo(new ControlMessage.StartRefresh(4, true, false));
    }

    @Test
    void unknownCauseStillRanksTheWords() {
        RankRequest request = (RankRequest)
                deserialize(TypedTopic.BY_ENTRY, "{\"type\":\"rank\",\"cause\":\"future\",\"words\":[5]}");
        assertThat(request.wordIds()).containsExactly(5);
        assertThat(request.cause()).isEqualTo(RankRequest.Cause.LOST_NEIGHBOR);
    }

    @Test
    void unknownTypeIsSkippedAndWithdrawsNothing() {
        assertThat(deserialize(TypedTopic.SENTENCES, "{\"type\":\"future\"}")).isNull();
        assertThat(deserialize(TypedTopic.SENTENCES, "{\"@type\":\"Marker\",\"round\":1}"))
                .isNull();
    }

    @Test
    void tombstoneWithAMalformedHeaderIsATombstone() {
        assertThat(deserialize(TypedTopic.SENTENCES, "not JSON")).isEqualTo(new Messages.Payload(null));
    }
}
