package org.lexstream.concordance.index;

import java.util.function.BiPredicate;

/** One use of a word or phrase. It holds no text: {@link SentenceReader} reads that. Immutable. */
public final class Occurrence {
    private final SegmentSearcher searcher;
    private final IndexedRecord record;
    private final long match;

    Occurrence(SegmentSearcher searcher, IndexedRecord record, long match) {
        this.searcher = searcher;
        this.record = record;
        this.match = match;
    }

    public IndexedRecord getRecord() {
        return record;
    }

    public LiveRecord getLiveRecord() {
        return searcher.toLiveRecord(record);
    }

    public Citation toCitation() {
        return new Citation(record.key(), getSentenceIndex(), getSentenceId(), getStart(), getEnd());
    }

    /** Returns the index of the sentence in the block of its record. */
    public int getSentenceIndex() {
        return Postings.getSentence(match) - record.firstSentence();
    }

    /** Returns a hash of the sentence, which its copies share even if their numbers, dates or links differ. */
    public long getSentenceId() {
        return searcher.getHeader().sentenceIds()[Postings.getSentence(match)];
    }

    /** Returns the offset of the first token in the sentence. */
    public int getStart() {
        return Postings.getToken(match);
    }

    /** Returns the offset after the last token. */
    public int getEnd() {
        return getStart() + Postings.getLength(match);
    }

    /** Returns the rating of the sentence by {@link SentenceQuality}. */
    public int getQuality() {
        return searcher.getHeader().getQuality(Postings.getSentence(match));
    }

    /** Returns whether {@code condition} holds for the relation and the key of any collocate. */
    public boolean hasCollocate(BiPredicate<Relation, Long> condition) {
        boolean[] isFound = new boolean[1];
        visitCollocates((relation, key, _, _) -> isFound[0] |= condition.test(relation, key));
        return isFound[0];
    }

    public void visitCollocates(CollocateVisitor visitor) {
        searcher.visitCollocates(match, visitor);
    }
}
