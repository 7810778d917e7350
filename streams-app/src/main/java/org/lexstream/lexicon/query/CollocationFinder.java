package org.lexstream.lexicon.query;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.Collocation;
import org.lexstream.concordance.SketchComparison;
import org.lexstream.concordance.WordSketch;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.Relation;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.curation.CurationRules;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.query.PatternResolver.Reading;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Finds the collocations of a word, and compares those of two words. Thread-safe. */
public final class CollocationFinder {
    /** The number of relations in a sketch, unless one is asked for. The rest are rare prepositions. */
    private static final int MAX_RELATIONS = 14;

    /** How one word is used in a collocation. {@code example} marks the word. */
    public record Usage(int count, double logDice, Example example) {}

    /**
     * A collocation of one word.
     *
     * @param phrase the collocation with a blank for the word, such as "impose ___"
     * @param collocate the lemma of the other word
     * @param relation as in {@link Relation#getName}
     */
    public record Item(String phrase, String collocate, String relation, int count, double logDice, Example example) {}

    /**
     * The collocations in one relation, by descending logDice.
     *
     * @param count the number of uses in the relation, with any collocate
     */
    public record Group(String relation, String label, int count, List<Item> collocations) {}

    /**
     * The collocations of one word.
     *
     * @param display the lemma in its commonest casing
     * @param pos null for a phrase that is not an entry
     * @param otherRelations the relations that are too rare to be listed unless they are asked for
     */
    public record Sketch(
            String lemma,
            String display,
            @Nullable WordClass pos,
            int frequency,
            List<Group> relations,
            List<String> otherRelations) {}

    /** One sketch for each word that a query text may denote. {@code reason} says why there is none. */
    public record Sketches(List<Sketch> entries, @Nullable String reason) {}

    /** A collocation that both words have. */
    public record SharedItem(String phrase, String collocate, String relation, Usage first, Usage second) {}

    /** One of two compared words, with the collocations that the other lacks or has at most a sixteenth as strongly. */
    public record ComparedWord(
            String lemma, String display, @Nullable WordClass pos, int frequency, List<Item> distinctive) {}

    /** What two words share, and what sets each apart. */
    public record Comparison(List<SharedItem> shared, ComparedWord first, ComparedWord second) {}

    private final LexiconView view;
    private final PatternResolver resolver;

    public CollocationFinder(LexiconView view) {
        this.view = view;
        this.resolver = new PatternResolver(view);
    }

    /** Returns up to {@code limit} collocations in each frequent relation, or only in the one named {@code relation}. */
    public Sketches findCollocations(String text, @Nullable WordClass pos, @Nullable String relation, int limit) {
        if (relation != null) {
            Relation.checkName(relation);
        }
        return view.getReplica().getCorpusIndex().runQuery(snapshot -> {
            SketchReader reader = new SketchReader(snapshot);
            List<Sketch> sketches = resolver.findReadings(text, pos, snapshot).stream()
                    .map(reading -> reader.readSketch(reading, relation, limit))
                    .filter(sketch -> sketch.frequency > 0)
                    .toList();
            return new Sketches(sketches, sketches.isEmpty() ? PatternResolver.describeAbsence(text, pos) : null);
        });
    }

    /**
     * Compares the most likely readings of two texts, in the same word class if they have one. Each list has up to
     * {@code limit} items.
     *
     * @throws BadInputException if a text does not occur
     */
    public Comparison compare(String text, String otherText, @Nullable WordClass pos, int limit) {
        return view.getReplica().getCorpusIndex().runQuery(snapshot -> {
            List<Reading> readings = resolver.findReadings(text, pos, snapshot);
            List<Reading> otherReadings = resolver.findReadings(otherText, pos, snapshot);
            Reading first = readings.stream()
                    .filter(reading -> otherReadings.stream().anyMatch(other -> other.pos() == reading.pos()))
                    .findFirst()
                    .orElse(readings.getFirst());
            Reading second = otherReadings.stream()
                    .filter(other -> other.pos() == first.pos())
                    .findFirst()
                    .orElse(otherReadings.getFirst());
            return new SketchReader(snapshot).compare(first, second, limit);
        });
    }

    /** Converts the collocations of one query to results, which needs their sentences. */
    private final class SketchReader {
        private final IndexSnapshot snapshot;
        private final SentenceReader sentences;
        private final CurationRules rules = view.loadWordRules();

