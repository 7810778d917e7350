package org.lexstream.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A child process with its wall time, the CPU time of it and its descendants, and the largest of their peak resident set sizes. Linux only. */
final class MeasuredProcess {
    private static final int SAMPLE_INTERVAL_MILLIS = 20;
    private static final int LONG_RUN_SAMPLE_INTERVAL_MILLIS = 250;
    private static final int MAX_CAPTURED_BYTES = 4_096;
    private static final Pattern PEAK_RSS_PATTERN = Pattern.compile("VmHWM:\\s*(\\d+)");

    private final Process process;
    private final long startNanos = System.nanoTime();
    private final Map<Long, Duration> cpuTimeByPid = new ConcurrentHashMap<>();
    private final AtomicLong peakRssBytes = new AtomicLong();
    private final CompletableFuture<String> stdoutPrefix = new CompletableFuture<>();
    private final CompletableFuture<String> stderrPrefix = new CompletableFuture<>();
    private final CompletableFuture<Long> endNanos;

    private MeasuredProcess(Process process) {
        this.process = process;
        endNanos = process.onExit().thenApply(_ -> System.nanoTime());
        capturePrefix(process.getInputStream(), stdoutPrefix);
        capturePrefix(process.getErrorStream(), stderrPrefix);
    }

    static MeasuredProcess start(List<String> command, Map<String, String> environment, String input)
            throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().putAll(environment);
        MeasuredProcess measuredProcess = new MeasuredProcess(builder.start());
        try (OutputStream in = measuredProcess.process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return measuredProcess;
    }

    private static void capturePrefix(InputStream in, CompletableFuture<String> prefix) {
        Thread.startVirtualThread(() -> {
            try (in) {
                prefix.complete(new String(in.readNBytes(MAX_CAPTURED_BYTES), UTF_8));
                in.transferTo(OutputStream.nullOutputStream());
            } catch (IOException e) {
                prefix.complete(e.toString());
            }
        });
    }

    /** Like {@link #awaitExit}, but throws if the exit code is not 0. */
    MeasuredProcess awaitSuccess() throws InterruptedException {
        if (awaitExit().getExitCode() != 0) {
            throw createExitException();
        }
        return this;
    }

    /** Waits for the process to exit. CPU time used after the last sample is not counted. */
    MeasuredProcess awaitExit() throws InterruptedException {
        while (!process.waitFor(getSampleIntervalMillis(), TimeUnit.MILLISECONDS)) {
            sampleUsage();
        }
        return this;
    }

    /** Sampling slows down for long runs, where it would cost CPU time and add little precision. */
    private int getSampleIntervalMillis() {
        return getWallSeconds() < 10 ? SAMPLE_INTERVAL_MILLIS : LONG_RUN_SAMPLE_INTERVAL_MILLIS;
    }

    /** Updates the CPU time and peak memory from {@code /proc}. */
    MeasuredProcess sampleUsage() {
        Stream.concat(Stream.of(process.toHandle()), process.descendants()).forEach(handle -> {
            handle.info().totalCpuDuration().ifPresent(time -> cpuTimeByPid.put(handle.pid(), time));
            try {
                Matcher matcher =
                        PEAK_RSS_PATTERN.matcher(Files.readString(Path.of("/proc", "" + handle.pid(), "status")));
                peakRssBytes.accumulateAndGet(matcher.find() ? Long.parseLong(matcher.group(1)) << 10 : 0, Math::max);
            } catch (IOException _) {
                // The process has exited, so its previous sample is final.
            }
        });
        return this;
    }

    /** Sends SIGKILL and waits for the process to exit. */
    void kill() throws InterruptedException {
        process.toHandle().destroyForcibly();
        awaitExit();
    }

    /** Sends SIGTERM and waits for the process to exit. */
    void terminate() throws InterruptedException {
        process.toHandle().destroy();
        awaitExit();
    }

    double getWallSeconds() {
        return (endNanos.getNow(System.nanoTime()) - startNanos) / 1e9;
    }

    double getCpuSeconds() {
        return cpuTimeByPid.values().stream().mapToLong(Duration::toMillis).sum() / 1e3;
    }

    long getPeakRssBytes() {
        return peakRssBytes.get();
    }

    void requireAlive() {
        if (!process.isAlive()) {
            throw createExitException();
        }
    }

    private IllegalStateException createExitException() {
        return new IllegalStateException("process exited with code " + getExitCode() + ": " + getStderrPrefix());
    }

    int getExitCode() {
        return process.exitValue();
    }

    /** Returns the first {@link #MAX_CAPTURED_BYTES} of standard output. */
    String getStdoutPrefix() {
        return stdoutPrefix.join();
    }

    String getStderrPrefix() {
        return stderrPrefix.join();
    }
}
