package org.lexstream.topology.coordinator;

import java.time.Instant;
import java.util.List;
import org.lexstream.avro.Change;
import org.lexstream.codec.EntryMapper;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.ControlMessage.TrendsDetected;
import org.lexstream.protocol.RefreshStatus;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.text.Word;
import org.lexstream.topology.support.TaskContext;

/** Writes each trend to the changes topic once, however many reports and instances detect it. */
final class TrendEventPublisher {
    /** A word is published again after it has been in no report for this many days of document time. */
    private static final int REPEAT_AFTER_DAYS = 90;

    private final TaskContext task;
    private final StateTable<String, Long> lastReportedDays;

    TrendEventPublisher(TaskContext task) {
        this.task = task;
        this.lastReportedDays = task.tables().open(Tables.REPORTED_TRENDS);
    }

    void publish(TrendsDetected trends) {
        for (TrendsDetected.Event event : trends.events()) {
            String key = event.kind() + " " + event.lemma();
            long lastDay = lastReportedDays.getOrDefault(key, RefreshStatus.NO_DAY);
            if (trends.day() > lastDay) {
                lastReportedDays.put(key, trends.day());
            }
            if (trends.day() - lastDay > REPEAT_AFTER_DAYS) {
                Change change = new Change(
                        event.lemma(),
                        EntryMapper.toPos(event.pos()),
                        event.kind(),
                        event.neighbors(),
                        List.of(),
                        false,
                        0L,
                        Instant.ofEpochMilli(task.scheduler().getCurrentMillis()));
                task.output()
                        .publish(
                                TypedTopic.CHANGES,
                                EntryMapper.toEntryKey(new Word(event.lemma(), event.pos())),
                                change);
            }
        }
    }
}
