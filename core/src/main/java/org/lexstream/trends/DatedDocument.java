package org.lexstream.trends;

import java.util.Arrays;
import java.util.List;
import org.lexstream.concordance.index.Citation;
import org.lexstream.concordance.index.LiveRecord;

/** A document with a date. Its sentences are numbered from 0 across all of its parts. Immutable. */
public final class DatedDocument {
    private final String id;
    private final int day;
    private final List<LiveRecord> parts;

    /** The number of the first sentence of each part, followed by the number of sentences. */
    private final int[] partStarts;

    /** {@code day} is in days since 1970. {@code parts} must not be empty. */
    public DatedDocument(String id, int day, List<LiveRecord> parts) {
        this.id = id;
        this.day = day;
        this.parts = parts;
        partStarts = new int[parts.size() + 1];
        for (int part = 0; part < parts.size(); part++) {
            partStarts[part + 1] =
                    partStarts[part] + parts.get(part).getRecord().sentenceCount();
        }
    }

    public String getId() {
        return id;
    }

    public int getDay() {
        return day;
    }

    public List<LiveRecord> getParts() {
        return parts;
    }

    /** Returns the normalized name of the source; empty if it is unknown. */
    String getSource() {
        return parts.getFirst().getRecord().source();
    }

    public int getSentenceCount() {
        return partStarts[parts.size()];
    }

    /** Returns the record that holds {@code sentence}. */
    LiveRecord findPart(int sentence) {
        return parts.get(findPartIndex(sentence));
    }

    /** Returns the index of {@code sentence} in its {@linkplain #findPart record}. */
    int findIndexInPart(int sentence) {
        return sentence - partStarts[findPartIndex(sentence)];
    }

    private int findPartIndex(int sentence) {
        int found = parts.size() == 1 ? 0 : Arrays.binarySearch(partStarts, sentence);
        return found >= 0 ? found : -found - 2;
    }

    boolean isProse(int sentence) {
        return findPart(sentence).isProse(findIndexInPart(sentence));
    }

    boolean isWholeProse(int sentence) {
        return findPart(sentence).isWholeProse(findIndexInPart(sentence));
    }

    long getSentenceId(int sentence) {
        return findPart(sentence).getSentenceId(findIndexInPart(sentence));
    }

    Citation createCitation(int sentence, int start, int end) {
        return new Citation(
                findPart(sentence).getRecord().key(), findIndexInPart(sentence), getSentenceId(sentence), start, end);
    }
}
