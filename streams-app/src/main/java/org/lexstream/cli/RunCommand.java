package org.lexstream.cli;

import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.lexstream.config.Settings;
import org.lexstream.http.routes.HttpApi;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.protocol.Topic;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.runtime.SynonymWorker;
import org.lexstream.synonyms.SynonymDeliveryConfig;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** Runs an instance until the process is terminated. */
@Command(description = "Run the service until it is stopped. Creates the lexicon if it does not exist.")
final class RunCommand extends ServingCommand {
    @Mixin
    FeedOptions feedOptions;

    private Map<String, String> connectorConfig = Map.of();
    private Optional<SynonymDeliveryConfig> synonymConfig = Optional.empty();

    @Override
    void prepare() throws IOException {
        Settings settings = lexiconOptions.createLocator().userSettings();
        connectorConfig = feedOptions.toConnectorConfig(settings);
        synonymConfig = SynonymWorker.parseConfig(settings);
    }

    @Override
    void serve(LexiconInstance instance, HttpApi server) throws IOException, InterruptedException {
        if (!connectorConfig.isEmpty()) {
            instance.startFeedWorker(connectorConfig);
        }
        synonymConfig.ifPresent(instance::startSynonymWorker);
        KafkaCluster cluster = instance.getClient().getCluster();
        if (json) {
            printJson(Map.of(
                    "url",
                    server.getBaseUri().toString(),
                    "bootstrapServers",
                    instance.getPublicAddress(),
                    "prefix",
                    cluster.settings().get(Settings.PREFIX)));
        } else {
            printLine("The page and the API are at %s", server.getBaseUri());
            printLine(
                    "Kafka is at %s. Send to %s; subscribe to %s.",
                    instance.getPublicAddress(),
                    cluster.getTopicName(Topic.SENTENCES),
                    cluster.getTopicName(Topic.NEIGHBORS));
        }
        getOut().flush();
        instance.awaitFailure();
    }
}
