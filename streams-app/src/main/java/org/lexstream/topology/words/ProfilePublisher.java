package org.lexstream.topology.words;

import java.util.function.Supplier;
import org.lexstream.distributional.counting.RowBucket;
import org.lexstream.distributional.counting.WordFrequencies;
import org.lexstream.distributional.counting.WordFrequencies.EntryStatus;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.distributional.weighting.ProfileBuilder;
import org.lexstream.distributional.weighting.WeightingConfig;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.Tables;
import org.lexstream.topology.support.TaskContext;

/** Weights one word against the current marginals, and publishes or removes its profile. */
final class ProfilePublisher {
    private final TaskContext task;
    private final WordFrequencies frequencies;
    private final DeclaredTermPublisher declaredTerms;
    private final TableWriter<Long, Profile> profiles;

    ProfilePublisher(TaskContext task, WordFrequencies frequencies, DeclaredTermPublisher declaredTerms) {
        this.declaredTerms = declaredTerms;
        this.task = task;
        this.frequencies = frequencies;
        this.profiles = task.tables().openReplicaWriter(Tables.PROFILES);
    }

    /**
     * Evaluates a tracked word, and returns whether it wrote to the replicas.
     *
     * @param bucket supplies the word's row. It is called only for a word at or over the threshold
     */
    boolean updateProfile(long wordId, Supplier<RowBucket> bucket) {
        WeightingConfig config = task.getSettings().getMethodConfig().weighting();
        long count = frequencies.getCount(wordId);
        Profile profile = null;
        EntryStatus status = EntryStatus.BELOW_THRESHOLD;
        if (count >= config.threshold()) {
            RowBucket rows = bucket.get();
            profile = new ProfileBuilder(task.views().getMarginals(), rows.getVocabulary(), config)
                    .buildProfile(rows.readRow(wordId), count);
            status = profile == null ? EntryStatus.REJECTED : EntryStatus.PUBLISHED;
        }
        boolean changed = (profile != null || frequencies.getStatus(wordId) == EntryStatus.PUBLISHED)
                && !declaredTerms.ownsProfile(wordId);
        if (changed) {
            profiles.put(wordId, profile);
        }
        frequencies.markEvaluated(wordId, status);
        return changed;
    }
}
