package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.lexstream.concordance.index.IndexManifest.SegmentState;

/** The queries on one state of a {@link CorpusIndex}. Thread-safe. */
public final class IndexSnapshot {

    private record TokenCounts(NavigableMap<Integer, Long> byDay) {}

    private final IndexManifest manifest;
    private final IndexStorage storage;
    private final SoftCache cache = new SoftCache();

    IndexSnapshot(IndexManifest manifest, IndexStorage storage) {
        this.manifest = manifest;
        this.storage = storage;
    }

    IndexManifest getManifest() {
        return manifest;
    }

    public SentenceReader createSentenceReader() {
        return new SentenceReader(storage);
    }

    /** Returns the records that match {@code filter}, by date and then by key. Undated ones come last. */
    public List<LiveRecord> listRecords(RecordFilter filter) {
        List<LiveRecord> records = new ArrayList<>();
        for (SegmentState state : manifest.segments()) {
            SegmentHeader header = state.segment().getHeader();
            state.listLiveRecords().stream()
                    .filter(filter::matches)
                    .forEach(record -> records.add(new LiveRecord(state.segment(), header, record)));
        }
        records.sort(Comparator.comparing(LiveRecord::getRecord, IndexedRecord.OLDEST_FIRST));
        return records;
    }

    /** Returns a number that changes with each write of a document. */
    public long getVersion() {
        return manifest.sequence();
    }

    /** Takes time linear in the number of occurrences of the pattern's keys, unless the result is cached. */
    public Occurrences findOccurrences(TokenPattern pattern, RecordFilter filter) {
        return getOrCompute(Occurrences.class, List.of(pattern, filter), () -> searchSegments(pattern, filter));
    }

    private Occurrences searchSegments(TokenPattern pattern, RecordFilter filter) {
        List<Occurrences.Run> runs = new ArrayList<>();
        manifest.segments().forEach(state -> runs.addAll(findRuns(state, pattern, filter)));
        return Occurrences.deduplicate(pattern.id(), runs);
    }

    /** Returns the number of tokens with {@code key}, in repeated sentences too. It rarely needs to read postings. */
    public long countTokens(long key) {
        long count = 0;
        for (SegmentState state : manifest.segments()) {
            SegmentHeader header = state.segment().getHeader();
            int keyIndex = header.findKey(key);
            if (keyIndex >= 0) {
                count += state.deletedRecords().isEmpty()
                        ? header.keyCounts()[keyIndex]
                        : findRuns(state, TokenPattern.ofKey(key), RecordFilter.ALL).stream()
                                .mapToInt(run -> run.end() - run.start())
                                .sum();
            }
        }
        return count;
    }

    private static List<Occurrences.Run> findRuns(SegmentState state, TokenPattern pattern, RecordFilter filter) {
        List<Occurrences.Run> runs = new ArrayList<>();
        SegmentSearcher searcher = new SegmentSearcher(state.segment());
        List<IndexedRecord> records = searcher.getHeader().records();
        LongArrayList matches = searcher.findMatches(pattern);
        int end = 0;
        for (int index = 0; end < matches.size(); index++) {
            index = searcher.getHeader().findRecord(Postings.getSentence(matches.getLong(end)), index);
            IndexedRecord record = records.get(index);
            int start = end;
            while (end < matches.size() && Postings.getSentence(matches.getLong(end)) < record.getSentenceEnd()) {
                end++;
            }
            if (!state.deletedRecords().get(index) && filter.matches(record)) {
                runs.add(new Occurrences.Run(searcher, record, matches, start, end));
            }
        }
        return runs;
    }

    /** Returns whether any record matches {@code filter}. */
    public boolean hasRecords(RecordFilter filter) {
        return manifest.segments().stream()
                .anyMatch(state -> state.listLiveRecords().stream().anyMatch(filter::matches));
    }

    /**
     * Returns the number of tokens by {@link IndexedRecord#day}. As in {@link Occurrences}, a sentence counts for the
     * first selected record that holds it. The first call for a filter takes time linear in the selected sentences.
     */
    public NavigableMap<Integer, Long> countTokensByDay(RecordFilter filter) {
        return getOrCompute(TokenCounts.class, filter, () -> new TokenCounts(countDistinctTokens(filter))).byDay;
    }

    /** Returns what {@code supplier} derives from this snapshot, and caches it under {@code type} and {@code key}. */
    public <T> T getOrCompute(Class<T> type, Object key, Supplier<T> supplier) {
        return type.cast(cache.getOrCompute(List.of(type, key), supplier));
    }

    private NavigableMap<Integer, Long> countDistinctTokens(RecordFilter filter) {
        List<LiveRecord> records = listRecords(filter);
        RepeatFilter repeats = RepeatFilter.of(records);
        NavigableMap<Integer, Long> tokenCounts = new TreeMap<>();
        for (LiveRecord live : records) {
            long tokenCount = 0;
            for (int sentence = 0; sentence < live.getRecord().sentenceCount(); sentence++) {
                tokenCount += repeats.isFirstCopy(live.getSentenceId(sentence)) ? live.getSentenceLength(sentence) : 0;
            }
            tokenCounts.merge(live.getRecord().day(), tokenCount, Long::sum);
        }
        return Collections.unmodifiableNavigableMap(tokenCounts);
    }
}
