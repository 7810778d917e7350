package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.BitSet;
import java.util.List;
import org.lexstream.concordance.index.Citation;
import org.lexstream.concordance.index.RepeatFilter;
import org.lexstream.io.Hashes;

/**
 * An archive as sentences of {@link LemmaTable} codes. A position is a long that sorts in text order. From the highest
 * bits: 0, the document (24), the sentence (23), the first token (11) and the number of tokens (5). Not thread-safe.
 */
final class CodedCorpus {
    private static final int START_SHIFT = 5;
    private static final int SENTENCE_SHIFT = 16;
    private static final int DOCUMENT_SHIFT = 39;

    /** A repeated sequence of a word and this many adjacent tokens is duplicated text rather than a collocation. */
    static final int SHINGLE_TOKENS = 5;

    /** Receives the words and terms of the archive in order. */
    interface UseVisitor {
        /** {@code isCopy} is whether an earlier sentence is the same, but for numbers, dates and links. */
        void startSentence(int document, int sentence, boolean isCopy);

        void visitUse(int code, long position);
    }

    final LemmaTable lemmas;
    private final DocumentArchive archive;
    private final List<DatedDocument> documents;
    private final DocumentArchive.SentenceDecoder decoder;
    private final TermTrie terms;

    /** The sentences that repeat an earlier one, numbered across all documents. */
    private final BitSet copies;

    private final IntArrayList codes = new IntArrayList();

    CodedCorpus(DocumentArchive archive, LemmaTable lemmas, List<Term> terms) {
        this.archive = archive;
        this.lemmas = lemmas;
        this.documents = archive.getDocuments();
        this.decoder = archive.createDecoder(lemmas::encodeToken);
        this.terms = new TermTrie(terms, lemmas);
        this.copies = findCopies(documents);
    }

    private static BitSet findCopies(List<DatedDocument> documents) {
        RepeatFilter repeats = RepeatFilter.of(documents.stream()
                .flatMap(document -> document.getParts().stream())
                .toList());
        BitSet copies = new BitSet();
        int sentenceCount = 0;
        for (DatedDocument document : documents) {
            for (int sentence = 0; sentence < document.getSentenceCount(); sentence++) {
                copies.set(sentenceCount++, !repeats.isFirstCopy(document.getSentenceId(sentence)));
            }
        }
        return copies;
    }

    void scan(UseVisitor visitor) {
        int sentenceCount = 0;
        for (int index = 0; index < documents.size(); index++) {
            DatedDocument document = documents.get(index);
            for (int sentence = 0; sentence < document.getSentenceCount(); sentence++) {
                visitor.startSentence(index, sentence, copies.get(sentenceCount++));
                long sentencePosition = (long) index << DOCUMENT_SHIFT | (long) sentence << SENTENCE_SHIFT;
                terms.visitWords(
                        readSentence(index, sentence),
                        (code, start, end) ->
                                visitor.visitUse(code, sentencePosition | start << START_SHIFT | (end - start)));
            }
        }
    }

    /** The result is valid until the next call. */
    IntArrayList readSentence(int document, int sentence) {
        decoder.decodeSentence(documents.get(document), sentence, codes);
        return codes;
    }

    IntArrayList readSentenceAt(long position) {
        return readSentence(getDocumentIndex(position), getSentence(position));
    }

    String readText(DatedDocument document, int sentence) {
        return archive.readText(document, sentence);
    }

    List<DatedDocument> getDocuments() {
        return documents;
    }

    DatedDocument getDocumentAt(long position) {
        return documents.get(getDocumentIndex(position));
    }

    Citation createCitation(long position) {
        return getDocumentAt(position).createCitation(getSentence(position), getStart(position), getEnd(position));
    }

    /**
     * Hashes the word at {@code position} in {@code sentence} with the {@code tokenCount} tokens before it, or after it if
     * {@code isLeft} is false. The window shifts to fit inside the sentence. All numbers hash alike.
     */
    long hashShingle(IntArrayList sentence, long position, int tokenCount, boolean isLeft) {
        int length = getEnd(position) - getStart(position) + tokenCount;
        int start =
                Math.clamp(getStart(position) - (isLeft ? tokenCount : 0), 0, Math.max(0, sentence.size() - length));
        long hash = (long) getStart(position) - start;
        for (int token = start; token < Math.min(start + length, sentence.size()); token++) {
            int code = sentence.getInt(token);
            // Ids vary with the layout of the index, but which shingles are equal does not.
            hash = Hashes.mix(
                    hash, LemmaTable.getCategory(code) == LemmaTable.NUMBER ? -1 : LemmaTable.getLemmaId(code));
        }
        return hash;
    }

    static int getDocumentIndex(long position) {
        return (int) (position >>> DOCUMENT_SHIFT);
    }

    static int getSentence(long position) {
        return (int) (position >>> SENTENCE_SHIFT) & ((1 << (DOCUMENT_SHIFT - SENTENCE_SHIFT)) - 1);
    }

    static int getStart(long position) {
        return ((int) position & ((1 << SENTENCE_SHIFT) - 1)) >>> START_SHIFT;
    }

    static int getEnd(long position) {
        return getStart(position) + ((int) position & ((1 << START_SHIFT) - 1));
    }
}
