package org.lexstream.lexicon.query;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.TimeAxis;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.Occurrences;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.TokenPattern;
import org.lexstream.senses.SenseInducer;
import org.lexstream.text.Word;
import org.lexstream.trends.ShiftKind;
import org.lexstream.trends.TrendPeriod;

/** Estimates the shares of the senses of words over time, within one query of the corpus index. Not thread-safe. */
final class SenseShareReader {
    /** The uses that are tagged in the past and in the period. */
    private static final int SAMPLE_SIZE = 400;

    /** The uses that are tagged in each step of a plot, on average. */
    private static final int STEP_SAMPLE_SIZE = 100;

    /** With fewer uses in the past or in the period, a shift is not classified. */
    private static final int MIN_USES = 15;

    /** The past may supply this many times the uses of the period to an induction, so that a new sense stays frequent. */
    private static final int MAX_PAST_TRAINING_FACTOR = 2;

    /** The kind of a shift, and the senses of its word; empty if it has only one. */
    record ShiftSenses(@Nullable ShiftKind kind, List<TrendReport.SenseShare> senses) {}

    private final IndexSnapshot snapshot;
    private final SenseFinder senses;
    private final SenseInducer inducer;

    SenseShareReader(SenseFinder senses, IndexSnapshot snapshot) {
        this.snapshot = snapshot;
        this.senses = senses;
        this.inducer = senses.createInducer();
    }

    /** Returns the shares of the published senses of {@code word}; empty unless it has several. */
    List<ConcordanceFinder.SenseSeries> readSeries(Word word, RecordFilter filter, TimeAxis axis) {
        List<Occurrence> plotted = sampleSteps(snapshot.findOccurrences(TokenPattern.ofWord(word), filter), axis);
        SenseFinder.TaggedOccurrences tagged = senses.tagOccurrences(word, plotted, inducer);
        return IntStream.range(0, tagged.senses().size() > 1 ? tagged.senses().size() : 0)
                .mapToObj(sense -> new ConcordanceFinder.SenseSeries(
                        requireNonNull(tagged.senses().get(sense).id()),
                        tagged.senses().get(sense).label(),
                        word.pos(),
                        computeStepShares(plotted, tagged.senseIndexes(), sense, axis)))
                .toList();
    }

    /**
     * Compares the senses of {@code word} in {@code period} with those before it. A recent sense can be too rare overall to
     * be published, so unless a published sense is new, senses are also induced from both sides in similar numbers.
     *
     * @param axis the steps of the shares; it may be empty
     */
    ShiftSenses classifyShift(Word word, TrendPeriod period, TimeAxis axis) {
        if (!SenseInducer.isEligible(word)) {
            return new ShiftSenses(null, List.of());
        }
        Occurrences all = snapshot.findOccurrences(TokenPattern.ofWord(word), RecordFilter.ALL);
        List<Occurrence> past = sampleDays(all, Integer.MIN_VALUE, period.from().toEpochDay() - 1);
        List<Occurrence> recent =
                sampleDays(all, period.from().toEpochDay(), period.to().toEpochDay());
        if (Math.min(past.size(), recent.size()) < MIN_USES) {
            return new ShiftSenses(null, List.of());
        }
        ShiftSample sample = new ShiftSample(sampleSteps(all, axis), past, recent, axis);
        ShiftSenses published = sample.describe(senses.tagOccurrences(word, sample.listUses(), inducer));
        if (published.kind == ShiftKind.NEW_SENSE) {
            return published;
        }
        List<Occurrence> training = Stream.concat(
                        recent.stream(),
                        past.stream()
                                .limit(Math.max(SenseInducer.MIN_SENTENCES, MAX_PAST_TRAINING_FACTOR * recent.size())))
                .toList();
        ShiftSenses induced = sample.describe(senses.induceSenses(word, training, sample.listUses(), inducer));
        return induced.kind == ShiftKind.NEW_SENSE
                        || published.kind == null
                        || (published.senses.isEmpty() && induced.kind == ShiftKind.SENSE_SHARE)
                ? induced
                : published;
    }

