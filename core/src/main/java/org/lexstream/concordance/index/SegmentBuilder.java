package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.ints.Int2IntOpenHashMap;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.InputLimits;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Word;

/** Inverts records into the blocks of one {@link Segment}. Not thread-safe. */
final class SegmentBuilder {
    /** With one more record, the sentences and the payloads still fit the fields of a match. */
    static final int MAX_TOKENS = 1_000_000;

    /** Bounds the heap on text whose tokens are mostly distinct. */
    static final int MAX_KEYS = 100_000;

    private static final int MAX_COLLOCATES_PER_TOKEN = 12;

    private final TypeTraits types;
    private final SentenceAnalyzer tokens;
    private final CollocateExtractor extractor;
    private final PostingsWriter postings = new PostingsWriter();
    private final List<IndexedRecord> records = new ArrayList<>();
    private final LongArrayList sentenceIds = new LongArrayList();
    private final IntArrayList sentenceAttributes = new IntArrayList();
    private final Long2IntOpenHashMap keyIndexes = new Long2IntOpenHashMap();
    private final LongArrayList keys = new LongArrayList();
    private final SectionBlocks sentences = new SectionBlocks();
    private final ByteSink sentenceBytes = new ByteSink();
    private final SectionBlocks dictionary = new SectionBlocks();
    private int tokenCount;

    /**
     * For each type of the analyzer, {@link SentenceIds#hashType} in the high half and the token code {@code (keyIndex +
     * 1) << FLAG_BITS | flags} in the low half; 0 until its first token.
     */
    private long[] codesByType = new long[0];

    /** For each type of an inflected function word, the index of the key of its lemma. */
    private final Int2IntOpenHashMap lemmaKeysByType = new Int2IntOpenHashMap();

    // The current sentence, by token offset. A collocate is packed as its key index, then its relation and flags.
    private final int[] tokenCodes = new int[InputLimits.MAX_SENTENCE_TOKENS];
    private final int[] collocateCounts = new int[InputLimits.MAX_SENTENCE_TOKENS];
    private final long[] collocates = new long[InputLimits.MAX_SENTENCE_TOKENS * MAX_COLLOCATES_PER_TOKEN];
    private int sentenceStart;

    SegmentBuilder(TypeTraits types) {
        this.types = types;
        this.tokens = types.tokens;
        this.extractor = new CollocateExtractor(tokens);
    }

    boolean isFull() {
        return tokenCount >= MAX_TOKENS || keys.size() >= MAX_KEYS;
    }

    int getTokenCount() {
        return tokenCount;
    }

    int getRecordCount() {
        return records.size();
    }

    void addRecord(String key, StoredDocument document) {
        SentenceBlock block = document.block();
        StoredDocument.Provenance provenance = document.provenance();
        IndexedRecord record = new IndexedRecord(
                key,
                provenance.date() == null
                        ? IndexedRecord.NO_DAY
                        : (int) provenance.date().toEpochDay(),
                Word.normalize(Objects.toString(provenance.source(), "")),
                sentenceIds.size(),
                block.size(),
                (int) block.countTokens());
        records.add(record);
        tokenCount += record.tokenCount();
        if (types.load(block)) {
            Arrays.fill(codesByType, 0);
        }
        codesByType = LongArrays.grow(codesByType, tokens.getTypeCount());

        for (int sentence = 0; sentence < block.size(); sentence++) {
            sentenceStart = tokens.getSentenceStart(sentence);
            int length = tokens.getSentenceEnd(sentence) - sentenceStart;
            long sentenceId = loadTokenCodes(length);
            extractor.extract(sentence, this::addCollocate);
            addTokens(length);
            sentenceIds.add(sentenceId);
            sentenceAttributes.add(
                    SegmentHeader.packAttributes(length, SentenceQuality.rate(tokens, sentence, tokenCodes)));
        }
    }

    /** Fills {@link #tokenCodes}, and returns the id of the current sentence. */
    private long loadTokenCodes(int length) {
        long sentenceId = SentenceIds.EMPTY;
        for (int offset = 0; offset < length; offset++) {
            int token = sentenceStart + offset;
            int type = tokens.getType(token);
            if (codesByType[type] == 0) {
                codesByType[type] = addType(token);
            }
            sentenceId = SentenceIds.appendToken(sentenceId, (int) (codesByType[type] >> Integer.SIZE));
            tokenCodes[offset] = (int) codesByType[type];
            collocateCounts[offset] = 0;
        }
        return sentenceId;
    }

