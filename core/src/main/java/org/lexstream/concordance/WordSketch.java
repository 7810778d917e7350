package org.lexstream.concordance;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.Occurrences;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.Relation;
import org.lexstream.concordance.index.TokenPattern;

/**
 * The collocations of one word or phrase, scored by logDice (Rychlý 2008): {@code 14 + log2(2 fxy / (fx + fy))}, where
 * {@code fxy} counts the collocation, {@code fx} the {@link Occurrences} of the word, and {@code fy} all tokens of the
 * collocate in the classes that it has there. Thread-safe.
 */
public final class WordSketch {
    private static final double MAX_LOG_DICE = 14;

    /** A word with fewer occurrences has collocations that were seen once. */
    private static final int MIN_OCCURRENCES_FOR_REPEATS = 20;

    /** {@code score} is an upper bound until {@code isExact}. */
    private record QueueEntry(Collocation collocation, double score, boolean isExact) {}

    /** A bound precedes an equal score, so that ties are broken among exact scores. */
    private static final Comparator<QueueEntry> HIGHEST_FIRST = Comparator.comparingDouble(
                    (QueueEntry entry) -> -entry.score)
            .thenComparing(QueueEntry::isExact)
            .thenComparingInt(entry -> -entry.collocation.getCount())
            .thenComparingLong(entry -> entry.collocation.getLemmaHash())
            .thenComparing(entry -> entry.collocation.getRelation().getName());

    private final IndexSnapshot snapshot;
    private final Occurrences occurrences;

    private final Map<Relation, Long2ObjectOpenHashMap<Collocation>> collocations = new HashMap<>();

    /** Returns the sketch of {@code pattern}. The queries for one word share it. */
    public static WordSketch of(IndexSnapshot snapshot, TokenPattern pattern) {
        return snapshot.getOrCompute(WordSketch.class, pattern, () -> new WordSketch(snapshot, pattern));
    }

    private WordSketch(IndexSnapshot snapshot, TokenPattern pattern) {
        this.snapshot = snapshot;
        this.occurrences = snapshot.findOccurrences(pattern, RecordFilter.ALL);

        occurrences.forEach(occurrence -> {
            long exampleScore = (long) occurrence.getQuality() << 56 | occurrences.computePriority(occurrence) >>> 7;
            occurrence.visitCollocates((relation, key, lemmaHash, flags) ->
                    getOrCreate(relation, lemmaHash).add(occurrence, key, flags, exampleScore));
        });
    }

    private Collocation getOrCreate(Relation relation, long lemmaHash) {
        Long2ObjectOpenHashMap<Collocation> byLemma =
                collocations.computeIfAbsent(relation, _ -> new Long2ObjectOpenHashMap<>());
        Collocation collocation = byLemma.get(lemmaHash);
        if (collocation == null) {
            collocation = new Collocation(relation, lemmaHash);
            byLemma.put(lemmaHash, collocation);
        }
        return collocation;
    }

    public Occurrences getOccurrences() {
        return occurrences;
    }

    /** Returns the relations of the word, the most frequent first. */
    public List<Relation> listRelations() {
        Map<Relation, Integer> counts = new HashMap<>();
        collocations.keySet().forEach(relation -> counts.put(relation, countUses(relation)));
        return counts.keySet().stream()
                .sorted(Comparator.comparingInt((Relation relation) -> -counts.getOrDefault(relation, 0))
                        .thenComparing(Relation::getName))
                .toList();
    }

    /** Returns whether {@link #rankCollocations} has any for {@code relation}. */
    public boolean hasCollocations(Relation relation) {
        return getCollocations(relation).stream().anyMatch(this::isRepeated);
    }

    /** Returns the sum of the counts of all collocations in {@code relation}. */
    public int countUses(Relation relation) {
        return getCollocations(relation).stream()
                .mapToInt(Collocation::getCount)
                .sum();
    }

    /** Returns the collocation of this word that has the relation and the collocate of {@code other}. */
    public @Nullable Collocation findMatching(Collocation other) {
        return find(other.getRelation(), other.getLemmaHash());
    }

    @Nullable
    Collocation find(Relation relation, long lemmaHash) {
        Long2ObjectOpenHashMap<Collocation> byLemma = collocations.get(relation);
        return byLemma == null ? null : byLemma.get(lemmaHash);
    }

    public double computeLogDice(Collocation collocation) {
        if (Double.isNaN(collocation.getCachedLogDice())) {
            collocation.cacheLogDice(computeLogDice(
                    collocation.getCount(),
                    Math.max(
                            collocation.getCount(),
                            collocation
                                    .listKeys()
                                    .longStream()
                                    .map(snapshot::countTokens)
                                    .sum())));
        }
        return collocation.getCachedLogDice();
    }

    /** Returns the logDice of {@code collocation} if its collocate occurred nowhere else. */
    double computeUpperBound(Collocation collocation) {
        return computeLogDice(collocation.getCount(), collocation.getCount());
    }

    private double computeLogDice(int count, long collocateFrequency) {
        return MAX_LOG_DICE
                + StrictMath.log(2.0 * count / (occurrences.size() + collocateFrequency)) / StrictMath.log(2);
    }

    /** Returns the repeated collocations in {@code relation} by descending logDice. The stream is lazy. */
    public Stream<Collocation> rankCollocations(Relation relation) {
        return rank(
                getCollocations(relation).stream().filter(this::isRepeated),
                this::computeUpperBound,
                this::computeLogDice);
    }

    /** Returns the repeated collocations of all relations, in unspecified order. */
    Stream<Collocation> streamCollocations() {
        return collocations.values().stream()
                .flatMap(byLemma -> byLemma.values().stream())
                .filter(this::isRepeated);
    }

    boolean isRepeated(Collocation collocation) {
        return collocation.getCount() > 1 || occurrences.size() < MIN_OCCURRENCES_FOR_REPEATS;
    }

    private Collection<Collocation> getCollocations(Relation relation) {
        Long2ObjectOpenHashMap<Collocation> byLemma = collocations.get(relation);
        return byLemma == null ? List.of() : byLemma.values();
    }

    /**
     * Sorts {@code candidates} lazily by descending {@code score}. A score reads every segment, so it is computed only
     * once the candidate's {@code upperBound} is the highest.
     */
    static Stream<Collocation> rank(
            Stream<Collocation> candidates,
            ToDoubleFunction<Collocation> upperBound,
            ToDoubleFunction<Collocation> score) {
        PriorityQueue<QueueEntry> queue = new PriorityQueue<>(HIGHEST_FIRST);
        candidates.forEach(
                candidate -> queue.add(new QueueEntry(candidate, upperBound.applyAsDouble(candidate), false)));
        return Stream.generate(() -> {
                    while (!queue.isEmpty() && !queue.element().isExact) {
                        Collocation next = queue.remove().collocation;
                        queue.add(new QueueEntry(next, score.applyAsDouble(next), true));
                    }
                    return queue.remove().collocation;
                })
                .limit(queue.size());
    }
}