    private record ShiftSample(
            List<Occurrence> plotted, List<Occurrence> past, List<Occurrence> recent, TimeAxis axis) {
        List<Occurrence> listUses() {
            return Stream.of(plotted, past, recent).flatMap(List::stream).toList();
        }

        /** {@code tagged} has the senses of {@link #listUses}. */
        ShiftSenses describe(SenseFinder.TaggedOccurrences tagged) {
            int senseCount = tagged.senses().size();
            if (senseCount < 2) {
                return new ShiftSenses(senseCount == 0 ? null : ShiftKind.NEW_TOPIC, List.of());
            }
            double[] pastShares = computeShares(tagged, plotted.size(), past.size());
            double[] periodShares = computeShares(tagged, plotted.size() + past.size(), recent.size());
            return new ShiftSenses(
                    ShiftKind.classifyShares(pastShares, periodShares),
                    IntStream.range(0, senseCount)
                            .mapToObj(sense -> new TrendReport.SenseShare(
                                    tagged.senses().get(sense).id(),
                                    tagged.senses().get(sense).label(),
                                    ShiftKind.isNewSense(pastShares[sense], periodShares[sense]),
                                    pastShares[sense],
                                    periodShares[sense],
                                    computeStepShares(plotted, tagged.senseIndexes(), sense, axis)))
                            .toList());
        }
    }

    private static List<Occurrence> sampleDays(Occurrences all, long firstDay, long lastDay) {
        return all.filter(use -> use.getRecord().hasDate()
                        && use.getRecord().day() >= firstDay
                        && use.getRecord().day() <= lastDay)
                .sample(SAMPLE_SIZE);
    }

    /** Samples by content hash, at a rate that gives each step about {@link #STEP_SAMPLE_SIZE} uses. */
    private static List<Occurrence> sampleSteps(Occurrences all, TimeAxis axis) {
        Int2IntOpenHashMap stepsByDay = new Int2IntOpenHashMap();
        int[] counts = new int[axis.starts().size()];
        all.forEachRecord((record, count) -> {
            int step = stepsByDay.computeIfAbsent(record.day(), axis::findStep);
            if (step >= 0) {
                counts[step] += count;
            }
        });
        List<Occurrence> sample = new ArrayList<>();
        all.forEach(use -> {
            int step = stepsByDay.get(use.getRecord().day());
            if (step >= 0 && all.computePriority(use) * 0x1p-63 * counts[step] < STEP_SAMPLE_SIZE) {
                sample.add(use);
            }
        });
        return sample;
    }

    private static double[] computeShares(SenseFinder.TaggedOccurrences tagged, int start, int count) {
        int[] counts = new int[tagged.senses().size()];
        Arrays.stream(tagged.senseIndexes(), start, start + count).forEach(sense -> counts[sense]++);
        return Arrays.stream(counts)
                .mapToDouble(senseCount -> computeShare(senseCount, count))
                .toArray();
    }

    /** {@code senseIndexes} starts with those of {@code plotted}. A step without a use has null. */
    private static List<@Nullable Double> computeStepShares(
            List<Occurrence> plotted, int[] senseIndexes, int sense, TimeAxis axis) {
        int[] totals = new int[axis.starts().size()];
        int[] counts = new int[totals.length];
        for (int index = 0; index < plotted.size(); index++) {
            int step = axis.findStep(plotted.get(index).getRecord().day());
            totals[step]++;
            counts[step] += senseIndexes[index] == sense ? 1 : 0;
        }
        List<@Nullable Double> shares = new ArrayList<>();
        for (int step = 0; step < totals.length; step++) {
            shares.add(totals[step] == 0 ? null : computeShare(counts[step], totals[step]));
        }
        return shares;
    }

    /** Rounds to two decimals. */
    private static double computeShare(int count, int total) {
        return Math.round(100.0 * count / total) / 100.0;
    }
}
