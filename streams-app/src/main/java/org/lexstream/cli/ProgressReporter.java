package org.lexstream.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.admin.RefreshService;
import org.lexstream.protocol.RefreshPhase;

/** Prints the steps of a long operation to standard error: as progress bars on a terminal, and otherwise as lines. */
final class ProgressReporter implements AutoCloseable {
    private static final String CLEAR_LINE = "\r\033[K";
    private static final int BAR_WIDTH = 100;
    private static final int BAR_UPDATE_INTERVAL_MILLIS = 200;

    private final PrintWriter err;
    private final boolean isTerminal = Terminal.isAttached();
    private final long startNanos = System.nanoTime();
    private @Nullable ProgressBar bar;
    private String currentStep = "";
    private double listsPublishedSeconds = Double.POSITIVE_INFINITY;

    ProgressReporter(PrintWriter err) {
        this.err = err;
    }

    /** Reports the progress of {@code step}. A different step name completes the previous step. */
    void updateStep(String step, long completed, long total) {
        if (!step.equals(currentStep)) {
            startStep(step, total);
        }
        if (bar != null) {
            bar.maxHint(Math.max(completed, total)).stepTo(completed);
        }
    }

    private void startStep(String step, long total) {
        completeBar();
        currentStep = step;
        if (isTerminal) {
            bar = new ProgressBarBuilder()
                    .setTaskName("%-10s".formatted(step))
                    .setInitialMax(total)
                    .setStyle(ProgressBarStyle.ASCII)
                    .hideEta()
                    .setUpdateIntervalMillis(BAR_UPDATE_INTERVAL_MILLIS)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, BAR_WIDTH))
                    .build();
        } else {
            err.printf(Locale.ROOT, "%5.1f s  %s%n", getElapsedSeconds(), step);
        }
    }

    /** Prints {@code message} on its own line, above the progress bar if there is one. */
    void printMessage(String message) {
        err.println(bar == null ? message : CLEAR_LINE + message);
    }

    double getElapsedSeconds() {
        return (System.nanoTime() - startNanos) / 1e9;
    }

    /** Runs a full refresh and reports its phases. Returns the elapsed seconds at which its input was counted. */
    double runRefresh(RefreshService refreshes) throws InterruptedException {
        long requestId = refreshes.requestRefresh();
        refreshes.awaitCounted(requestId, status -> updateStep("counting", status.tokens(), status.receivedTokens()));
        double countingSeconds = getElapsedSeconds();
        refreshes.awaitPublished(requestId, this::updatePhase);
        completeBar();
        return countingSeconds;
    }

    /** Returns the elapsed seconds at which {@link #runRefresh} had published every list and vector. */
    double getListsPublishedSeconds() {
        return Math.min(listsPublishedSeconds, getElapsedSeconds());
    }

    /** On a terminal, all phases share one bar. */
    private void updatePhase(RefreshPhase phase) {
        if (phase.compareTo(RefreshPhase.FINAL_LISTS) > 0) {
            listsPublishedSeconds = getListsPublishedSeconds();
        }
        List<RefreshPhase> phases = List.of(RefreshPhase.values());
        updateStep(isTerminal ? "ranking" : phase.getDisplayName(), phases.indexOf(phase), phases.size());
        if (bar != null) {
            bar.setExtraMessage(phase.getDisplayName());
        }
    }

    private void completeBar() {
        if (bar != null) {
            bar.stepTo(bar.getMax()).close();
            bar = null;
        }
    }

    @Override
    public void close() {
        completeBar();
    }
}
