package org.lexstream.senses;

/**
 * Computes the two views of each occurrence of a sample: the wide one from the content words of the window, which show
 * the topic, and the local one from the two tokens on each side, which show the construction. Not thread-safe.
 */
final class OccurrenceEncoder {
    private final SentenceSample sample;
    private final ContextModel model;
    private final ContextRows contextRows;
    private final SelfInfluence influence;

    // The terms of the current view. The last may be the word's own vector.
    private final int[] rows = new int[2 * SentenceSample.WINDOW + 2];
    private final float[] weights = new float[rows.length];
    private int termCount;

    OccurrenceEncoder(SentenceSample sample, ContextModel model, SelfInfluence influence) {
        this.sample = sample;
        this.model = model;
        this.influence = influence;
        contextRows = sample.getTable().getContextRows(model);
    }

    /** Other uses of the target's lemma are skipped, since they say nothing about its sense. */
    float[] encodeWideView(int sentence) {
        int target = sample.getTarget(sentence);
        int targetRow = contextRows.findRow(ContextSlot.NEARBY, sample.getCode(target));
        termCount = 0;
        for (int token = sample.getWindowStart(sentence), end = sample.getWindowEnd(sentence); token < end; token++) {
            int code = sample.getCode(token);
            if (TokenTable.isContent(code)) {
                int row = contextRows.findRow(ContextSlot.NEARBY, code);
                if (row >= 0 && row != targetRow) {
                    addTerm(row, SentenceSample.getProximity(token - target));
                }
            }
        }
        return sumTerms(influence.getWideRow());
    }

    float[] encodeLocalView(int sentence) {
        termCount = 0;
        for (ContextSlot slot : ContextSlot.LOCAL) {
            int token = sample.getTarget(sentence) + slot.getOffset();
            if (token >= sample.getWindowStart(sentence) && token < sample.getWindowEnd(sentence)) {
                int row = contextRows.findRow(slot, sample.getCode(token));
                if (row >= 0) {
                    addTerm(row, slot.getWeight());
                }
            }
        }
        return sumTerms(influence.getLocalRow());
    }

    private void addTerm(int row, float weight) {
        rows[termCount] = row;
        weights[termCount++] = weight;
    }

    /** Returns the weighted sum, less the influence of the word in {@code ownRow}, divided by the norm of the weights. */
    private float[] sumTerms(int ownRow) {
        float squaredNorm = 0;
        float ownAmount = 0;
        for (int term = 0; term < termCount; term++) {
            weights[term] *= model.getWeight(rows[term]);
            squaredNorm += weights[term] * weights[term];
            ownAmount += weights[term] * influence.getAmount(rows[term]);
        }
        if (ownAmount != 0) {
            addTerm(ownRow, -ownAmount);
        }
        return model.sumVectors(rows, weights, termCount, squaredNorm == 0 ? 0 : 1 / (float) Math.sqrt(squaredNorm));
    }
}
