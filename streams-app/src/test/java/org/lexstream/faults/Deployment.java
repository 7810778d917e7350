package org.lexstream.faults;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.lexstream.cli.Main;
import org.lexstream.config.Settings;
import org.lexstream.kafka.EmbeddedBroker;
import org.lexstream.kafka.KafkaCluster;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.testing.ChildProcess;

/** The processes of one lexicon on loopback, and the faults that can be injected into them. */
abstract class Deployment implements AutoCloseable {
    static final int PARTITIONS = 3;
    static final Duration TIMEOUT = Duration.ofMinutes(6);

    /** Returns once the processes are running again, but not necessarily ready. */
    interface Injection {
        void run() throws Exception;
    }

    /** {@code resetsInternalTopics} says that refresh rounds and requests are numbered anew after the fault. */
    record Fault(String name, boolean resetsInternalTopics, Injection injection) {}

    final Path workDirectory;
    final Random random;
    final PowerCut powerCut;
    final KafkaCluster cluster;
    final int brokerPort;
    final List<ChildProcess> instances = new CopyOnWriteArrayList<>();
    private final ChildProcess.JvmConfig jvmConfig;
    private final List<ChildProcess> startedProcesses = new CopyOnWriteArrayList<>();
    private final Thread shutdownHook = new Thread(this::killAll);

    Deployment(Path workDirectory, long seed, AotCache aotCache) throws IOException, InterruptedException {
        this.workDirectory = Files.createDirectories(workDirectory);
        random = new Random(seed);
        powerCut = new PowerCut(workDirectory);
        jvmConfig = aotCache.createJvmConfig(powerCut.getEnvironment());
        // Below the ephemeral port range, so that the port stays free while the broker is down.
        int firstPort = Integer.getInteger("faults.port", 22_000);
        brokerPort = new Random()
                .ints(firstPort, firstPort + 100)
                .filter(EmbeddedBroker::isPortFree)
                .findFirst()
                .orElseThrow();
        cluster = new KafkaCluster(
                "127.0.0.1:" + brokerPort,
                new Settings(Map.of(
                        "partitions",
                        "" + PARTITIONS,
                        "kafka.max.block.ms",
                        "" + TIMEOUT.toMillis(),
                        "kafka.delivery.timeout.ms",
                        "" + TIMEOUT.toMillis(),
                        "kafka.reconnect.backoff.max.ms",
                        "200")));
        Runtime.getRuntime().addShutdownHook(shutdownHook);
    }

    abstract void start() throws IOException;

    /** Lists one fault of each kind. */
    abstract List<Fault> listFaults();

    void assertAlive() throws IOException {
        for (ChildProcess instance : instances) {
            instance.assertAlive();
        }
    }

    /** Whether every instance has completed its start, including any recovery. */
    final boolean areInstancesStarted() {
        return instances.stream().allMatch(instance -> {
            DataDirectory directory = new DataDirectory(instance.getDataDirectory());
            try {
                DataDirectory.LockOwner owner = directory.findLockOwner();
                return owner != null && owner.pid() == instance.getPid();
            } catch (UncheckedIOException _) {
                // The directory was deleted, and the instance has not created it yet.
                return false;
            }
        });
    }

    final ChildProcess startProcess(Path directory, Class<?> mainClass, List<String> arguments) throws IOException {
        ChildProcess process = ChildProcess.start(directory, mainClass, arguments, jvmConfig);
        startedProcesses.add(process);
        return process;
    }

    final void startInstance(String... settings) throws IOException {
        Path dataDirectory = workDirectory.resolve("instance-" + startedProcesses.size());
        List<String> arguments = new ArrayList<>(List.of("run", "--data", dataDirectory.toString(), "--port", "0"));
        Stream.concat(
                        Stream.of(
                                "partitions=" + PARTITIONS,
                                "threads=1",
                                "store.memory.mb=64",
                                "retention=" + WorkloadGenerator.RETENTION),
                        Stream.of(settings))
                .forEach(setting -> arguments.addAll(List.of("--set", setting)));
        instances.add(startProcess(dataDirectory, Main.class, arguments));
    }

    private void killAll() {
        startedProcesses.forEach(ChildProcess::kill);
    }

    @Override
    public void close() {
        killAll();
        startedProcesses.forEach(process -> System.out.printf(
                "%s used %d CPU-seconds%n", process, process.getCpuTime().toSeconds()));
        Runtime.getRuntime().removeShutdownHook(shutdownHook);
    }
}
