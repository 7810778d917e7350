package org.lexstream.distributional.weighting;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.LiteralMapping;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.CooccurrenceRow;
import org.lexstream.distributional.counting.PairCounts;
import org.lexstream.distributional.counting.Reservoir;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/** Builds {@link Profile}s from rows of counts, against one snapshot of the marginals. */
public final class ProfileBuilder {
    public static final int MAX_FORMS = 12;
    /** Leaves room in a record for the word and its sentence references. */
    private static final int MAX_VARIABLE_BYTES = 900_000;

    /** The maximum size of an index or a length: three bytes hold more symbols than a record can. */
    private static final int MAX_VARINT_BYTES = 3;

    /** The maximum size of a kind, a lemma and a weight. */
    private static final int MAX_CONTEXT_BYTES = 8;

    private static final int MAX_SENTENCE_REFERENCES = 20;
    /** The bits of a context hash that break a tie between weights. */
    private static final int HASH_BITS = 51;

    private final Vocabulary vocabulary;
    private final WeightingConfig config;
    private final PpmiWeighter weighter;
    private final EntryFilter filter;

    public ProfileBuilder(ContextMarginals marginals, Vocabulary vocabulary, WeightingConfig config) {
        this.vocabulary = vocabulary;
        this.config = config;
        this.weighter = new PpmiWeighter(marginals, vocabulary, config);
        this.filter = new EntryFilter(marginals, vocabulary, config);
    }

    /**
     * Returns the profile of a word whose {@code frequency} is at least the threshold, or null if the entry filter rejects
     * it or none of its contexts has a positive weight.
     */
    public @Nullable Profile buildProfile(CooccurrenceRow row, long frequency) {
        return filter.accepts(row, frequency) ? buildUnfilteredProfile(row, frequency) : null;
    }

    /** Returns the profile of any word, or null if none of its contexts has a positive weight. */
    public @Nullable Profile buildUnfilteredProfile(CooccurrenceRow row, long frequency) {
        int[] weights = weighter.computeWeights(row.getWord().pos(), row.getPairs());
        List<Reservoir.Sample> samples = row.getReservoir().getSamples(config.maxSamples());
        // Only abnormally long tokens or sentences make a profile exceed the record size limit.
        for (int halvings = 0; ; halvings++) {
            Profile profile = encodeProfile(
                    row,
                    frequency,
                    weights,
                    Math.max(1, config.maxContexts() >> halvings),
                    samples.subList(0, samples.size() >> halvings));
            if (profile.vectors().stream().noneMatch(ByteSource::hasRemaining)) {
                return null;
            }
            if (computeMaxVariableBytes(profile) <= MAX_VARIABLE_BYTES) {
                return profile;
            }
        }
    }

    private Profile encodeProfile(
            CooccurrenceRow row, long frequency, int[] weights, int maxContexts, List<Reservoir.Sample> samples) {
        LiteralMapping mapping = vocabulary.getLiteralMapping();
        ByteSink windows = new ByteSink();
        samples.forEach(sample -> windows.writeSection(sample.translate(mapping).window()));
        List<ByteSource> vectors = groupByChannel(row.getPairs(), weights).stream()
                .map(pairIndexes -> encodeVector(row.getPairs(), weights, pairIndexes, maxContexts, mapping))
                .toList();
        ByteSink symbols = mapping.writeAndClear(new ByteSink());
        List<Profile.SentenceReference> references = samples.stream()
                .limit(MAX_SENTENCE_REFERENCES)
                .map(sample -> new Profile.SentenceReference(sample.priority(), sample.pointer()))
                .toList();
        List<Profile.FormCount> forms = Profile.FormCount.sortByCount(row.getFormCounts()).stream()
                .limit(MAX_FORMS)
                .toList();
        return new Profile(
                row.getWord(),
                frequency,
                forms,
                references,
                new ByteSource(symbols.array(), 0, symbols.size()),
                vectors,
                new ByteSource(windows.toArray()));
    }

    /** Bounds the size of the forms, symbols, vectors and windows. The actual size depends on the order of the symbols. */
    private static int computeMaxVariableBytes(Profile profile) {
        int contextCount = profile.vectors().stream()
                        .mapToInt(ProfileBuilder::countVarints)
                        .sum()
                / 3;
        int formBytes = profile.forms().stream()
                .mapToInt(form -> form.text().getBytes(UTF_8).length)
                .sum();
        return formBytes
                + profile.symbols().remaining()
                + MAX_CONTEXT_BYTES * contextCount
                + MAX_VARINT_BYTES * countVarints(profile.windows());
    }

    private static int countVarints(ByteSource bytes) {
        int count = 0;
        for (int i = bytes.position(); i < bytes.position() + bytes.remaining(); i++) {
            // Only the last byte of a varint has a clear high bit.
            count += ~bytes.array()[i] >>> 31;
        }
        return count;
    }

    /** Returns the indexes of the pairs with a positive weight, for each of {@link Channel#COMPARED}. */
    private List<IntArrayList> groupByChannel(PairCounts pairs, int[] weights) {
        List<IntArrayList> groups = Channel.COMPARED.stream()
                .map(_ -> new IntArrayList(weights.length / 2))
                .toList();
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] > 0) {
                groups.get(vocabulary.getChannel(pairs.getContext(i)).getCode()).add(i);
            }
        }
        return groups;
    }

    /** Encodes the highest-weighted of {@code pairIndexes}. */
    private ByteSource encodeVector(
            PairCounts pairs, int[] weights, IntArrayList pairIndexes, int maxContexts, SymbolMapping mapping) {
        if (pairIndexes.size() > maxContexts) {
            pruneContexts(pairs, weights, pairIndexes, maxContexts);
        }
        ByteSink out = new ByteSink();
        for (int i = 0; i < pairIndexes.size(); i++) {
            int pair = pairIndexes.getInt(i);
            long context = pairs.getContext(pair);
            out.writeVarint(mapping.mapLabel(Vocabulary.getKind(context)))
                    .writeIndex(mapping.mapLemma(Vocabulary.getLemma(context)))
                    .writeIndex(weights[pair]);
        }
        return new ByteSource(out.array(), 0, out.size());
    }

    /** Keeps the {@code maxContexts} highest weights in {@code pairIndexes}, and among equal ones the higher content hashes. */
    private void pruneContexts(PairCounts pairs, int[] weights, IntArrayList pairIndexes, int maxContexts) {
        int[] histogram = new int[1 << PpmiWeighter.WEIGHT_BITS];
        pairIndexes.forEach((int pair) -> histogram[weights[pair]]++);
        int weight = histogram.length - 1;
        int freeCount = maxContexts;
        while (histogram[weight] < freeCount) {
            freeCount -= histogram[weight--];
        }
        int minWeight = weight;
        IntToLongFunction getHash =
                pair -> vocabulary.getContextHash(pairs.getContext(pair)) >>> (Long.SIZE - HASH_BITS);
        long[] tiedHashes = pairIndexes
                .intStream()
                .filter(pair -> weights[pair] == minWeight)
                .mapToLong(getHash)
                .sorted()
                .toArray();
        long minHash = tiedHashes[tiedHashes.length - freeCount];
        pairIndexes.removeIf((int pair) ->
                weights[pair] < minWeight || (weights[pair] == minWeight && getHash.applyAsLong(pair) < minHash));
    }
}
