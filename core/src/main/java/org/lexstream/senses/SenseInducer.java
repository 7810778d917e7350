package org.lexstream.senses;

import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.IndexedRecord;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.TokenPattern;
import org.lexstream.concordance.index.TokenReader;
import org.lexstream.distributional.embeddings.SparseVector;
import org.lexstream.distributional.fusion.RankFusion;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Induces the senses of words. A result depends only on the occurrences and the model. The instance caches the lemmas
 * that it has read, so callers reuse it for many words. Not thread-safe.
 */
public final class SenseInducer {
    /** The word classes that have senses. */
    public static final List<WordClass> CLASSES = List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ);

    /** The number of distinct sentences that a word needs to have senses. */
    public static final int MIN_SENTENCES = 50;

    /** The size of the uniform part of a sample, from which shares are estimated. */
    private static final int UNIFORM_SAMPLE_SIZE = 350;

    /** The size of the part with recent sentences, in which a new sense is frequent long before it is so overall. */
    private static final int RECENT_SAMPLE_SIZE = 100;

    /** The recent part is the newest of a uniform sample of this size, so that it does not cover only a few stories. */
    private static final int RECENT_POOL_SIZE = 1_350;

    private final TokenTable table = new TokenTable();
    private final TokenReader reader = new TokenReader(table::internEntry);
    private final CollocateCounter collocateCounter;
    private final LongFunction<@Nullable Profile> profileReader;

    /** {@code profileReader} returns the current profile of a word id, or null if it has none. */
    public SenseInducer(LanguageProfile language, LongFunction<@Nullable Profile> profileReader) {
        this.profileReader = profileReader;
        collocateCounter = new CollocateCounter(language.stopWords());
    }

    /** Returns whether {@code word} gets senses once it has {@link #MIN_SENTENCES}. A multiword term does not. */
    public static boolean isEligible(Word word) {
        return CLASSES.contains(word.pos()) && !word.lemma().contains(" ");
    }

    /** Returns the senses of a sample of all uses of {@code word}; empty if it has too few. */
    public Optional<Induction> induceSenses(Word word, IndexSnapshot snapshot, ContextModel model) {
        List<Occurrence> pool = snapshot.findOccurrences(TokenPattern.ofWord(word), RecordFilter.ALL)
                .sample(RECENT_POOL_SIZE);
        if (pool.size() <= UNIFORM_SAMPLE_SIZE + RECENT_SAMPLE_SIZE) {
            return induceSenses(word, pool, model);
        }
        List<Occurrence> sample = new ArrayList<>(pool.subList(0, UNIFORM_SAMPLE_SIZE));
        sample.addAll(selectNewest(pool.subList(UNIFORM_SAMPLE_SIZE, pool.size())));
        return Optional.of(induceSenses(word, sample, UNIFORM_SAMPLE_SIZE, model));
    }

    /** Returns the senses of {@code occurrences}, which are uses of {@code word}; empty if they are too few. */
    public Optional<Induction> induceSenses(Word word, List<Occurrence> occurrences, ContextModel model) {
        return occurrences.size() < MIN_SENTENCES
                ? Optional.empty()
                : Optional.of(induceSenses(word, occurrences, occurrences.size(), model));
    }

    /** Undated occurrences count as the oldest. Of equally old ones, the first in {@code pool} are taken. */
    private static List<Occurrence> selectNewest(List<Occurrence> pool) {
        long[] keys = new long[pool.size()];
        for (int index = 0; index < keys.length; index++) {
            IndexedRecord record = pool.get(index).getRecord();
            keys[index] = (long) (record.hasDate() ? -record.day() : Integer.MAX_VALUE) << Integer.SIZE | index;
        }
        Arrays.sort(keys);
        return Arrays.stream(keys, 0, RECENT_SAMPLE_SIZE)
                .mapToObj(key -> pool.get((int) key))
                .toList();
    }

    /** Returns the sentences of {@code occurrences}, in their order. */
    public SentenceSample readSentences(List<Occurrence> occurrences) {
        SentenceSample sample = new SentenceSample(table);
        occurrences.forEach(occurrence -> sample.addSentence(reader, occurrence));
        return sample;
    }

    /** Returns the row of a word in the matrix from which a model is trained. */
    SparseVector readContexts(long wordId) {
        return ProfileContexts.toVector(profileReader.apply(wordId));
    }

    private Induction induceSenses(Word word, List<Occurrence> occurrences, int uniformCount, ContextModel model) {
        SentenceSample sample = readSentences(occurrences);
        long wordId = word.computeId();
        OccurrenceVectors vectors =
                OccurrenceVectors.encode(sample, model, SelfInfluence.of(wordId, () -> readContexts(wordId), model));
        int[] recordNumbers = numberRecords(occurrences);
        SphericalKMeans clusters = new SenseClusterer(vectors, recordNumbers).findSenses();
        int senseCount = clusters.getClusterCount();
        double[] counts = new double[senseCount];
        Arrays.stream(clusters.getLabels(), 0, uniformCount).forEach(cluster -> counts[cluster]++);
        IntList clustersBySize = IntList.of(RankFusion.sortByScore(counts));
        int[] senseIndexes =
                Arrays.stream(clusters.getLabels()).map(clustersBySize::indexOf).toArray();
        return new Induction(
                occurrences,
                sample,
                senseIndexes,
                computeTypicalities(clusters),
                computeShares(counts, clustersBySize, uniformCount),
                collocateCounter.findCollocates(sample, senseIndexes, senseCount, recordNumbers, model),
                senseCount == 1 ? null : SenseTagger.train(model, sample, senseIndexes, senseCount));
    }

    /** Numbers the records from 0, in order of their first occurrence. */
    static int[] numberRecords(List<Occurrence> occurrences) {
        Object2IntOpenHashMap<String> numbers = new Object2IntOpenHashMap<>(occurrences.size());
        return occurrences.stream()
                .mapToInt(occurrence ->
                        numbers.computeIfAbsent(occurrence.getRecord().key(), _ -> numbers.size()))
                .toArray();
    }

    /** Rounds each share to at least 0.01. The first takes the remainder, so that they add up to 1. */
    private static float[] computeShares(double[] counts, IntList clustersBySize, int totalCount) {
        float[] shares = new float[counts.length];
        long remainingPercent = 100;
        for (int sense = counts.length - 1; sense > 0; sense--) {
            long percent = Math.max(1, (long) (100 * counts[clustersBySize.getInt(sense)] / totalCount));
            shares[sense] = percent / 100f;
            remainingPercent -= percent;
        }
        shares[0] = remainingPercent / 100f;
        return shares;
    }

    private static float[] computeTypicalities(SphericalKMeans clusters) {
        int[] labels = clusters.getLabels();
        float[][] cosines = new float[clusters.getClusterCount()][];
        Arrays.setAll(cosines, clusters::computeCosines);
        float[] typicalities = new float[labels.length];
        for (int row = 0; row < labels.length; row++) {
            float maxOtherCosine = 0;
            for (int cluster = 0; cluster < cosines.length; cluster++) {
                maxOtherCosine =
                        cluster == labels[row] ? maxOtherCosine : Math.max(maxOtherCosine, cosines[cluster][row]);
            }
            typicalities[row] = cosines[labels[row]][row] - maxOtherCosine;
        }
        return typicalities;
    }
}
