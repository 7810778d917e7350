package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongHeapPriorityQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import org.lexstream.io.Hashes;

/**
 * The occurrences of a pattern, by date (undated ones last), record key and position. A sentence that several of the
 * selected records hold belongs to the first of them only. Immutable.
 */
public final class Occurrences {
    /** The matches from {@code start} to {@code end}, exclusive, which are those of one record. */
    record Run(SegmentSearcher searcher, IndexedRecord record, LongArrayList matches, int start, int end) {
        Occurrence get(int index) {
            return new Occurrence(searcher, record, matches.getLong(index));
        }
    }

    private final long patternId;
    private final List<Run> runs;
    private final int size;

    private Occurrences(long patternId, List<Run> runs) {
        this.patternId = patternId;
        this.runs = runs;
        this.size = runs.stream().mapToInt(run -> run.end - run.start).sum();
    }

    /** Sorts {@code runs} and removes the repeated sentences, in place. */
    static Occurrences deduplicate(long patternId, List<Run> runs) {
        runs.sort((first, second) -> IndexedRecord.OLDEST_FIRST.compare(first.record, second.record));
        RepeatFilter repeats = new RepeatFilter(runs.stream()
                .mapToInt(run -> Math.min(run.end - run.start, run.record.sentenceCount()))
                .sum());
        runs.forEach(run -> registerSentences(run, repeats));
        List<Run> distinctRuns = new ArrayList<>(runs.size());
        for (Run run : runs) {
            long[] sentenceIds = run.searcher.getHeader().sentenceIds();
            long[] matches = run.matches.elements();
            int end = run.start;
            int sentence = -1;
            boolean isNew = false;
            for (int index = run.start; index < run.end; index++) {
                if (Postings.getSentence(matches[index]) != sentence) {
                    sentence = Postings.getSentence(matches[index]);
                    isNew = repeats.isFirstCopy(sentenceIds[sentence]);
                }
                if (isNew) {
                    matches[end++] = matches[index];
                }
            }
            if (end > run.start) {
                distinctRuns.add(new Run(run.searcher, run.record, run.matches, run.start, end));
            }
        }
        return new Occurrences(patternId, distinctRuns);
    }

    private static void registerSentences(Run run, RepeatFilter repeats) {
        long[] sentenceIds = run.searcher.getHeader().sentenceIds();
        int sentence = -1;
        for (int index = run.start; index < run.end; index++) {
            if (Postings.getSentence(run.matches.getLong(index)) != sentence) {
                sentence = Postings.getSentence(run.matches.getLong(index));
                repeats.registerCopy(sentenceIds[sentence]);
            }
        }
    }

    public int size() {
        return size;
    }

    public void forEach(Consumer<Occurrence> visitor) {
        for (Run run : runs) {
            for (int index = run.start; index < run.end; index++) {
                visitor.accept(run.get(index));
            }
        }
    }

    /** Visits each record that has an occurrence, with their number. */
    public void forEachRecord(ObjIntConsumer<IndexedRecord> visitor) {
        runs.forEach(run -> visitor.accept(run.record, run.end - run.start));
    }

    public Occurrences filter(Predicate<Occurrence> condition) {
        LongArrayList matches = new LongArrayList();
        List<Run> filteredRuns = new ArrayList<>();
        for (Run run : runs) {
            int start = matches.size();
            for (int index = run.start; index < run.end; index++) {
                if (condition.test(run.get(index))) {
                    matches.add(run.matches.getLong(index));
                }
            }
            if (matches.size() > start) {
                filteredRuns.add(new Run(run.searcher, run.record, matches, start, matches.size()));
            }
        }
        return new Occurrences(patternId, filteredRuns);
    }

    /** Returns up to {@code limit} occurrences after the first {@code offset}. Undated ones come last in both orders. */
    public List<Occurrence> getPage(boolean isNewestFirst, int offset, int limit) {
        List<Run> ordered = new ArrayList<>(runs);
        if (isNewestFirst) {
            ordered.sort(Comparator.comparingLong(run -> run.record.hasDate() ? -run.record.day() : Long.MAX_VALUE));
        }
        List<Occurrence> page = new ArrayList<>();
        int skipCount = offset;
        for (Run run : ordered) {
            int skipped = Math.min(skipCount, run.end - run.start);
            skipCount -= skipped;
            for (int index = run.start + skipped; index < run.end && page.size() < limit; index++) {
                page.add(run.get(index));
            }
        }
        return page;
    }

    /** Returns a pseudo-random sort key that depends only on the pattern and on the content of the sentence. */
    public long computePriority(Occurrence occurrence) {
        return computePriority(occurrence.getSentenceId());
    }

    private long computePriority(long sentenceId) {
        return Hashes.mix(patternId, sentenceId) >>> 1;
    }

    /**
     * Returns the first occurrence in each of the {@code maxCount} sentences with the lowest {@linkplain
     * #computePriority priority}, in that order. A new document therefore changes few members of the sample.
     */
    public List<Occurrence> sample(int maxCount) {
        long[] priorities = new long[size];
        int count = 0;
        for (Run run : runs) {
            long[] sentenceIds = run.searcher.getHeader().sentenceIds();
            for (int index = run.start; index < run.end; index++) {
                int sentence = Postings.getSentence(run.matches.getLong(index));
                boolean isFirst =
                        index == run.start || Postings.getSentence(run.matches.getLong(index - 1)) != sentence;
                priorities[count++] = isFirst ? computePriority(sentenceIds[sentence]) : -1;
            }
        }
        long maxPriority = findMaxPriority(priorities, maxCount);
        Long2ObjectOpenHashMap<Occurrence> sample = new Long2ObjectOpenHashMap<>(Math.min(size, maxCount));
        count = 0;
        for (Run run : runs) {
            for (int index = run.start; index < run.end; index++) {
                long priority = priorities[count++];
                if (priority >= 0 && priority <= maxPriority) {
                    sample.put(priority, run.get(index));
                }
            }
        }
        return sample.keySet().longStream().sorted().mapToObj(sample::get).toList();
    }

    /** Returns the highest of the {@code maxCount} lowest {@code priorities} that are not negative, or else -1. */
    private static long findMaxPriority(long[] priorities, int maxCount) {
        // The priorities are negated, so the first element of the heap is the highest.
        LongHeapPriorityQueue lowest = new LongHeapPriorityQueue();
        for (long priority : priorities) {
            if (priority >= 0 && (lowest.size() < maxCount || (maxCount > 0 && -priority > lowest.firstLong()))) {
                lowest.enqueue(-priority);
                if (lowest.size() > maxCount) {
                    lowest.dequeueLong();
                }
            }
        }
        return lowest.isEmpty() ? -1 : -lowest.firstLong();
    }
}
