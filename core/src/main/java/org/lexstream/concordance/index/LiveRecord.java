package org.lexstream.concordance.index;

/** A current record and its sentences, which are numbered from 0. {@link TokenReader} reads their tokens. Immutable. */
public final class LiveRecord {
    final Segment segment;
    final SegmentHeader header;
    private final IndexedRecord record;

    LiveRecord(Segment segment, SegmentHeader header, IndexedRecord record) {
        this.segment = segment;
        this.header = header;
        this.record = record;
    }

    public IndexedRecord getRecord() {
        return record;
    }

    /** Returns the same hash as {@link Occurrence#getSentenceId}. */
    public long getSentenceId(int sentenceIndex) {
        return header.sentenceIds()[record.firstSentence() + sentenceIndex];
    }

    public int getSentenceLength(int sentenceIndex) {
        return header.getTokenCount(record.firstSentence() + sentenceIndex);
    }

    /** Returns whether a sentence is prose that has a capital and a final stop. */
    public boolean isWholeProse(int sentenceIndex) {
        return header.getQuality(record.firstSentence() + sentenceIndex) >= SentenceQuality.WHOLE_PROSE_WEIGHT;
    }

    /** Returns false for captions, credits, menus and headlines in title case. */
    public boolean isProse(int sentenceIndex) {
        return header.isProse(record.firstSentence() + sentenceIndex);
    }
}
