package org.lexstream.benchmark;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.apache.commons.math3.stat.StatUtils;

/** Prints results to standard output as a Markdown table. */
final class BenchmarkReport {
    private BenchmarkReport() {}

    static void printHeader() {
        printLine("%d cores, Java %s%n", Runtime.getRuntime().availableProcessors(), Runtime.version());
        printLine(
                "| Measurement | Wall (s) | CPU (s) | Peak memory (MiB) | Disk (MiB) | Notes |%n|---|--:|--:|--:|--:|---|");
    }

    static void printRow(String name, MeasuredProcess process, long diskBytes, String notes) {
        printLine(
                "| %s | %.2f | %.1f | %d | %s | %s |",
                name,
                process.getWallSeconds(),
                process.getCpuSeconds(),
                process.getPeakRssBytes() >> 20,
                diskBytes == 0 ? "" : diskBytes >> 20,
                notes.replace('\n', ' '));
    }

    static void printRow(String name, double seconds, String notes) {
        printLine("| %s | %.2f | | | | %s |", name, seconds, notes);
    }

    static void printLatencies(String name, double[] latencyMillis) {
        printRow(name, StatUtils.sum(latencyMillis) / 1e3, formatPercentiles(latencyMillis, "ms"));
    }

    /** Formats the median, tail percentiles, maximum and count of {@code values}. */
    static String formatPercentiles(double[] values, String unit) {
        return String.format(
                Locale.ROOT,
                "p50 %.2f, p95 %.2f, p99 %.2f, max %.2f %s, n = %d",
                StatUtils.percentile(values, 50),
                StatUtils.percentile(values, 95),
                StatUtils.percentile(values, 99),
                StatUtils.max(values),
                unit,
                values.length);
    }

    @FormatMethod
    private static void printLine(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
