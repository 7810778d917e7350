package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.CacheLimits;
import org.lexstream.io.Hashes;
import org.lexstream.io.InputLimits;
import org.lexstream.io.SymbolTable;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.SentenceBlockWriter;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.StoredDocument.Provenance;
import org.lexstream.text.StoredDocument.RecordVersion;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;

/**
 * Decodes an Avro {@code Document} of the current schema directly into a {@link StoredDocument}. A token's form, lemma
 * and tags are contiguous in the encoding, so one lookup of that byte range finds its normalized type, and a cached
 * type allocates no string. Not thread-safe.
 */
final class AvroDocumentReader {

    private static final long MAX_EPOCH_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
    private static final long MIN_EPOCH_DAY = LocalDate.of(0, 1, 1).toEpochDay();

    /** A token type or a dependency label in its {@link SentenceBlock} encoding. */
    private static final class CachedSymbol {
        final byte[] encoded;
        final long hash;
        final boolean isHyphen;
        /** The symbol's index in the block identified by {@link #blockId}. */
        int indexInBlock;

        long blockId = -1;

        CachedSymbol(byte[] encoded, boolean isHyphen) {
            this.encoded = encoded;
            this.hash = Hashes.of(encoded, 0, encoded.length);
            this.isHyphen = isHyphen;
        }
    }

    /** Maps a range of Avro bytes to its decoded symbol. An entry is null if decoding failed. */
    private static final class SymbolCache {
        SymbolTable rawSymbols = new SymbolTable();
        final List<@Nullable CachedSymbol> entries = new ArrayList<>();

        CachedSymbol getOrDecode(ByteSource in, int start, Function<ByteSource, CachedSymbol> decoder) {
            int symbolId = rawSymbols.intern(in.array(), start, in.position());
            if (symbolId == entries.size()) {
                entries.add(null);
            }
            CachedSymbol symbol = entries.get(symbolId);
            if (symbol == null) {
                symbol = decoder.apply(new ByteSource(in.array(), start, in.position()));
                entries.set(symbolId, symbol);
            }
            return symbol;
        }

        void clearIfFull() {
            if (entries.size() > CacheLimits.MAX_TOKEN_TYPES) {
                rawSymbols = new SymbolTable();
                entries.clear();
            }
        }
    }

    private final SymbolCache typeCache = new SymbolCache();
    private final SymbolCache labelCache = new SymbolCache();
    private final CachedSymbol rootLabel = new CachedSymbol("root".getBytes(UTF_8), false);
    private final CachedSymbol[] types = new CachedSymbol[InputLimits.MAX_SENTENCE_TOKENS];
    private final CachedSymbol[] labels = new CachedSymbol[InputLimits.MAX_SENTENCE_TOKENS];
    private final long[] heads = new long[InputLimits.MAX_SENTENCE_TOKENS];
    private final boolean[] spaceAfter = new boolean[InputLimits.MAX_SENTENCE_TOKENS];
    private long blockId;
    private int tokenCount;

    /**
     * Decodes {@code record}, which must start with {@link AvroDocumentWriter#HEADER}. Invalid sentences are reported
     * to {@code errorHandler} and omitted.
     */
    DecodedDocument read(byte[] record, RecordVersion version, Consumer<String> errorHandler) {
        try {
            return readDocument(
                    new ByteSource(record, AvroDocumentWriter.HEADER.length, record.length), version, errorHandler);
        } catch (IndexOutOfBoundsException e) {
            throw new BadInputException("the Avro Document is truncated or corrupt", e);
        }
    }

    private DecodedDocument readDocument(ByteSource in, RecordVersion version, Consumer<String> errorHandler) {
        typeCache.clearIfFull();
        labelCache.clearIfFull();
        blockId++;
        SentenceBlockWriter block = new SentenceBlockWriter();
        ByteSink texts = new ByteSink();
        LongOpenHashSet seenHashes = new LongOpenHashSet();
        int sentenceNumber = 0;
        for (long remainingItems = readArrayBlockCount(in);
                remainingItems > 0;
                remainingItems = advanceArray(in, remainingItems)) {
            sentenceNumber++;
            String error = readTokens(in);
            ByteSource text = readOptionalBytes(in);
            if (error != null) {
                errorHandler.accept("sentence " + sentenceNumber + ": " + error);
            } else if (tokenCount > 0 && appendSentence(block, seenHashes)) {
                texts.writeSection(text == null ? in.readSlice(0) : text);
            }
        }
        Provenance provenance = new Provenance(
                readBoundedString("the source", in), readBoundedString("the URL", in), readOptionalDate(in));
        boolean lastPart = in.readByte() == 1;
        if (in.remaining() != 0) {
            throw new BadInputException("the Avro Document has " + in.remaining() + " trailing bytes");
        }
        SentenceBlock sentences =
                new SentenceBlock(new ByteSource(block.writeTo(new ByteSink()).array()));
        return new DecodedDocument(
                new StoredDocument(version, false, provenance, sentences, new ByteSource(texts.toArray())), lastPart);
    }

    /** Consumes all tokens of one sentence, even after an error, and returns the first error message or null. */
    private @Nullable String readTokens(ByteSource in) {
        String error = null;
        tokenCount = 0;
        for (long remainingItems = readArrayBlockCount(in);
                remainingItems > 0;
                remainingItems = advanceArray(in, remainingItems)) {
            try {
                readToken(in);
            } catch (BadInputException e) {
                if (error == null) {
                    error = e.getMessage();
                }
            }
        }
        return error == null ? findHeadError() : error;
    }

    private @Nullable String findHeadError() {
        try {
            for (int i = 0; i < tokenCount; i++) {
                InputLimits.checkHead(i + 1, heads[i], tokenCount);
            }
            return null;
        } catch (BadInputException e) {
            return e.getMessage();
        }
    }

