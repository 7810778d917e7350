package org.lexstream.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Properties;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import kafka.server.BrokerServer;
import kafka.server.ControllerServer;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import kafka.server.Server;
import kafka.server.SharedServer;
import kafka.server.StandardFaultHandlerFactory;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.errors.BrokerIdNotRegisteredException;
import org.apache.kafka.common.errors.NotControllerException;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.message.RequestHeaderData;
import org.apache.kafka.common.security.auth.KafkaPrincipal;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.common.utils.internals.Exit;
import org.apache.kafka.controller.ControllerRequestContext;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.raft.QuorumConfig;
import org.apache.kafka.server.ServerSocketFactory;
import org.apache.kafka.server.common.MetadataVersion;
import org.apache.kafka.storage.internals.checkpoint.CleanShutdownFileHandler;
import org.apache.kafka.storage.internals.log.LogSegment;
import org.apache.kafka.storage.internals.log.UnifiedLog;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A single-node Kafka cluster in this process, on loopback by default. No other class uses the internal API of the broker. */
public final class EmbeddedBroker implements AutoCloseable {
    private static final String HOST = "127.0.0.1";
    private static final int NODE_ID = 1;
    private static final String CONTROLLER_LISTENER = "CONTROLLER";

    private static final String CLIENT_LISTENER = "PLAINTEXT";
    private static final String EXTERNAL_LISTENER = "EXTERNAL";
    static final List<String> LISTENER_NAMES = List.of(CLIENT_LISTENER, CONTROLLER_LISTENER, EXTERNAL_LISTENER);

    /**
     * An additional listener for other machines.
     *
     * @param port 0 for any free port
     * @param advertisedHost the name by which clients reach {@code address}
     */
    public record ExternalListener(InetAddress address, int port, String advertisedHost) {}

    private final ControllerServer controller;
    private final BrokerServer broker;
    private final int port;
    private final String publicAddress;

    private EmbeddedBroker(KafkaConfig config, int port, String publicAddress) {
        this.port = port;
        this.publicAddress = publicAddress;
        var logDirectories =
                KafkaRaftServer.initializeLogDirs(config, LoggerFactory.getLogger(KafkaRaftServer.class), "");
        var metaProperties = logDirectories._1();
        SharedServer sharedServer = new SharedServer(
                config,
                metaProperties,
                Time.SYSTEM,
                Server.initializeMetrics(
                        config, Time.SYSTEM, metaProperties.clusterId().orElseThrow()),
                CompletableFuture.completedFuture(
                        QuorumConfig.parseVoterConnections(config.quorumConfig().voters())),
                List.of(),
                new StandardFaultHandlerFactory(),
                ServerSocketFactory.INSTANCE);
        controller = new ControllerServer(sharedServer, KafkaRaftServer.configSchema(), logDirectories._2());
        broker = new BrokerServer(sharedServer);
    }

    /** Starts a broker on {@code logDirectory}, which is formatted if it is new. Port 0 selects any free port. */
    public static EmbeddedBroker start(Path logDirectory, int requestedPort) throws IOException {
        return start(logDirectory, requestedPort, Map.of());
    }

    /** Also applies {@code overrides}. The client listener is named PLAINTEXT, whatever its security protocol. */
    public static EmbeddedBroker start(Path logDirectory, int requestedPort, Map<String, String> overrides)
            throws IOException {
        return start(logDirectory, requestedPort, overrides, null);
    }

    /** Also opens {@code external}, unless it is null. */
    public static EmbeddedBroker start(
            Path logDirectory, int requestedPort, Map<String, String> overrides, @Nullable ExternalListener external)
            throws IOException {
        if (logDirectory.toString().contains(",")) {
            throw new ServiceException("Kafka cannot keep its data under a path with a comma: " + logDirectory);
        }
        int clientPort;
        int controllerPort;
        int externalPort;
        try (ServerSocket externalSocket = external == null ? null : bindPort(external.address, external.port);
                ServerSocket clientSocket = bindPort(requestedPort);
                ServerSocket controllerSocket = bindPort(0)) {
            clientPort = clientSocket.getLocalPort();
            controllerPort = controllerSocket.getLocalPort();
            externalPort = externalSocket == null ? clientPort : externalSocket.getLocalPort();
        }
        Properties config = buildConfig(logDirectory, clientPort, controllerPort);
        String publicAddress = Utils.formatAddress(external == null ? HOST : external.advertisedHost, externalPort);
        if (external != null) {
            String listeners = config.getProperty("listeners") + ',' + EXTERNAL_LISTENER + "://";
            config.put("advertised.listeners", listeners + publicAddress);
            // An empty host selects every interface.
            String host = external.address.isAnyLocalAddress() ? "" : external.address.getHostAddress();
            config.put("listeners", listeners + Utils.formatAddress(host, externalPort));
        }
        config.putAll(overrides);
        if (!Files.exists(logDirectory.resolve("meta.properties"))) {
            formatStorage(logDirectory);
            DurableFiles.syncTree(logDirectory);
        }
        Exit.setHaltProcedure((_, _) -> haltOnDiskFailure(logDirectory));

        EmbeddedBroker server = new EmbeddedBroker(new KafkaConfig(config, false), clientPort, publicAddress);
        server.controller.startup();
        server.unregisterPreviousBroker();
        server.broker.startup();
        return server;
    }

