package org.lexstream.topology.coordinator;

import java.time.LocalDate;
import java.util.SortedMap;
import java.util.TreeMap;
import org.lexstream.config.Settings;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage.DocumentDates;
import org.lexstream.protocol.SingletonKey;
import org.lexstream.protocol.Tables;
import org.lexstream.topology.support.TaskContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Stores the date histograms that the document tasks send at each barrier, and derives the retention window. */
final class RetentionTracker {
    private static final Logger LOG = LoggerFactory.getLogger(RetentionTracker.class);

    private final TaskContext task;
    private final StateTable<String, DocumentDates> reports;
    private final StateTable<SingletonKey, Long> strayCounts;

    RetentionTracker(TaskContext task) {
        this.task = task;
        reports = task.tables().open(Tables.DATE_REPORTS);
        strayCounts = task.tables().open(Tables.STRAY_DATE_COUNT);
    }

    void recordDates(DocumentDates report) {
        if (!report.equals(reports.get(report.task()))) {
            reports.put(report.task(), report);
        }
    }

    /** Returns the last day before the window, and publishes the number of stray dates. */
    long computeExpiredDay() {
        RetentionWindow window = task.getSettings()
                .get(Settings.RETENTION)
                .map(length -> RetentionWindow.compute(length, sumReports()))
                .orElse(RetentionWindow.UNBOUNDED);
        if (window.strayCount() != strayCounts.getOrDefault(SingletonKey.KEY, 0L)) {
            strayCounts.put(SingletonKey.KEY, window.strayCount());
            if (window.strayCount() > 0) {
                LOG.warn(
                        "{} documents are dated long after all others. They are kept, but the retention window still starts on {}",
                        window.strayCount(),
                        LocalDate.ofEpochDay(window.expiredDay() + 1));
            }
        }
        return window.expiredDay();
    }

    private SortedMap<Long, Long> sumReports() {
        SortedMap<Long, Long> countsByDay = new TreeMap<>();
        reports.forEach(
                (_, report) -> report.countsByDay().forEach((day, count) -> countsByDay.merge(day, count, Long::sum)));
        return countsByDay;
    }
}
