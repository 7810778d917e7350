package org.lexstream.senses;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.embeddings.SparseVector;
import org.lexstream.distributional.weighting.Profile;

/** Converts a profile to a row of the matrix from which a {@link ContextModel} is trained. */
final class ProfileContexts {
    private ProfileContexts() {}

    /**
     * Returns the position and bag contexts by their {@linkplain ContextSlot#createKey keys}. Each of the two channels
     * has the length ln(frequency), so that well attested words count more. A null profile has no contexts.
     */
    static SparseVector toVector(@Nullable Profile profile) {
        LongArrayList keys = new LongArrayList();
        FloatArrayList values = new FloatArrayList();
        if (profile != null) {
            Vocabulary vocabulary = profile.readVocabulary();
            @Nullable
            ContextSlot[] slots = new ContextSlot[vocabulary.getLabels().size()];
            Arrays.setAll(slots, kind -> ContextSlot.findByKindLabel(vocabulary.getLabel(kind)));
            for (Channel channel : List.of(Channel.POSITION, Channel.BAG)) {
                int start = values.size();
                long[] squaredNorm = {0};
                profile.readVector(channel, (context, weight) -> {
                    keys.add(requireNonNull(slots[Vocabulary.getKind(context)])
                            .createKey(vocabulary.getLemmas().getHash(Vocabulary.getLemma(context))));
                    values.add((float) weight);
                    squaredNorm[0] += weight * weight;
                });
                float factor =
                        (float) (StrictMath.log((double) profile.frequency()) / Math.sqrt((double) squaredNorm[0]));
                for (int index = start; index < values.size(); index++) {
                    values.set(index, factor * values.getFloat(index));
                }
            }
        }
        return new SparseVector(keys.toLongArray(), values.toFloatArray());
    }
}
