package org.lexstream.cli;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.clients.admin.NewTopic;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.TextFormats;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.kafka.RequiredAcl;
import org.lexstream.kafka.TopicSpecs;
import org.lexstream.protocol.Topic;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Prints the topics and ACLs that a cluster administrator must create, as a script for Kafka's command-line tools. */
@Command(description = "Print a script that creates the topics and ACLs of a lexicon. Does not contact a broker.")
final class TopicsCommand extends LexiconCommand {
    @Option(
            names = "--principal",
            paramLabel = "NAME",
            description = "Kafka principal of the service (default: ${DEFAULT-VALUE}).")
    String principal = "User:lexstream";

    /** A topic in the output of {@code --json}. */
    record TopicSpec(
            String name,
            String use,
            int partitions,
            @Nullable Short replicationFactor,
            Map<String, String> config) {}

    @Override
    int execute() throws IOException {
        KafkaCluster cluster = lexiconOptions.createLocator().resolveClusterOffline();
        List<TopicSpec> topics = Stream.of(Topic.values())
                .map(topic -> createTopicSpec(topic, TopicSpecs.buildNewTopic(cluster, topic)))
                .toList();
        List<RequiredAcl> acls = RequiredAcl.listFor(cluster);
        if (json) {
            printJson(Map.of("topics", topics, "principal", principal, "acls", acls));
        } else {
            printScript(cluster.bootstrapServers(), topics, acls);
        }
        return 0;
    }

    private void printScript(String bootstrapServers, List<TopicSpec> topics, List<RequiredAcl> acls) {
        String connectionOptions = "--bootstrap-server " + TextFormats.quoteForShell(bootstrapServers) + " \"$@\"";
        printLine("#!/bin/sh%n# Arguments go to each command, as in: sh THIS_FILE --command-config admin.properties");
        printLine("set -e%n%n# Topics");
        topics.forEach(topic -> printLine(
                "kafka-topics.sh %s --create --if-not-exists --topic %s --partitions %d%s%s",
                connectionOptions,
                topic.name,
                topic.partitions,
                topic.replicationFactor == null ? "" : " --replication-factor " + topic.replicationFactor,
                repeatOption(
                        "--config",
                        topic.config.entrySet().stream().map(entry -> entry.getKey() + '=' + entry.getValue()))));
        printLine("%n# ACLs");
        acls.forEach(acl -> printLine(
                "kafka-acls.sh %s --add --allow-principal %s --%s %s --resource-pattern-type %s%s",
                connectionOptions,
                TextFormats.quoteForShell(principal),
                TextFormats.formatConstant(acl.resource()),
                acl.name(),
                TextFormats.formatConstant(acl.pattern()),
                repeatOption("--operation", acl.operations().stream().map(TopicsCommand::toPascalCase))));
    }

    private static TopicSpec createTopicSpec(Topic topic, NewTopic newTopic) {
        return new TopicSpec(
                newTopic.name(),
                TextFormats.formatConstant(topic.getCategory()),
                newTopic.numPartitions(),
                newTopic.replicationFactor() < 0 ? null : newTopic.replicationFactor(),
                newTopic.configs());
    }

    private static String toPascalCase(Enum<?> constant) {
        return Stream.of(TextFormats.formatConstant(constant).split("-"))
                .map(StringUtils::capitalize)
                .collect(Collectors.joining());
    }

    private static String repeatOption(String option, Stream<String> values) {
        return values.map(value -> ' ' + option + ' ' + TextFormats.quoteForShell(value))
                .collect(Collectors.joining());
    }
}
