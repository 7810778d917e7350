package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.acl.AccessControlEntry;
import org.apache.kafka.common.acl.AclBinding;
import org.apache.kafka.common.acl.AclOperation;
import org.apache.kafka.common.acl.AclPermissionType;
import org.apache.kafka.common.resource.PatternType;
import org.apache.kafka.common.resource.ResourcePattern;
import org.apache.kafka.common.resource.ResourceType;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.lexstream.codec.Json;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.testing.CommandResult;

/** A broker that requires SASL over TLS and denies whatever no ACL allows. It has one SCRAM user, {@code lexstream}. */
final class SecuredBroker implements AutoCloseable {
    static final String PASSWORD = "correct-horse";
    private static final Duration TIMEOUT = Duration.ofMinutes(3);
    private static final String STORE_PASSWORD = "for-this-test";
    private static final String ADMIN_JAAS_CONFIG = "org.apache.kafka.common.security.plain.PlainLoginModule required"
            + " username=\"admin\" password=\"admin\" user_admin=\"admin\";";

    final Admin admin;
    private final Path workDirectory;
    private final EmbeddedBroker broker;
    private final Map<String, String> truststoreSettings;

    /** The log is in {@code workDirectory/broker}, which may already hold topics. */
    SecuredBroker(Path workDirectory) throws Exception {
        this.workDirectory = workDirectory;
        String keyStore = workDirectory.resolve("keys.p12").toString();
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        ProcessBuilder keytoolCommand =
                new ProcessBuilder(keytool, "-keystore", keyStore, "-storepass", STORE_PASSWORD);
        keytoolCommand
                .command()
                .addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=test", "-ext", "SAN=ip:127.0.0.1"));
        assertThat(keytoolCommand.start().waitFor()).isZero();
        truststoreSettings = Map.of("ssl.truststore.location", keyStore, "ssl.truststore.password", STORE_PASSWORD);

        Map<String, String> settings = new HashMap<>(truststoreSettings);
        settings.put("ssl.keystore.location", keyStore);
        settings.put("ssl.keystore.password", STORE_PASSWORD);
        settings.put("listener.security.protocol.map", "PLAINTEXT:SASL_SSL,CONTROLLER:PLAINTEXT");
        settings.put("inter.broker.listener.name", "PLAINTEXT");
        settings.put("sasl.enabled.mechanisms", "PLAIN,SCRAM-SHA-512");
        settings.put("sasl.mechanism.inter.broker.protocol", "PLAIN");
        settings.put("listener.name.plaintext.plain.sasl.jaas.config", ADMIN_JAAS_CONFIG);
        settings.put(
                "listener.name.plaintext.scram-sha-512.sasl.jaas.config",
                "org.apache.kafka.common.security.scram.ScramLoginModule required;");
        settings.put("authorizer.class.name", "org.apache.kafka.metadata.authorizer.StandardAuthorizer");
        // Only the controller's listener has anonymous callers.
        settings.put("super.users", "User:admin;User:ANONYMOUS");
        broker = EmbeddedBroker.start(workDirectory.resolve("broker"), 0, settings);

        admin = Admin.create(new HashMap<>(buildClientSettings("PLAIN", ADMIN_JAAS_CONFIG)));
        admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(
                        "lexstream", new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096), PASSWORD)))
                .all()
                .get();
    }

    String getAddress() {
        return broker.getAddress();
    }

    /** Returns the settings of a lexicon whose clients log in as {@code lexstream}. */
    Map<String, String> buildServiceSettings(String prefix, String password) {
        Map<String, String> settings =
                new HashMap<>(Map.of("prefix", prefix, "threads", "1", "store.memory.mb", "64", "http.port", "0"));
        String jaasConfig = "org.apache.kafka.common.security.scram.ScramLoginModule required username=\"lexstream\""
                + " password=\"%s\";".formatted(password);
        buildClientSettings("SCRAM-SHA-512", jaasConfig).forEach((key, value) -> settings.put("kafka." + key, value));
        return settings;
    }

    /** Runs a command with {@code settings} in a configuration file. */
    CommandResult runCommand(String command, Path dataDirectory, Map<String, String> settings, Object... arguments)
            throws IOException {
        Path configFile = Files.write(
                Files.createTempFile(workDirectory, "lexstream", ".properties"),
                settings.entrySet().stream().map(Object::toString).toList());
        return CommandResult.run(
                Stream.concat(Stream.of(command, "--data", dataDirectory, "--config", configFile), Stream.of(arguments))
                        .toArray());
    }

    /** Applies the output of the topics command. The topics in {@code misconfiguredTopics} get the broker's defaults. */
    void createTopicsAndAcls(Map<String, String> settings, Set<String> misconfiguredTopics) throws Exception {
        JsonNode plan = Json.MAPPER.readTree(runCommand("topics", workDirectory.resolve("none"), settings, "--json")
                .requireSuccess());
        List<AclBinding> acls = new ArrayList<>();
        for (JsonNode acl : plan.get("acls")) {
            ResourcePattern resource = new ResourcePattern(
                    ResourceType.valueOf(acl.get("resource").asText()),
                    acl.get("name").asText(),
                    PatternType.valueOf(acl.get("pattern").asText()));
            for (JsonNode operation : acl.get("operations")) {
                acls.add(new AclBinding(
                        resource,
                        new AccessControlEntry(
                                plan.get("principal").asText(),
                                "*",
                                AclOperation.valueOf(operation.asText()),
                                AclPermissionType.ALLOW)));
            }
        }
        admin.createAcls(acls).all().get();

        Set<String> existingNames = admin.listTopics().names().get();
        List<NewTopic> topics = new ArrayList<>();
        for (JsonNode topic : plan.get("topics")) {
            String name = topic.get("name").asText();
            Map<String, String> config = new HashMap<>();
            topic.get("config").forEachEntry((key, value) -> config.put(key, value.asText()));
            if (!existingNames.contains(name)) {
                topics.add(new NewTopic(name, topic.get("partitions").asInt(), (short) 1)
                        .configs(misconfiguredTopics.contains(name) ? Map.of() : config));
            }
        }
        admin.createTopics(topics).all().get();
        List<String> createdNames = topics.stream().map(NewTopic::name).toList();
        await().atMost(TIMEOUT).until(() -> admin.listTopics().names().get().containsAll(createdNames));
    }

    /** Returns a consumer that is a member of {@code groupId} until it is closed. It commits nothing. */
    KafkaConsumer<byte[], byte[]> joinGroup(String groupId, String clientId) throws Exception {
        Map<String, Object> config = new HashMap<>(buildClientSettings("PLAIN", ADMIN_JAAS_CONFIG));
        config.putAll(Map.of("group.id", groupId, "client.id", clientId, "enable.auto.commit", false));
        var consumer = new KafkaConsumer<>(config, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        consumer.subscribe(admin.listTopics().names().get());
        await().atMost(TIMEOUT).pollInSameThread().until(() -> {
            consumer.poll(Duration.ofMillis(100));
            return !consumer.assignment().isEmpty();
        });
        return consumer;
    }

    private Map<String, String> buildClientSettings(String mechanism, String jaasConfig) {
        Map<String, String> settings = new HashMap<>(truststoreSettings);
        settings.put("bootstrap.servers", broker.getAddress());
        settings.put("security.protocol", "SASL_SSL");
        settings.put("sasl.mechanism", mechanism);
        settings.put("sasl.jaas.config", jaasConfig);
        return settings;
    }

    @Override
    public void close() {
        admin.close();
        broker.close();
    }
}