    private void readToken(ByteSource in) {
        int typeStart = in.position();
        long tokenBytes = skipText(in) + skipOptional(in);
        long uposBytes = skipText(in);
        tokenBytes += skipOptional(in);
        ByteSource afterType = in.duplicate();
        long head = in.readZigZag() == 0 ? 0 : in.readZigZag();
        int labelStart = in.position();
        tokenBytes += skipOptional(in);
        ByteSource afterLabel = in.duplicate();
        boolean hasSpaceAfter = in.readByte() == 1;
        InputLimits.checkSize("the sentence", tokenCount + 1L, InputLimits.MAX_SENTENCE_TOKENS, "tokens");
        InputLimits.checkSize("a token", Math.max(tokenBytes, uposBytes), InputLimits.MAX_TOKEN_BYTES, "bytes");
        types[tokenCount] = typeCache.getOrDecode(afterType, typeStart, AvroDocumentReader::decodeTokenType);
        // The hash of a sentence ignores the label of a token with no head, so the stored sentence must not depend on
        // it.
        labels[tokenCount] =
                head == 0 ? rootLabel : labelCache.getOrDecode(afterLabel, labelStart, AvroDocumentReader::decodeLabel);
        heads[tokenCount] = head;
        spaceAfter[tokenCount] = hasSpaceAfter;
        tokenCount++;
    }

    /**
     * Appends the current sentence to {@code block} and returns true, unless its hash is already in {@code seenHashes}.
     */
    private boolean appendSentence(SentenceBlockWriter block, LongOpenHashSet seenHashes) {
        long hashHigh = 1;
        long hashLow = 2;
        for (int i = 0; i < tokenCount; i++) {
            // Spacing affects counts only next to a hyphen, so it is hashed only there.
            boolean isJoinedAtHyphen =
                    !spaceAfter[i] && i + 1 < tokenCount && (types[i].isHyphen || types[i + 1].isHyphen);
            long dependencyHash = heads[i] == 0 ? 0 : labels[i].hash * (2 * heads[i] + 1);
            long tokenHash = types[i].hash + dependencyHash + (isJoinedAtHyphen ? 1 : 0);
            hashHigh = Hashes.mix(hashHigh, tokenHash);
            hashLow = Hashes.mix(tokenHash, hashLow);
        }
        if (!seenHashes.add(hashHigh)) {
            return false;
        }
        for (int i = 0; i < tokenCount; i++) {
            if (types[i].blockId != blockId) {
                types[i].indexInBlock = block.addType(new ByteSource(types[i].encoded));
                types[i].blockId = blockId;
            }
            if (labels[i].blockId != blockId) {
                labels[i].indexInBlock = block.addLabel(new ByteSource(labels[i].encoded));
                labels[i].blockId = blockId;
            }
            block.addToken(types[i].indexInBlock, (int) heads[i], labels[i].indexInBlock, spaceAfter[i]);
        }
        block.endSentence(hashHigh, hashLow);
        return true;
    }

    private static CachedSymbol decodeTokenType(ByteSource in) {
        String form = in.readSlice(in.readZigZag()).decodeRemainingStrictly();
        String lemma = readOptionalString(in);
        String tag = in.readSlice(in.readZigZag()).decodeRemainingStrictly();
        Upos upos = Upos.of(tag);
        if (upos == null) {
            throw new BadInputException(
                    "the upos of '%.40s' is '%.40s', which is not one of %s".formatted(form, tag, Upos.ALL));
        }
        TokenType type = TokenType.of(form, lemma, upos, readOptionalString(in));
        return new CachedSymbol(type.encode(), type.isHyphen());
    }

    private static CachedSymbol decodeLabel(ByteSource in) {
        return new CachedSymbol(Objects.toString(readOptionalString(in), "dep").getBytes(UTF_8), false);
    }

    /** Reads the item count of the next block of an Avro array. A negative count is followed by a size in bytes. */
    private static long readArrayBlockCount(ByteSource in) {
        long count = in.readZigZag();
        if (count < 0) {
            in.readZigZag();
        }
        return Math.abs(count);
    }

    /** Returns the number of items left after one was read, moving to the next array block if necessary. */
    private static long advanceArray(ByteSource in, long remainingItems) {
        return remainingItems > 1 ? remainingItems - 1 : readArrayBlockCount(in);
    }

    /** Skips a string, and returns its length in bytes. */
    private static long skipText(ByteSource in) {
        long length = in.readZigZag();
        in.skip(length);
        return length;
    }

    private static long skipOptional(ByteSource in) {
        return in.readZigZag() == 0 ? 0 : skipText(in);
    }

    private static @Nullable ByteSource readOptionalBytes(ByteSource in) {
        return in.readZigZag() == 0 ? null : in.readSlice(in.readZigZag());
    }

    private static @Nullable String readOptionalString(ByteSource in) {
        ByteSource text = readOptionalBytes(in);
        return text == null ? null : text.decodeRemainingStrictly();
    }

    private static @Nullable String readBoundedString(String fieldDescription, ByteSource in) {
        InputLimits.checkSize(fieldDescription, skipOptional(in.duplicate()), InputLimits.MAX_NAME_BYTES, "bytes");
        return readOptionalString(in);
    }

    private static @Nullable LocalDate readOptionalDate(ByteSource in) {
        if (in.readZigZag() == 0) {
            return null;
        }
        long epochDay = in.readZigZag();
        if (epochDay < MIN_EPOCH_DAY || epochDay > MAX_EPOCH_DAY) {
            throw new BadInputException(
                    "the date is " + epochDay + "; expected days since 1970-01-01, within the years 0 to 9999");
        }
        return LocalDate.ofEpochDay(epochDay);
    }
}