    private static Properties buildConfig(Path logDirectory, int clientPort, int controllerPort) throws IOException {
        Properties config = new Properties();
        try (InputStream defaults = EmbeddedBroker.class.getResourceAsStream("broker.properties")) {
            config.load(defaults);
        }
        config.put("node.id", Integer.toString(NODE_ID));
        config.put("log.dirs", logDirectory.toString());
        config.put(
                "listeners",
                CLIENT_LISTENER + "://" + HOST + ":" + clientPort + "," + CONTROLLER_LISTENER + "://" + HOST + ":"
                        + controllerPort);
        config.put("inter.broker.listener.name", CLIENT_LISTENER);
        config.put("controller.listener.names", CONTROLLER_LISTENER);
        config.put("controller.quorum.voters", NODE_ID + "@" + HOST + ":" + controllerPort);
        return config;
    }

    private static void haltOnDiskFailure(Path logDirectory) {
        System.err.printf(
                "lexstream: the broker cannot write to %s, whose disk has %d MB free. Free some space or repair the disk, and start again; no acknowledged record is lost%n",
                logDirectory, logDirectory.toFile().getUsableSpace() >> 20);
        Runtime.getRuntime().halt(1);
    }

    /** Ends the session of the previous run, which never expires (see broker.session.timeout.ms in broker.properties). */
    private void unregisterPreviousBroker() {
        var context =
                new ControllerRequestContext(new RequestHeaderData(), KafkaPrincipal.ANONYMOUS, OptionalLong.empty());
        while (true) {
            try {
                controller.controller().unregisterBroker(context, NODE_ID).join();
                return;
            } catch (CompletionException e) {
                if (e.getCause() instanceof BrokerIdNotRegisteredException) {
                    return;
                }
                if (!(e.getCause() instanceof NotControllerException)) {
                    throw e;
                }
                // The controller has not been elected yet.
                Utils.sleep(10);
            }
        }
    }

    /** Whether {@code port} can be bound on loopback. */
    public static boolean isPortFree(int port) {
        try (ServerSocket socket = bindPort(port)) {
            return socket.isBound();
        } catch (IOException | ServiceException _) {
            return false;
        }
    }

    private static ServerSocket bindPort(int port) {
        return bindPort(InetAddress.getLoopbackAddress(), port);
    }

    private static ServerSocket bindPort(InetAddress address, int port) {
        try {
            return new ServerSocket(port, 1, address);
        } catch (IOException e) {
            throw new ServiceException(
                    "the broker cannot listen on port %d (%s); choose another with --set broker.port=N"
                            .formatted(port, e.getMessage()),
                    e);
        }
    }

    private static void formatStorage(Path logDirectory) throws IOException {
        try {
            new Formatter()
                    .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
                    .setNodeId(NODE_ID)
                    .setClusterId(Uuid.randomUuid().toString())
                    .addDirectory(logDirectory.toString())
                    .setMetadataLogDirectory(logDirectory.toString())
                    .setControllerListenerName(CONTROLLER_LISTENER)
                    .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                    .run();
        } catch (Exception e) {
            throw new IOException("cannot format " + logDirectory + " for the broker: " + e.getMessage(), e);
        }
    }

    /**
     * Deletes the logs of {@code topicNames} and of the transaction coordinator from a log directory that has lost writes,
     * and makes the next broker check the other logs. {@link LogRepair} completes the work.
     */
    public static void discardLogs(Path logDirectory, List<String> topicNames) throws IOException {
        Files.deleteIfExists(logDirectory.resolve(CleanShutdownFileHandler.CLEAN_SHUTDOWN_FILE_NAME));
        for (String partition : LogTail.readAll(logDirectory).keySet()) {
            String topicName = partition.substring(0, partition.lastIndexOf('-'));
            if (topicNames.contains(topicName) || topicName.equals(Topic.TRANSACTION_STATE_TOPIC_NAME)) {
                Utils.delete(logDirectory.resolve(partition).toFile());
            }
        }
        // Its stale entries would make the broker skip the check of new records in the emptied logs.
        Files.deleteIfExists(logDirectory.resolve("recovery-point-offset-checkpoint"));
    }

    /** Returns the current end of each partition, by partition name. */
    public Map<String, LogTail> getLogTails() {
        Map<String, LogTail> tails = new HashMap<>();
        for (UnifiedLog log : broker.logManager().allLogs()) {
            LogSegment segment = log.activeSegment();
            tails.put(log.topicPartition().toString(), new LogTail(segment.baseOffset(), segment.size()));
        }
        return tails;
    }

    /** Returns the address of the external listener, or else {@link #getAddress}. */
    public String getPublicAddress() {
        return publicAddress;
    }

    /** Returns the address on loopback. */
    public String getAddress() {
        return HOST + ":" + port;
    }

    @Override
    public void close() {
        broker.shutdown();
        controller.shutdown();
    }
}
