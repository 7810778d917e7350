package org.lexstream.kafka;

import static org.apache.kafka.common.acl.AclOperation.DELETE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE;
import static org.apache.kafka.common.acl.AclOperation.DESCRIBE_CONFIGS;
import static org.apache.kafka.common.acl.AclOperation.READ;
import static org.apache.kafka.common.acl.AclOperation.WRITE;

import java.util.List;
import java.util.stream.Stream;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourceType;
import org.lexstream.protocol.Topic;

/** One ACL that the service needs. The permission to create topics is optional, and not listed. */
public record RequiredAcl(ResourceType resource, PatternType pattern, String name, List<AclOperation> operations) {
    /** Lists the ACLs of a lexicon. Topics are literal names, since the prefix of one lexicon may start with that of another. */
    public static List<RequiredAcl> listFor(KafkaCluster cluster) {
        String applicationId = cluster.getApplicationId();
        return Stream.concat(
                        Stream.of(Topic.values())
                                .map(topic -> forTopic(cluster.getTopicName(topic), topic.getCategory())),
                        Stream.of(
                                new RequiredAcl(
                                        ResourceType.GROUP,
                                        PatternType.LITERAL,
                                        applicationId,
                                        List.of(READ, DESCRIBE)),
                                new RequiredAcl(
                                        ResourceType.GROUP,
                                        PatternType.PREFIXED,
                                        cluster.getFeedGroupPrefix(),
                                        List.of(READ, DESCRIBE)),
                                new RequiredAcl(
                                        ResourceType.TRANSACTIONAL_ID,
                                        PatternType.PREFIXED,
                                        applicationId + '-',
                                        List.of(WRITE, DESCRIBE))))
                .toList();
    }

    private static RequiredAcl forTopic(String topic, Topic.Category category) {
        // Purging consumed records requires DELETE.
        List<AclOperation> operations = category == Topic.Category.TRANSIT
                ? List.of(READ, WRITE, DESCRIBE, DESCRIBE_CONFIGS, DELETE)
                : List.of(READ, WRITE, DESCRIBE, DESCRIBE_CONFIGS);
        return new RequiredAcl(ResourceType.TOPIC, PatternType.LITERAL, topic, operations);
    }
}
