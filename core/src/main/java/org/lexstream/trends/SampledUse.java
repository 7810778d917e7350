package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.List;

/**
 * One use of a word with its contexts.
 *
 * @param position see {@link CodedCorpus}
 * @param contextIds see {@link ContextType}; may contain duplicates
 */
@SuppressWarnings("ArrayRecordComponent") // Uses are never compared.
record SampledUse(long position, int[] contextIds) {
    static final int WINDOW_RADIUS = 5;

    /**
     * Reads the uses at {@code positions}, grouped by document. A use is dropped if an earlier one has the same left or
     * right shingle, which removes edited copies, repeated quotations and boilerplate.
     */
    static List<List<SampledUse>> readIndependentUses(LongArrayList positions, int lemmaId, CodedCorpus corpus) {
        LongSet leftShingles = new LongOpenHashSet(positions.size());
        LongSet rightShingles = new LongOpenHashSet(positions.size());
        List<List<SampledUse>> documents = new ArrayList<>();
        IntArrayList contextIds = new IntArrayList();
        int lastDocument = -1;
        for (int index = 0; index < positions.size(); index++) {
            long position = positions.getLong(index);
            IntArrayList sentence = corpus.readSentenceAt(position);
            boolean isLeftNew =
                    leftShingles.add(corpus.hashShingle(sentence, position, CodedCorpus.SHINGLE_TOKENS, true));
            boolean isRightNew =
                    rightShingles.add(corpus.hashShingle(sentence, position, CodedCorpus.SHINGLE_TOKENS, false));
            if (isLeftNew && isRightNew) {
                if (CodedCorpus.getDocumentIndex(position) != lastDocument) {
                    lastDocument = CodedCorpus.getDocumentIndex(position);
                    documents.add(new ArrayList<>(2));
                }
                contextIds.clear();
                addContexts(sentence, position, lemmaId, contextIds);
                documents.getLast().add(new SampledUse(position, contextIds.toIntArray()));
            }
        }
        return documents;
    }

    private static void addContexts(IntArrayList sentence, long position, int ownLemmaId, IntArrayList contextIds) {
        int start = CodedCorpus.getStart(position);
        int end = CodedCorpus.getEnd(position);
        if (start > 0) {
            contextIds.add(ContextType.PREVIOUS_TOKEN.encodeContext(LemmaTable.getLemmaId(sentence.getInt(start - 1))));
        }
        if (end < sentence.size()) {
            contextIds.add(ContextType.NEXT_TOKEN.encodeContext(LemmaTable.getLemmaId(sentence.getInt(end))));
        }
        for (int token = Math.max(0, start - WINDOW_RADIUS);
                token < Math.min(sentence.size(), end + WINDOW_RADIUS);
                token++) {
            int lemmaId = LemmaTable.getLemmaId(sentence.getInt(token));
            if ((token < start || token >= end)
                    && LemmaTable.isContent(sentence.getInt(token))
                    && lemmaId != ownLemmaId) {
                contextIds.add(ContextType.NEARBY_WORD.encodeContext(lemmaId));
            }
        }
        contextIds.add(ContextType.WORD_CLASS.encodeContext(LemmaTable.getCategory(sentence.getInt(end - 1))));
    }
}
