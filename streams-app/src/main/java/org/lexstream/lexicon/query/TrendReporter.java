package org.lexstream.lexicon.query;

import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.ChangeKind;
import org.lexstream.conceptual.antonymy.ConceptQueries;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.concordance.FrequencySeries;
import org.lexstream.concordance.TimeAxis;
import org.lexstream.concordance.index.Citation;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.concordance.index.TokenPattern;
import org.lexstream.curation.CurationRules;
import org.lexstream.io.BadInputException;
import org.lexstream.protocol.ControlMessage.TrendsDetected;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import org.lexstream.trends.ShiftKind;
import org.lexstream.trends.TrendDetector;
import org.lexstream.trends.TrendPeriod;
import org.lexstream.trends.TrendResults;

/** Creates trend reports. Examples, neighbors, frequencies and decisions are read for each report. Thread-safe. */
public final class TrendReporter {

    private static final int MAX_NEIGHBORS = 6;
    private static final int MAX_CONCEPTS = 3;

    /**
     * The period and the filters of a report. {@link TrendPeriod#of} defines the defaults for null dates.
     *
     * @param pos null for all word classes
     * @param kind null for all shifts
     * @param firstSeen whether to exclude words that occur before the period
     * @param notInDictionary whether to exclude new words that the dictionary contains
     * @param limit maximum number of new words, and of shifts
     */
    public record Query(
            @Nullable LocalDate from,
            @Nullable LocalDate to,
            @Nullable WordClass pos,
            @Nullable ShiftKind kind,
            boolean firstSeen,
            boolean notInDictionary,
            int limit) {
        public Query {
            if (limit < 1) {
                throw new BadInputException("limit must be at least 1, but is " + limit);
            }
            if (from != null && to != null) {
                // The constructor validates the range.
                var _ = new TrendPeriod(from, to);
            }
        }
    }

    private final LexiconView view;
    private final Supplier<ConceptSpace> conceptSpace;
    private final TrendScanner scanner;
    private final SenseFinder senses;

    public TrendReporter(LexiconView view, Supplier<ConceptSpace> conceptSpace, SenseFinder senses) {
        this.senses = senses;
        this.view = view;
        this.conceptSpace = conceptSpace;
        this.scanner = new TrendScanner(view);
    }

    public TrendReport createReport(Query query) {
        TrendScanner.Scan scan = scanner.findTrends(query.from, query.to);
        TrendResults results = scan.results();
        ConceptSpace space = conceptSpace.get();
        CurationRules rules = view.loadWordRules();
        Predicate<Word> isSelected =
                word -> (query.pos == null || word.pos() == query.pos) && isReportable(word, rules);
        List<TrendResults.EmergingWord> emergingWords = results.emergingWords().stream()
                .filter(emerging -> isSelected.test(emerging.word()))
                .filter(emerging -> !query.firstSeen || emerging.pastDocumentCount() == 0)
                .filter(emerging ->
                        !query.notInDictionary || !isDefined(emerging.word().lemma(), space))
                .toList();
        return view.getReplica().getCorpusIndex().runScan(snapshot -> {
            ItemReader reader = new ItemReader(snapshot, results.period());
            List<TrendResults.Shift> shifts = results.shifts().stream()
                    .filter(shift -> isSelected.test(shift.word()))
                    .filter(shift ->
                            query.kind == null || scan.findKind(shift.word(), reader::classifyShift) == query.kind)
                    .toList();
            return new TrendReport(
                    results.period().from().toString(),
                    results.period().to().toString(),
                    results.documentCount(),
                    results.pastDocumentCount(),
                    explainEmptyReport(results),
                    reader.axis.interval(),
                    reader.axis.starts().stream().map(LocalDate::toString).toList(),
                    emergingWords.size(),
                    shifts.size(),
                    emergingWords.stream()
                            .limit(query.limit)
                            .map(emerging -> reader.readNewWord(emerging, space))
                            .toList(),
                    shifts.stream()
                            .limit(query.limit)
                            .map(shift -> reader.readShift(shift, rules))
                            .toList());
        });
    }

    /** Returns up to {@code limit} new words of the default period, and as many shifts of words other than proper nouns. */
    public List<TrendsDetected.Event> findEvents(int limit) {
        TrendResults results = scanner.findTrends(null, null).results();
        CurationRules rules = view.loadWordRules();
        Stream<TrendsDetected.Event> newWords = results.emergingWords().stream()
                .filter(emerging -> emerging.pastDocumentCount() == 0 && isReportable(emerging.word(), rules))
                .map(TrendResults.EmergingWord::word)
                .limit(limit)
                .map(word ->
                        new TrendsDetected.Event(ChangeKind.NEW_WORD, word.lemma(), word.pos(), findNeighbors(word)));
        Stream<TrendsDetected.Event> shifts = results.shifts().stream()
                .filter(shift -> shift.word().pos() != WordClass.PROPN && isReportable(shift.word(), rules))
                .limit(limit)
                .map(shift -> new TrendsDetected.Event(
                        ChangeKind.SHIFT, shift.word().lemma(), shift.word().pos(), listGainedNeighbors(shift, rules)));
        return Stream.concat(newWords, shifts).toList();
    }

