package org.lexstream.lexicon.query;

import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.FrequencySeries;
import org.lexstream.concordance.TimeAxis;
import org.lexstream.concordance.TimeInterval;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.Occurrences;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.Relation;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.query.PatternResolver.Reading;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Finds the uses of a word or phrase, in context or as a frequency over time. Thread-safe. */
public final class ConcordanceFinder {
    /** The order of the lines by document date. Undated documents come last in both. */
    public enum Order {
        NEWEST,
        OLDEST
    }

    /**
     * The uses to find.
     *
     * @param text a lemma, an inflected form or a phrase
     * @param pos null for all word classes
     */
    public record Search(String text, @Nullable WordClass pos, RecordFilter filter) {}

    /**
     * Restricts a concordance to one collocation, or to either half of one. A null component sets no restriction.
     *
     * @param collocate a lemma or an inflected form
     * @param relation as in {@link Relation#getName}
     */
    public record CollocateFilter(
            @Nullable String collocate, @Nullable String relation) {
        public static final CollocateFilter ALL = new CollocateFilter(null, null);

        public CollocateFilter {
            if (relation != null) {
                Relation.checkName(relation);
            }
            if (collocate != null && Word.normalize(collocate).contains(" ")) {
                throw new BadInputException(
                        "a collocate is one word, but '%s' has several; search for the whole phrase instead"
                                .formatted(collocate));
            }
        }
    }

    /** One use. {@code left}, {@code match} and {@code right} concatenate to the sentence. */
    public record Line(
            String left,
            String match,
            String right,
            String document,
            @Nullable String date,
            @Nullable String source,
            @Nullable String url) {}

    /**
     * One page of uses.
     *
     * @param display the lemma in its commonest casing
     * @param otherLemmas the other words that the query text is a form of
     * @param total the number of uses on all pages
     * @param nextOffset the offset of the next page; null on the last
     * @param reason why there is no use; null if {@code total} is positive
     */
    public record Concordance(
            String lemma,
            String display,
            @Nullable WordClass pos,
            List<String> otherLemmas,
            int total,
            int offset,
            @Nullable Integer nextOffset,
            List<Line> lines,
            @Nullable String reason) {}

    /**
     * The share of one sense among the uses of a word in the class {@code pos}.
     *
     * @param shares one for each point of the series; null where the word has no use
     */
    public record SenseSeries(String id, String label, WordClass pos, List<@Nullable Double> shares) {}

    /**
     * The frequency of a word. The other components are as in {@link Concordance}.
     *
     * @param senses empty unless they were asked for and the word has several
     */
    public record Frequency(
            String lemma,
            String display,
            @Nullable WordClass pos,
            List<String> otherLemmas,
            FrequencySeries series,
            List<SenseSeries> senses,
            @Nullable String reason) {}

    private record ResolvedSearch(Reading reading, List<String> otherLemmas) {}

    private final LexiconView view;
    private final PatternResolver resolver;
    private final SenseFinder senses;

    public ConcordanceFinder(LexiconView view, SenseFinder senses) {
        this.senses = senses;
        this.view = view;
        this.resolver = new PatternResolver(view);
    }

    /** Returns up to {@code limit} lines after the first {@code offset}. */
    public Concordance findLines(Search search, CollocateFilter collocates, Order order, int offset, int limit) {
        return view.getReplica().getCorpusIndex().runQuery(snapshot -> {
            ResolvedSearch resolved = resolve(search, snapshot);
            Occurrences occurrences =
                    applyFilter(collocates, snapshot.findOccurrences(resolved.reading.pattern(), search.filter));
            SentenceReader reader = snapshot.createSentenceReader();
            List<Line> lines = occurrences.getPage(order == Order.NEWEST, offset, limit).stream()
                    .flatMap(occurrence -> Example.read(reader, occurrence).stream())
                    .map(ConcordanceFinder::toLine)
                    .toList();
            return new Concordance(
                    resolved.reading.lemma(),
                    resolver.findDisplayForm(resolved.reading, snapshot),
                    search.pos,
                    resolved.otherLemmas,
                    occurrences.size(),
                    offset,
                    (long) offset + limit < occurrences.size() ? Integer.valueOf(offset + limit) : null,
                    lines,
                    occurrences.size() > 0 ? null : explainEmptyResult(search, resolved.reading, snapshot));
        });
    }