    /** Interns the keys of the type of {@code token}, and returns its code. */
    private long addType(int token) {
        int keyIndex = internKey(types.getKey(token), () -> createEntry(token));
        long traits = types.getTraits(token);
        if ((traits & TypeTraits.FLAG_INFLECTED) != 0 && !tokens.isContent(token)) {
            lemmaKeysByType.put(
                    tokens.getType(token),
                    internKey(
                            IndexKeys.ofFunctionWord(tokens.getLemmaHash(token)),
                            () -> new DictionaryEntry(tokens.getLemma(token), null)));
        }
        return traits | (keyIndex + 1L) << TypeTraits.FLAG_BITS;
    }

    private DictionaryEntry createEntry(int token) {
        return tokens.isContent(token)
                ? new DictionaryEntry(
                        tokens.getLemma(token), tokens.getUpos(token).toWordClass())
                : new DictionaryEntry(tokens.getNormalizedForm(token), null);
    }

    private int internKey(long key, Supplier<DictionaryEntry> entry) {
        int index = keyIndexes.getOrDefault(key, keys.size());
        if (index == keys.size()) {
            keyIndexes.put(key, index);
            keys.add(key);
            dictionary.addSection(entry.get().encode());
        }
        return index;
    }

    private static int getKeyIndex(int tokenCode) {
        return (tokenCode >>> TypeTraits.FLAG_BITS) - 1;
    }

    /** Adds a collocate unless the token already has the same word in the same relation. */
    private void addCollocate(int token, int relation, int collocate) {
        int offset = token - sentenceStart;
        int code = tokenCodes[collocate - sentenceStart];
        long packed = (long) getKeyIndex(code) << Integer.SIZE
                | (long) relation << Postings.FLAG_BITS
                | (collocate < token ? CollocateVisitor.FLAG_BEFORE : 0)
                | ((code & TypeTraits.FLAG_INFLECTED) != 0 ? CollocateVisitor.FLAG_INFLECTED : 0);
        int first = offset * MAX_COLLOCATES_PER_TOKEN;
        int end = first + collocateCounts[offset];
        for (int index = first; index < end; index++) {
            if (collocates[index] >>> Postings.FLAG_BITS == packed >>> Postings.FLAG_BITS) {
                return;
            }
        }
        if (collocateCounts[offset] < MAX_COLLOCATES_PER_TOKEN) {
            collocates[end] = packed;
            collocateCounts[offset]++;
        }
    }

    /** Writes the postings of the current sentence, and the sentence itself. */
    private void addTokens(int length) {
        int sentence = sentenceIds.size();
        sentenceBytes.clear();
        for (int offset = 0; offset < length; offset++) {
            int code = tokenCodes[offset];
            int keyIndex = getKeyIndex(code);
            int lemmaKeyIndex = (code & TypeTraits.FLAG_INFLECTED) != 0 && !tokens.isContent(sentenceStart + offset)
                    ? lemmaKeysByType.get(tokens.getType(sentenceStart + offset))
                    : keyIndex;
            sentenceBytes.writeIndex(lemmaKeyIndex);
            if ((code & TypeTraits.FLAG_INDEXED) != 0) {
                int first = offset * MAX_COLLOCATES_PER_TOKEN;
                int end = first + collocateCounts[offset];
                postings.addPosting(keyIndex, sentence, offset, collocates, first, end);
                if (lemmaKeyIndex != keyIndex) {
                    postings.addPosting(lemmaKeyIndex, sentence, offset, collocates, first, end);
                }
            }
        }
        sentences.addSection(new ByteSource(sentenceBytes.array(), 0, sentenceBytes.size()));
    }

    /** Returns the blocks, in the order that {@link Segment} describes. */
    List<byte[]> buildBlocks() {
        SectionBlocks postingBlocks = new SectionBlocks();
        postings.groupByKey(keys.size()).forEach(postingBlocks::addSection);
        SegmentHeader header = new SegmentHeader(
                records,
                extractor.getRelations(),
                sentenceIds.toLongArray(),
                sentenceAttributes.toIntArray(),
                keys.toLongArray(),
                IntStream.range(0, keys.size()).map(postings::getPostingCount).toArray(),
                postingBlocks.getFirstIndexes(),
                sentences.getFirstIndexes(),
                dictionary.getFirstIndexes());
        return Stream.of(
                        List.of(header.encode()),
                        postingBlocks.buildBlocks(),
                        sentences.buildBlocks(),
                        dictionary.buildBlocks())
                .flatMap(List::stream)
                .toList();
    }
}
