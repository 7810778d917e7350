package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/** Finds the matches of a {@link TokenPattern} in one segment, and holds their payloads. See {@link Postings}. */
final class SegmentSearcher {
    private final Segment segment;
    private final SegmentHeader header;
    private final ByteSink payloads = new ByteSink();

    SegmentSearcher(Segment segment) {
        this.segment = segment;
        this.header = segment.getHeader();
    }

    LiveRecord toLiveRecord(IndexedRecord record) {
        return new LiveRecord(segment, header, record);
    }

    SegmentHeader getHeader() {
        return header;
    }

    /** Returns the matches in text order, at most one for each first token. */
    LongArrayList findMatches(TokenPattern pattern) {
        return mergeMatches(pattern.sequences().stream().map(this::findSequence).toList());
    }

    void visitCollocates(long match, CollocateVisitor visitor) {
        ByteSource in = readPayload(match);
        for (int remaining = Postings.readCollocateCount(in); remaining > 0; remaining--) {
            int relationAndFlags = in.readIndex();
            int keyIndex = in.readIndex();
            visitor.visitCollocate(
                    header.relations().get(relationAndFlags >>> Postings.FLAG_BITS),
                    header.keys()[keyIndex],
                    segment.findLemmaHash(header, keyIndex),
                    relationAndFlags & ((1 << Postings.FLAG_BITS) - 1));
        }
    }

    private ByteSource readPayload(long match) {
        return new ByteSource(payloads.array(), Postings.getPayloadPosition(match), payloads.size());
    }

    private LongArrayList findSequence(List<LongSet> sequence) {
        if (sequence.stream().anyMatch(keys -> keys.longStream().allMatch(key -> header.findKey(key) < 0))) {
            return new LongArrayList();
        }
        List<LongArrayList> matchesByOffset = new ArrayList<>();
        IntSet ownKeys = new IntArraySet();
        for (LongSet keys : sequence) {
            int[] keyIndexes = keys.longStream()
                    .mapToInt(header::findKey)
                    .filter(index -> index >= 0)
                    .toArray();

            Arrays.stream(keyIndexes).forEach(ownKeys::add);
            matchesByOffset.add(mergeMatches(
                    Arrays.stream(keyIndexes).mapToObj(this::decodePostings).toList()));
        }
        return sequence.size() == 1 ? matchesByOffset.getFirst() : intersect(matchesByOffset, ownKeys);
    }

    private LongArrayList decodePostings(int keyIndex) {
        int start = payloads.size();
        payloads.writeBytes(segment.readPostings(header, keyIndex));
        LongArrayList matches = new LongArrayList((payloads.size() - start) / 2);
        Postings.decode(new ByteSource(payloads.array(), start, payloads.size()), matches);
        return matches;
    }

    /** Merges sorted lists, and keeps the shortest of the matches that start at one token. */
    private static LongArrayList mergeMatches(List<LongArrayList> lists) {
        LongArrayList merged = new LongArrayList();
        for (LongArrayList list : lists) {
            if (merged.isEmpty()) {
                merged = list;
            } else if (!list.isEmpty()) {
                merged = mergeMatches(merged, list);
            }
        }
        return merged;
    }

    private static LongArrayList mergeMatches(LongArrayList first, LongArrayList second) {
        LongArrayList merged = new LongArrayList(first.size() + second.size());
        long lastPosition = -1;
        for (int i = 0, j = 0; i < first.size() || j < second.size(); ) {
            boolean takesFirst = j == second.size() || (i < first.size() && first.getLong(i) < second.getLong(j));
            long match = takesFirst ? first.getLong(i++) : second.getLong(j++);
            if (Postings.getPosition(match) != lastPosition) {
                lastPosition = Postings.getPosition(match);
                merged.add(match);
            }
        }
        return merged;
    }

    /** Returns the runs of adjacent tokens that have one match from each list. */
    private LongArrayList intersect(List<LongArrayList> matchesByOffset, IntSet ownKeys) {
        LongArrayList phrases = new LongArrayList();
        int[] cursors = new int[matchesByOffset.size()];
        long[] parts = new long[matchesByOffset.size()];
        LongArrayList firstMatches = matchesByOffset.getFirst();
        for (int index = 0; index < firstMatches.size(); index++) {
            parts[0] = firstMatches.getLong(index);
            int offset = 1;
            for (; offset < parts.length; offset++) {
                LongArrayList matches = matchesByOffset.get(offset);
                long position = Postings.getPosition(parts[0]) + offset;
                while (cursors[offset] < matches.size()
                        && Postings.getPosition(matches.getLong(cursors[offset])) < position) {
                    cursors[offset]++;
                }
                if (cursors[offset] == matches.size()
                        || Postings.getPosition(matches.getLong(cursors[offset])) != position) {
                    break;
                }
                parts[offset] = matches.getLong(cursors[offset]);
            }
            if (offset == parts.length) {
                phrases.add(createPhraseMatch(parts, ownKeys));
            }
        }
        return phrases;
    }

    /** A phrase has the collocates of all its tokens, except its own words. */
    private long createPhraseMatch(long[] parts, IntSet ownKeys) {
        IntArrayList collocates = new IntArrayList();
        for (long part : parts) {
            ByteSource in = readPayload(part);
            for (int remaining = Postings.readCollocateCount(in); remaining > 0; remaining--) {
                int relationAndFlags = in.readVarint();
                int keyIndex = in.readVarint();
                if (!ownKeys.contains(keyIndex)) {
                    collocates.add(relationAndFlags);
                    collocates.add(keyIndex);
                }
            }
        }
        long match = Postings.packMatch(
                Postings.getSentence(parts[0]), Postings.getToken(parts[0]), parts.length, payloads.size());
        Postings.writePayloadHeader(0, collocates.size() / 2, payloads);
        collocates.forEach(payloads::writeVarint);
        return match;
    }
}
