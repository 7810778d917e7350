package org.lexstream.http.routes;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.connect.connector.policy.AllConnectorClientConfigOverridePolicy;
import org.apache.kafka.connect.runtime.Herder;
import org.apache.kafka.connect.runtime.Worker;
import org.apache.kafka.connect.runtime.isolation.Plugins;
import org.apache.kafka.connect.runtime.rest.entities.ConnectorInfo;
import org.apache.kafka.connect.runtime.standalone.StandaloneConfig;
import org.apache.kafka.connect.runtime.standalone.StandaloneHerder;
import org.apache.kafka.connect.storage.FileOffsetBackingStore;
import org.apache.kafka.connect.storage.StringConverter;
import org.apache.kafka.connect.util.FutureCallback;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.Topic;

/** A real Connect worker that runs the synonym sink. */
final class SynonymSinkWorker implements AutoCloseable {
    private final StandaloneHerder herder;

    SynonymSinkWorker(KafkaCluster cluster, Path synonymFile) throws Exception {
        Map<String, String> workerProperties = new HashMap<>(Map.of(
                "bootstrap.servers",
                cluster.bootstrapServers(),
                "key.converter",
                StringConverter.class.getName(),
                "value.converter",
                "org.apache.kafka.connect.converters.ByteArrayConverter",
                "plugin.discovery",
                "service_load",
                "offset.storage.file.filename",
                synonymFile + ".offsets"));
        Plugins plugins = new Plugins(workerProperties);
        StandaloneConfig config = new StandaloneConfig(workerProperties);
        FileOffsetBackingStore offsets = new FileOffsetBackingStore(new StringConverter());
        offsets.configure(config);
        var overrides = new AllConnectorClientConfigOverridePolicy();
        herder = new StandaloneHerder(
                new Worker("test", Time.SYSTEM, plugins, config, offsets, overrides), "test", overrides);
        herder.start();
        FutureCallback<Herder.Created<ConnectorInfo>> created = new FutureCallback<>();
        herder.putConnectorConfig(
                "synonyms",
                Map.of(
                        "name", "synonyms",
                        "connector.class", "org.lexstream.synonyms.SynonymSinkConnector",
                        "topics", cluster.getTopicName(Topic.NEIGHBORS),
                        "consumer.override.isolation.level", "read_committed",
                        "kafka.bootstrap.servers", cluster.bootstrapServers(),
                        "synonyms.file", synonymFile.toString(),
                        "synonyms.interval.ms", "200"),
                false,
                created);
        created.get();
    }

    @Override
    public void close() {
        herder.stop();
    }
}
