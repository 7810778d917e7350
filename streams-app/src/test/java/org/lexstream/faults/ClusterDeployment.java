package org.lexstream.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.testing.ChildProcess;

/** A broker and two or more instances, each in its own process. */
final class ClusterDeployment extends Deployment {
    private static final int SESSION_TIMEOUT_MILLIS = 4_000;
    /** The second broker outage exceeds the default timeouts of Kafka's clients. */
    private static final Duration LONG_OUTAGE = Duration.ofSeconds(70);

    /** The entry point of the broker process. */
    public static final class BrokerMain {
        public static void main(String[] args) throws IOException, InterruptedException {
            Map<String, String> overrides = Map.of("group.min.session.timeout.ms", "" + SESSION_TIMEOUT_MILLIS);
            try (var _ = EmbeddedBroker.start(Path.of(args[0]), Integer.parseInt(args[1]), overrides)) {
                Thread.currentThread().join();
            }
        }
    }

    private ChildProcess broker;
    private int brokerRestartCount;

    ClusterDeployment(Path workDirectory, long seed, AotCache aotCache) throws IOException, InterruptedException {
        super(workDirectory, seed, aotCache);
    }

    @Override
    void start() throws IOException {
        Path logDirectory = workDirectory.resolve("broker");
        broker = startProcess(logDirectory, BrokerMain.class, List.of(logDirectory.toString(), "" + brokerPort));
        addInstance();
        addInstance();
    }

    private void addInstance() throws IOException {
        startInstance(
                "kafka.bootstrap.servers=" + cluster.bootstrapServers(),
                "kafka.num.standby.replicas=1",
                "kafka.session.timeout.ms=" + SESSION_TIMEOUT_MILLIS,
                "kafka.transaction.timeout.ms=10000",
                // An instance that starts while the broker is down waits for it.
                "kafka.default.api.timeout.ms=300000");
    }

    @Override
    List<Fault> listFaults() {
        return List.of(
                new Fault("kill an instance", false, () -> killInstance().restart()),
                new Fault("cut the power of an instance", false, this::cutPower),
                new Fault("delete an instance's files", false, this::deleteFiles),
                new Fault("pause an instance", false, () -> pauseProcess(pickInstance())),
                new Fault("pause the broker", false, () -> pauseProcess(broker)),
                new Fault("kill the broker", false, this::restartBroker),
                new Fault("remove an instance", false, this::removeInstance),
                new Fault("add an instance", false, this::addInstance));
    }

    private ChildProcess pickInstance() {
        return instances.get(random.nextInt(instances.size()));
    }

    private ChildProcess killInstance() {
        ChildProcess instance = pickInstance();
        instance.kill();
        return instance;
    }

    private void cutPower() throws IOException {
        ChildProcess instance = killInstance();
        if (Files.exists(instance.getDataDirectory())) {
            powerCut.dropUnsyncedData(instance.getDataDirectory(), random, random.nextBoolean());
        }
        instance.restart();
    }

    private void deleteFiles() throws IOException {
        ChildProcess instance = killInstance();
        String subdirectory = List.of("", "stores", "replica").get(random.nextInt(3));
        FileUtils.deleteDirectory(
                instance.getDataDirectory().resolve(subdirectory).toFile());
        instance.restart();
    }

    private static void pauseProcess(ChildProcess process) throws IOException, InterruptedException {
        process.sendSignal("STOP");
        Thread.sleep(SESSION_TIMEOUT_MILLIS + 1_500);
        process.sendSignal("CONT");
    }

    private void restartBroker() throws IOException, InterruptedException {
        broker.kill();
        brokerRestartCount++;
        if (brokerRestartCount == 2) {
            Thread.sleep(LONG_OUTAGE);
        }
        broker.restart();
    }

    private void removeInstance() throws InterruptedException {
        ChildProcess instance = pickInstance();
        instance.terminate();
        instances.remove(instance);
    }

    @Override
    void assertAlive() throws IOException {
        broker.assertAlive();
        super.assertAlive();
    }
}
