package org.lexstream.benchmark.trends;

import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.TermLister;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.serde.Keys;
import org.lexstream.text.WordClass;
import org.lexstream.trends.DocumentArchive;
import org.lexstream.trends.IndexedArchive;
import org.lexstream.trends.Term;
import org.lexstream.trends.TrendDetector;
import org.lexstream.trends.TrendPeriod;

/**
 * Counts detected shifts, and measures the precision and recall of injected ones, with true and with shuffled dates.
 * Usage: {@code TrendAccuracy DATA_DIRECTORY FIRST_DAY LAST_DAY SEED...}.
 */
public final class TrendAccuracy {
    /** The bounds of the frequency bands, as document frequencies up to the end of the period. */
    private static final List<Integer> BAND_BOUNDS = List.of(100, 200, 400, 1_000, 2_500, 10_000);

    private static final int BAND_COUNT = BAND_BOUNDS.size() - 1;

    /** The word class of each injected pair in one band. */
    private static final List<WordClass> PAIR_CLASSES = Stream.of(
                    Collections.nCopies(6, WordClass.NOUN),
                    Collections.nCopies(2, WordClass.VERB),
                    Collections.nCopies(2, WordClass.ADJ))
            .flatMap(List::stream)
            .toList();

    private final DocumentArchive archive;
    private final List<Term> terms;
    private final TrendPeriod period;

    private TrendAccuracy(DocumentArchive archive, List<Term> terms, TrendPeriod period) {
        this.archive = archive;
        this.terms = terms;
        this.period = period;
    }

    public static void main(String[] args) {
        TrendPeriod period = new TrendPeriod(LocalDate.parse(args[1]), LocalDate.parse(args[2]));
        Path replica = new DataDirectory(Path.of(args[0])).getReplicaDirectory();
        try (ReplicaStore store = ReplicaStore.openForReading(replica)) {
            LexiconView view = new LexiconView(store);
            DocumentArchive archive =
                    store.getCorpusIndex().runScan(snapshot -> new IndexedArchive(snapshot, Keys::document));
            new TrendAccuracy(archive, new TermLister(view).listTerms(), period)
                    .run(List.of(args).subList(3, args.length));
        }
    }

    private void run(List<String> seeds) {
        Set<String> baselineShifts = findShiftedLemmas(archive);
        System.out.printf("true dates: %d shifts%n", baselineShifts.size());
        LemmaStatistics statistics = new LemmaStatistics(archive, period.to().toEpochDay());
        long startDay = period.from().toEpochDay();
        for (String seed : seeds) {
            Random random = new Random(Long.parseLong(seed));
            DocumentArchive shuffled = AlteredArchive.shuffleDates(archive, random);
            System.out.printf(
                    "seed %s, shuffled dates: %d shifts%n",
                    seed, findShiftedLemmas(shuffled).size());
            Map<String, String> replacements = selectLemmaPairs(statistics, baselineShifts, random);
            List<String> expected = List.copyOf(replacements.values());
            Set<String> withShuffledDates =
                    findShiftedLemmas(AlteredArchive.replaceLemmas(shuffled, startDay, replacements));
            printScores("injected, shuffled dates", withShuffledDates, expected);
            Set<String> withTrueDates =
                    findShiftedLemmas(AlteredArchive.replaceLemmas(archive, startDay, replacements));
            withTrueDates.removeAll(baselineShifts);
            printScores("injected, true dates, excluding baseline shifts", withTrueDates, expected);
        }
    }

    private Set<String> findShiftedLemmas(DocumentArchive altered) {
        return TrendDetector.findTrends(altered, terms, period).shifts().stream()
                .map(shift -> shift.word().lemma())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Requires {@code expected} to be ordered by frequency band. */
    private static void printScores(String label, Set<String> detected, List<String> expected) {
        int[] hitsByBand = new int[BAND_COUNT];
        for (int i = 0; i < expected.size(); i++) {
            if (detected.contains(expected.get(i))) {
                hitsByBand[i / PAIR_CLASSES.size()]++;
            }
        }
        double hitCount = Arrays.stream(hitsByBand).sum();
        System.out.printf(
                "  %s: precision %.2f, recall %.2f, hits by band %s%n",
                label, hitCount / detected.size(), hitCount / expected.size(), Arrays.toString(hitsByBand));
    }

    /** Maps random lemmas to replacements of the same class and frequency band, in order of band. */
    private static Map<String, String> selectLemmaPairs(
            LemmaStatistics statistics, Set<String> excludedLemmas, Random random) {
        Set<String> usedLemmas = new HashSet<>(excludedLemmas);
        Map<String, String> replacements = new LinkedHashMap<>();
        for (int band = 0; band < BAND_COUNT; band++) {
            for (WordClass pos : PAIR_CLASSES) {
                List<String> lemmas =
                        new ArrayList<>(statistics.findLemmas(pos, BAND_BOUNDS.get(band), BAND_BOUNDS.get(band + 1)));
                lemmas.removeAll(usedLemmas);
                Collections.shuffle(lemmas, random);
                replacements.put(lemmas.get(0), lemmas.get(1));
                usedLemmas.addAll(lemmas.subList(0, 2));
            }
        }
        return replacements;
    }
}
