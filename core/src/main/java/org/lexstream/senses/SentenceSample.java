package org.lexstream.senses;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.concordance.index.TokenReader;

/** Sentences as codes of a {@link TokenTable}, each with one target token. Not thread-safe. */
public final class SentenceSample {
    /** The number of tokens on each side of a target that are its context. */
    static final int WINDOW = 15;

    private static final float[] PROXIMITIES = new float[WINDOW + 1];

    static {
        for (int distance = 0; distance <= WINDOW; distance++) {
            PROXIMITIES[distance] = 1 / (float) Math.sqrt(distance + 1.0);
        }
    }

    private final TokenTable table;
    private final IntArrayList codes = new IntArrayList();
    private final IntArrayList starts = IntArrayList.of(0);
    private final IntArrayList targets = new IntArrayList();

    public SentenceSample(TokenTable table) {
        this.table = table;
    }

    /** Appends a sentence whose target is the token at {@code targetOffset}. */
    public void addSentence(IntList sentenceCodes, int targetOffset) {
        codes.addAll(sentenceCodes);
        endSentence(targetOffset);
    }

    /** Appends the sentence of {@code occurrence}. The codes of {@code reader} must be those of this sample's table. */
    void addSentence(TokenReader reader, Occurrence occurrence) {
        reader.readSentence(occurrence, codes);
        endSentence(occurrence.getStart());
    }

    /** Returns a new sample of the sentences at {@code indexes}. */
    SentenceSample select(int[] indexes) {
        SentenceSample selected = new SentenceSample(table);
        for (int sentence : indexes) {
            int start = getWindowStart(sentence);
            selected.codes.addElements(selected.codes.size(), codes.elements(), start, getWindowEnd(sentence) - start);
            selected.endSentence(getTarget(sentence) - start);
        }
        return selected;
    }

    private void endSentence(int targetOffset) {
        targets.add(starts.getInt(size()) + targetOffset);
        starts.add(codes.size());
    }

    public int size() {
        return targets.size();
    }

    TokenTable getTable() {
        return table;
    }

    /** Returns the index of the target of {@code sentence} among the tokens of all sentences. */
    int getTarget(int sentence) {
        return targets.getInt(sentence);
    }

    int getWindowStart(int sentence) {
        return Math.max(starts.getInt(sentence), getTarget(sentence) - WINDOW);
    }

    /** Returns the index after the last token of the window. */
    int getWindowEnd(int sentence) {
        return Math.min(starts.getInt(sentence + 1), getTarget(sentence) + WINDOW + 1);
    }

    int getCode(int token) {
        return codes.getInt(token);
    }

    long getLemmaHash(int token) {
        return table.getLemmaHash(getCode(token));
    }

    /** Whether {@code token} may be part of a hyphenated word, as "emptive" is of "pre - emptive". */
    boolean isNextToHyphen(int sentence, int token) {
        return (token > starts.getInt(sentence) && table.isHyphen(getCode(token - 1)))
                || (token + 1 < starts.getInt(sentence + 1) && table.isHyphen(getCode(token + 1)));
    }

    /** Returns the weight of a word of the window that is {@code distance} tokens from the target. */
    static float getProximity(int distance) {
        return PROXIMITIES[Math.abs(distance)];
    }
}
