package org.lexstream.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.config.SettingException;
import org.lexstream.config.Settings;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.TopologyTestHarness;

class ClusterSettingsTest {
    private static final KafkaCluster CLUSTER = new KafkaCluster("127.0.0.1:1", new Settings(Map.of()));

    private static List<String> findErrors(KafkaCluster cluster, Topic topic, String key, String value) {
        Map<String, String> config =
                new HashMap<>(TopicSpecs.buildNewTopic(CLUSTER, topic).configs());
        config.put(key, value);
        return ClusterValidator.findConfigErrors(cluster, topic, config);
    }

    @Test
    void topicsAsCreatedAreAccepted() {
        assertThat(Topic.inCategories(
                        Topic.Category.INPUT, Topic.Category.STATE, Topic.Category.TRANSIT, Topic.Category.TABLE))
                .allSatisfy(topic -> assertThat(findErrors(CLUSTER, topic, "segment.ms", "1000"))
                        .isEmpty());
    }

    @Test
    void shortTombstoneRetentionIsRejectedUnlessConfigured() {
        assertThat(findErrors(CLUSTER, Topic.CURATION, "delete.retention.ms", "86400000"))
                .singleElement()
                .asString()
                .contains("--topic lexstream.curation --add-config delete.retention.ms=31536000000");
        KafkaCluster configured =
                CLUSTER.withSettings(new Settings(Map.of("kafka.topic.delete.retention.ms", "86400000")));
        assertThat(findErrors(configured, Topic.CURATION, "delete.retention.ms", "86400000"))
                .isEmpty();
    }

    @Test
    void producerTimestampsAreRejectedOnPartitionedInput() {
        assertThat(findErrors(CLUSTER, Topic.SENTENCES, "message.timestamp.type", "CreateTime"))
                .singleElement()
                .asString()
                .endsWith("--add-config message.timestamp.type=LogAppendTime");
        assertThat(findErrors(CLUSTER, Topic.CURATION, "message.timestamp.type", "CreateTime"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "kafka.processing.guarantee=at_least_once",
                "kafka.group.protocol=streams",
                "kafka.producer.acks=1",
                "kafka.main.consumer.auto.offset.reset=latest",
                "kafka.connect.producer.enable.idempotence=false",
                "kafka.state.dir=stores"
            })
    void unsafeClientSettingIsRejectedByName(String setting) {
        assertThatThrownBy(() -> UnsafeKafkaSettings.check(TopologyTestHarness.parseSettings(setting)))
                .isInstanceOf(SettingException.class)
                .hasMessageStartingWith(setting + " is not supported");
    }

    @Test
    void safeValuesAreAccepted() {
        Settings settings = TopologyTestHarness.parseSettings(
                "kafka.acks=all", "kafka.group.protocol=CLASSIC", "kafka.max.block.ms=1000");
        org.assertj.core.api.Assertions.assertThatNoException().isThrownBy(() -> UnsafeKafkaSettings.check(settings));
    }
}