    private static @Nullable String explainEmptyReport(TrendResults results) {
        if (results.documentCount() == 0) {
            return "no document is dated in this period";
        }
        if (results.pastDocumentCount() == 0) {
            return "no document is dated before this period, so there is no baseline to compare it with";
        }
        if (results.pastCoverage() < TrendDetector.MIN_PAST_COVERAGE) {
            return String.format(
                    Locale.ROOT,
                    "the baseline is too small: the %,d documents before this period have %d%% of the words of a typical document, and trends need %.0f%%, or about 400 news articles",
                    results.pastDocumentCount(),
                    (int) (100 * results.pastCoverage()),
                    100 * TrendDetector.MIN_PAST_COVERAGE);
        }
        return null;
    }

    private static boolean isReportable(Word word, CurationRules rules) {
        return !rules.isBlocked(word) && rules.getCorrectedWord(word).equals(word);
    }

    /** Tests whether the dictionary has {@code lemma} in any word class, as a headword or as an inflected form. */
    private static boolean isDefined(String lemma, ConceptSpace space) {
        return WordClass.ALL.stream().anyMatch(pos -> {
            List<String> candidates = new ArrayList<>(space.getGrammar().generateLemmaCandidates(lemma, pos));
            candidates.add(lemma);
            return candidates.stream().anyMatch(candidate -> space.findHeadword(new Word(candidate, pos)) != null);
        });
    }

    /** Covers the archive, without the stray dates before it and in the future, which would compress the plots. */
    private static RecordFilter selectPlottedRange(IndexSnapshot snapshot, TrendPeriod period) {
        long maxDay =
                Math.max(period.to().toEpochDay(), LocalDate.now(ZoneOffset.UTC).toEpochDay() + 1);
        NavigableMap<Integer, Long> tokensByDay =
                snapshot.countTokensByDay(RecordFilter.ALL).headMap((int) maxDay, true);
        return tokensByDay.isEmpty()
                ? new RecordFilter(null, period.from(), period.to())
                : new RecordFilter(
                        null, TimeAxis.findFirstRegularDay(tokensByDay), LocalDate.ofEpochDay(tokensByDay.lastKey()));
    }

    private List<String> findNeighbors(Word word) {
        return view.findNeighborLemmas(word).stream().limit(MAX_NEIGHBORS).toList();
    }

    private static List<String> listGainedNeighbors(TrendResults.Shift shift, CurationRules rules) {
        return shift.neighborsGained().stream()
                .filter(lemma -> isReportable(new Word(lemma, shift.word().pos()), rules))
                .toList();
    }

    /** Adds the evidence from the corpus index to the items of one report. */
    private final class ItemReader {
        private final IndexSnapshot snapshot;
        private final SentenceReader sentences;
        private final RecordFilter filter;
        private final TimeAxis axis;
        private final TrendPeriod period;
        private final SenseShareReader senseShares;

        ItemReader(IndexSnapshot snapshot, TrendPeriod period) {
            this.snapshot = snapshot;
            this.period = period;
            senseShares = new SenseShareReader(senses, snapshot);
            sentences = snapshot.createSentenceReader();
            filter = selectPlottedRange(snapshot, period);
            axis = TimeAxis.of(snapshot, filter, null);
        }

        TrendReport.NewWord readNewWord(TrendResults.EmergingWord emerging, ConceptSpace space) {
            Word word = emerging.word();
            return new TrendReport.NewWord(
                    word.lemma(),
                    view.findDisplayForm(word.lemma(), word.pos()),
                    word.pos(),
                    emerging.documentCount(),
                    emerging.pastDocumentCount(),
                    emerging.expectedDocumentCount(),
                    emerging.sourceCount(),
                    emerging.score(),
                    isDefined(word.lemma(), space),
                    Example.read(sentences, emerging.firstCitation()).orElse(null),
                    findNeighbors(word),
                    ConceptLookup.createQueries(view, space).findMainConcepts(word).stream()
                            .limit(MAX_CONCEPTS)
                            .map(ConceptQueries.Concept::label)
                            .toList(),
                    computeRates(word));
        }

        Optional<ShiftKind> classifyShift(Word word) {
            return Optional.ofNullable(senseShares
                    .classifyShift(word, period, new TimeAxis(axis.interval(), List.of()))
                    .kind());
        }

        TrendReport.Shift readShift(TrendResults.Shift shift, CurationRules rules) {
            SenseShareReader.ShiftSenses shiftSenses = senseShares.classifyShift(shift.word(), period, axis);
            return new TrendReport.Shift(
                    shift.word().lemma(),
                    view.findDisplayForm(shift.word().lemma(), shift.word().pos()),
                    shift.word().pos(),
                    shift.documentCount(),
                    shift.pastDocumentCount(),
                    shift.distance(),
                    shift.significance(),
                    shift.contextsGained(),
                    shift.contextsLost(),
                    listGainedNeighbors(shift, rules),
                    readExamples(shift.pastCitations()),
                    readExamples(shift.periodCitations()),
                    computeRates(shift.word()),
                    shiftSenses.kind(),
                    shiftSenses.senses());
        }

        private List<@Nullable Double> computeRates(Word word) {
            TokenPattern pattern =
                    new PatternResolver(view).createReading(word.lemma(), null).pattern();
            List<@Nullable Double> rates = new ArrayList<>();
            FrequencySeries.compute(snapshot, snapshot.findOccurrences(pattern, filter), filter, axis)
                    .points()
                    .forEach(point -> rates.add(point.perMillion()));
            return rates;
        }

        /** Omits the sentences that were withdrawn after the results were cached. */
        private List<Example> readExamples(List<Citation> citations) {
            return citations.stream()
                    .flatMap(citation -> Example.read(sentences, citation).stream())
                    .toList();
        }
    }
}