        SketchReader(IndexSnapshot snapshot) {
            this.snapshot = snapshot;
            this.sentences = snapshot.createSentenceReader();
        }

        Sketch readSketch(Reading reading, @Nullable String relationName, int limit) {
            WordSketch sketch = WordSketch.of(snapshot, reading.pattern());
            List<Group> groups = new ArrayList<>();
            List<String> otherRelations = new ArrayList<>();
            for (Relation relation : sketch.listRelations()) {
                if (relationName == null ? groups.size() < MAX_RELATIONS : relationName.equals(relation.getName())) {
                    List<Item> items = readItems(sketch, sketch.rankCollocations(relation))
                            .filter(item -> !item.collocate.equals(reading.lemma()))
                            .limit(limit)
                            .toList();
                    if (!items.isEmpty()) {
                        groups.add(
                                new Group(relation.getName(), relation.getLabel(), sketch.countUses(relation), items));
                    }
                } else if (sketch.hasCollocations(relation)) {
                    otherRelations.add(relation.getName());
                }
            }
            return new Sketch(
                    reading.lemma(),
                    resolver.findDisplayForm(reading, snapshot),
                    reading.pos(),
                    sketch.getOccurrences().size(),
                    groups,
                    otherRelations);
        }

        Comparison compare(Reading first, Reading second, int limit) {
            WordSketch firstSketch = requireSketch(first);
            WordSketch secondSketch = requireSketch(second);
            // That the two words occur with each other says nothing about how they differ.
            Set<String> ownLemmas = Set.copyOf(List.of(first.lemma(), second.lemma()));
            List<SharedItem> shared = new SketchComparison(firstSketch, secondSketch)
                    .rankShared()
                    .flatMap(collocation -> readSharedItem(firstSketch, secondSketch, collocation).stream())
                    .filter(item -> !ownLemmas.contains(item.collocate))
                    .limit(limit)
                    .toList();
            return new Comparison(
                    shared,
                    readComparedWord(first, new SketchComparison(firstSketch, secondSketch), ownLemmas, limit),
                    readComparedWord(second, new SketchComparison(secondSketch, firstSketch), ownLemmas, limit));
        }

        private WordSketch requireSketch(Reading reading) {
            WordSketch sketch = WordSketch.of(snapshot, reading.pattern());
            if (sketch.getOccurrences().size() == 0) {
                throw new BadInputException(PatternResolver.describeAbsence(reading.lemma(), reading.pos()));
            }
            return sketch;
        }

        private ComparedWord readComparedWord(
                Reading reading, SketchComparison comparison, Set<String> ownLemmas, int limit) {
            List<Item> items = readItems(comparison.first(), comparison.rankDistinctive())
                    .filter(item -> !ownLemmas.contains(item.collocate))
                    .limit(limit)
                    .toList();
            return new ComparedWord(
                    reading.lemma(),
                    resolver.findDisplayForm(reading, snapshot),
                    reading.pos(),
                    comparison.first().getOccurrences().size(),
                    items);
        }

        private Optional<SharedItem> readSharedItem(WordSketch first, WordSketch second, Collocation collocation) {
            return readItem(first, collocation)
                    .flatMap(item -> readItem(second, requireNonNull(second.findMatching(collocation)))
                            .map(other -> new SharedItem(
                                    item.phrase, item.collocate, item.relation, toUsage(item), toUsage(other))));
        }

        private Stream<Item> readItems(WordSketch sketch, Stream<Collocation> collocations) {
            return collocations.flatMap(collocation -> readItem(sketch, collocation).stream());
        }

        /** Returns empty if the collocate is blocked, or if its example was withdrawn since the query started. */
        private Optional<Item> readItem(WordSketch sketch, Collocation collocation) {
            Occurrence occurrence = collocation.getExample();
            return sentences
                    .findCollocate(occurrence, collocation.getRelation(), collocation.getKey())
                    .filter(token -> !token.upos().isContent()
                            || !rules.isBlocked(
                                    new Word(token.lemma(), token.upos().toWordClass())))
                    .flatMap(token -> Example.read(sentences, occurrence)
                            .map(example -> new Item(
                                    collocation.formatPhrase(token),
                                    token.lemma(),
                                    collocation.getRelation().getName(),
                                    collocation.getCount(),
                                    Math.round(100 * sketch.computeLogDice(collocation)) / 100.0,
                                    example)));
        }
    }

    private static Usage toUsage(Item item) {
        return new Usage(item.count, item.logDice, item.example);
    }
}
