package org.lexstream.upgrade;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.lexstream.io.ByteSource;
import org.lexstream.protocol.Topic;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The steps of a {@link StateRewrite} that convert the topics of a format-1 lexicon. */
final class FormatUpgrade {
    private static final Logger LOG = LoggerFactory.getLogger(FormatUpgrade.class);

    private FormatUpgrade() {}

    /**
     * Repairs the input topics, deletes the rows that the replay recomputes, and converts the others. The first two steps
     * are idempotent; the last is left uncommitted. Returns the group offsets at which the replay starts.
     */
    static Map<TopicPartition, Long> run(RewriteContext context) {
        LOG.info("upgrade: checking the input topics against the stores");
        new InputRepair(context).run();
        context.writer().commit();

        LOG.info("upgrade: deleting the old counts");
        for (Topic topic : Topic.inCategories(Topic.Category.STATE)) {
            if (!StateConverter.TOPICS.contains(topic)) {
                context.deleteRows(topic, _ -> false);
            }
        }

        LOG.info("upgrade: converting published entries and article states");
        new StateConverter(context).convert();
        return computeReplayOffsets(context);
    }

    /** The articles topic is resumed and not rewound, since the states of its articles are kept. */
    private static Map<TopicPartition, Long> computeReplayOffsets(RewriteContext context) {
        TopicSnapshot snapshot = context.snapshot();
        Map<TopicPartition, Long> offsets = context.computeReplayOffsets();
        snapshot.getPartitions(Topic.ARTICLES)
                .forEach(partition -> offsets.put(partition, snapshot.getCommittedOffset(partition)));
        findUnroutedArticleTimestamps(snapshot).forEach((partitionNumber, timestamp) -> {
            TopicPartition partition =
                    new TopicPartition(context.cluster().getTopicName(Topic.ARTICLES), partitionNumber);
            long offset = requireNonNull(context.topics()
                    .fetchOffsets(
                            List.of(Topic.ARTICLES),
                            OffsetSpec.forTimestamp(timestamp),
                            IsolationLevel.READ_UNCOMMITTED)
                    .get(partition));
            if (offset >= 0) {
                offsets.merge(partition, offset, Math::min);
            }
        });
        return offsets;
    }

    /** Returns, by partition of the articles topic, the oldest timestamp of an article that was still in transit. */
    private static Map<Integer, Long> findUnroutedArticleTimestamps(TopicSnapshot snapshot) {
        Map<Integer, Long> timestamps = new HashMap<>();
        for (TopicPartition partition : snapshot.getPartitions(Topic.BY_ARTICLE)) {
            snapshot.forEachRecord(partition, snapshot.getCommittedOffset(partition), record -> {
                if (record.value() != null) {
                    Format1.Version version = Format1.Version.read(new ByteSource(record.value()));
                    timestamps.merge(version.partition(), version.timestamp(), Math::min);
                }
            });
        }
        return timestamps;
    }
}