    /** {@code interval} is null for the shortest that gives a readable number of points. */
    public Frequency computeFrequency(Search search, @Nullable TimeInterval interval, boolean bySense) {
        return view.getReplica().getCorpusIndex().runQuery(snapshot -> {
            ResolvedSearch resolved = resolve(search, snapshot);
            TimeAxis axis = TimeAxis.of(snapshot, search.filter, interval);
            Occurrences occurrences = snapshot.findOccurrences(resolved.reading.pattern(), search.filter);
            FrequencySeries series = FrequencySeries.compute(snapshot, occurrences, search.filter, axis);
            String reason = series.count() > 0 ? null : explainEmptyResult(search, resolved.reading, snapshot);
            return new Frequency(
                    resolved.reading.lemma(),
                    resolver.findDisplayForm(resolved.reading, snapshot),
                    search.pos,
                    resolved.otherLemmas,
                    series,
                    bySense ? readSenseSeries(search, resolved.reading.lemma(), snapshot, axis) : List.of(),
                    reason);
        });
    }

    /** Takes the most likely word class of {@code lemma}. */
    private List<SenseSeries> readSenseSeries(Search search, String lemma, IndexSnapshot snapshot, TimeAxis axis) {
        WordClass pos = resolver.findReadings(search.text, search.pos, snapshot)
                .getFirst()
                .pos();
        return pos == null
                ? List.of()
                : new SenseShareReader(senses, snapshot).readSeries(new Word(lemma, pos), search.filter, axis);
    }

    /** Takes the most likely lemma, in all word classes unless the search names one. */
    private ResolvedSearch resolve(Search search, IndexSnapshot snapshot) {
        List<String> lemmas = resolver.findReadings(search.text, search.pos, snapshot).stream()
                .map(Reading::lemma)
                .distinct()
                .toList();
        return new ResolvedSearch(
                resolver.createReading(lemmas.getFirst(), search.pos), lemmas.subList(1, lemmas.size()));
    }

    private Occurrences applyFilter(CollocateFilter filter, Occurrences occurrences) {
        if (filter.equals(CollocateFilter.ALL)) {
            return occurrences;
        }
        LongSet keys = filter.collocate == null ? null : resolver.findKeys(Word.normalize(filter.collocate), _ -> true);
        return occurrences.filter(
                occurrence -> occurrence.hasCollocate((relation, key) -> (keys == null || keys.contains(key))
                        && (filter.relation == null || filter.relation.equals(relation.getName()))));
    }

    private static String explainEmptyResult(Search search, Reading reading, IndexSnapshot snapshot) {
        String source = search.filter.source();
        if (source != null && !snapshot.hasRecords(new RecordFilter(source, null, null))) {
            return "no document has the source '%s'".formatted(source);
        }
        int total =
                snapshot.findOccurrences(reading.pattern(), RecordFilter.ALL).size();
        if (total == 0) {
            return PatternResolver.describeAbsence(search.text, search.pos);
        }
        return snapshot.hasRecords(search.filter)
                ? String.format(
                        Locale.ROOT,
                        "no use of '%s' passes the filters; without them the total is %,d",
                        reading.lemma(),
                        total)
                : "no document is dated in this period";
    }

    private static Line toLine(Example example) {
        String text = example.text();
        Example.Mark mark = example.marks().getFirst();
        return new Line(
                text.substring(0, mark.start()),
                text.substring(mark.start(), mark.end()),
                text.substring(mark.end()),
                example.document(),
                example.date(),
                example.source(),
                example.url());
    }
}
