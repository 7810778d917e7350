package org.lexstream.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A JVM with this process's class path that can be killed, paused and restarted. It appends to {@code DIRECTORY.log}. */
public final class ChildProcess {
    /** {@code options} and {@code environment} are added to the defaults. */
    public record JvmConfig(String classPath, List<String> options, Map<String, String> environment) {
        static final JvmConfig DEFAULT = new JvmConfig(System.getProperty("java.class.path"), List.of(), Map.of());
    }

    private final Path dataDirectory;
    private final Path logFile;
    private final List<String> command = new ArrayList<>();
    private final Map<String, String> environment;
    private Process process;
    private Duration endedCpuTime = Duration.ZERO;

    private ChildProcess(Path dataDirectory, Class<?> mainClass, List<String> arguments, JvmConfig config) {
        this.environment = config.environment();
        this.dataDirectory = dataDirectory;
        this.logFile = Path.of(dataDirectory + ".log");
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(List.of("-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
        // The processes live for seconds: a full-size heap avoids most collections, and most methods are not worth
        // compiling.
        command.addAll(List.of("-Xms512m", "-Xmn192m", "-XX:MetaspaceSize=128m", "-XX:Tier3InvocationThreshold=1000"));
        command.addAll(List.of("-XX:Tier3MinInvocationThreshold=500", "-XX:Tier3CompileThreshold=10000"));
        command.addAll(List.of("--enable-native-access=ALL-UNNAMED", "--sun-misc-unsafe-memory-access=allow"));
        // A killed JVM does not delete the native libraries that it has unpacked.
        command.add("-Djava.io.tmpdir=" + dataDirectory.getParent());
        Optional.ofNullable(System.getProperty("lexstream.wordnet"))
                .ifPresent(cache -> command.add("-Dlexstream.wordnet=" + cache));
        command.addAll(config.options());
        command.addAll(List.of("-cp", config.classPath(), mainClass.getName()));
        command.addAll(arguments);
    }

    public static ChildProcess start(Path dataDirectory, Class<?> mainClass, List<String> arguments)
            throws IOException {
        return start(dataDirectory, mainClass, arguments, JvmConfig.DEFAULT);
    }

    public static ChildProcess start(Path dataDirectory, Class<?> mainClass, List<String> arguments, JvmConfig config)
            throws IOException {
        ChildProcess child = new ChildProcess(dataDirectory, mainClass, arguments, config);
        child.restart();
        return child;
    }

    /** Runs the same command again. The previous process must have ended. */
    public void restart() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        process = builder.redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(logFile.toFile()))
                .start();
    }

    public long getPid() {
        return process.pid();
    }

    public Path getDataDirectory() {
        return dataDirectory;
    }

    public String readLog() throws IOException {
        return Files.readString(logFile);
    }

    /** Waits for the exit, and fails the test unless the exit code is 0. */
    public void awaitSuccess() throws IOException, InterruptedException {
        try {
            int exitCode = process.waitFor();
            assertThat(exitCode).as(readLog()).isZero();
        } finally {
            kill();
        }
    }

    /** Sends SIGKILL and waits for the exit. */
    public void kill() {
        recordCpuTime();
        process.destroyForcibly().onExit().join();
    }

    private void recordCpuTime() {
        if (process.isAlive()) {
            endedCpuTime = endedCpuTime.plus(process.info().totalCpuDuration().orElse(Duration.ZERO));
        }
    }

    /** Returns the CPU time of the runs that were killed or terminated. */
    public Duration getCpuTime() {
        return endedCpuTime;
    }

    /** Sends SIGTERM and waits for the exit. */
    public void terminate() throws InterruptedException {
        recordCpuTime();
        process.destroy();
        assertThat(process.waitFor(2, TimeUnit.MINUTES))
                .as("%s stops on SIGTERM", dataDirectory)
                .isTrue();
    }

    public void sendSignal(String signalName) throws IOException, InterruptedException {
        Process sender = new ProcessBuilder("sh", "-c", "kill -s " + signalName + " " + process.pid()).start();
        assertThat(sender.waitFor()).isZero();
    }

    public void assertAlive() throws IOException {
        if (!process.isAlive()) {
            throw new AssertionError("the process on " + dataDirectory + " exited unexpectedly:\n" + readLog());
        }
    }

    @Override
    public String toString() {
        return dataDirectory.getFileName().toString();
    }
}
