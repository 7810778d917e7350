package org.lexstream.senses;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.SentenceQuality;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;

/**
 * Orders the sampled occurrences of a sense as examples: clear cases first, then by the grade of the sentence, then
 * those near a collocate. The criteria are coarse and ties go by the order of the sample, so that the examples of a
 * word survive small changes to the corpus.
 */
final class SenseExampleSelector {
    private static final int MAX_COLLOCATE_DISTANCE = 4;

    /** More than are published, since the caller skips a sentence that is too long. */
    private static final int MAX_CANDIDATES = 6;

    private SenseExampleSelector() {}

    /** Returns the best occurrences of {@code sense}, at most one from each record. */
    static List<Occurrence> selectExamples(Induction induction, int sense, List<Word> collocates) {
        int[] members = IntStream.range(0, induction.occurrences().size())
                .filter(index -> induction.senseIndexes()[index] == sense)
                .toArray();
        float meanTypicality = 0;
        for (int index : members) {
            meanTypicality += induction.typicalities()[index] / members.length;
        }
        LongSet collocateHashes = LongOpenHashSet.toSet(collocates.stream().mapToLong(word -> Hashes.of(word.lemma())));
        long[] keys = new long[members.length];
        for (int member = 0; member < members.length; member++) {
            int index = members[member];
            int quality = induction.occurrences().get(index).getQuality();
            boolean isClear = induction.getSenseCount() == 1 || induction.typicalities()[index] >= meanTypicality;
            long score = (isClear ? 1L << 24 : 0)
                    | (long) (quality / SentenceQuality.LENGTH_WEIGHT) << 16
                    | (hasCollocate(induction.sample(), index, collocateHashes) ? 1 << 8 : 0)
                    | quality;
            keys[member] = -score << Integer.SIZE | index;
        }
        Arrays.sort(keys);
        Set<String> recordKeys = new HashSet<>();
        return Arrays.stream(keys)
                .mapToObj(key -> induction.occurrences().get((int) key))
                .filter(occurrence -> recordKeys.add(occurrence.getRecord().key()))
                .limit(MAX_CANDIDATES)
                .toList();
    }

    private static boolean hasCollocate(SentenceSample sample, int sentence, LongSet collocateHashes) {
        int target = sample.getTarget(sentence);
        int end = Math.min(sample.getWindowEnd(sentence), target + MAX_COLLOCATE_DISTANCE + 1);
        for (int token = Math.max(sample.getWindowStart(sentence), target - MAX_COLLOCATE_DISTANCE);
                token < end;
                token++) {
            if (collocateHashes.contains(sample.getLemmaHash(token))) {
                return true;
            }
        }
        return false;
    }
}
