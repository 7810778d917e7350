package org.lexstream.codec;

import java.io.IOException;
import java.util.BitSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.InputLimits;

/** Validates the token lines of one sentence, and encodes them as Avro tokens. Not thread-safe. */
final class ConllSentenceBuilder {
    /** The optional columns that {@link InputLimits#MAX_TOKEN_BYTES} applies to, together with the form. */
    private static final int[] STORED_COLUMNS = {ConllLine.LEMMA, ConllLine.XPOS, ConllLine.DEPREL};

    private static final Pattern RANGE_OR_EMPTY_NODE_ID = Pattern.compile("\\d{1,9}[-.]\\d{1,9}");

    private final ConllTagMapper tagMapper;
    private final int[] heads = new int[InputLimits.MAX_SENTENCE_TOKENS];
    private final long[] lineNumbers = new long[InputLimits.MAX_SENTENCE_TOKENS];
    private final ByteSink tokens = new ByteSink();
    private final BitSet whitespaceTokenIndexes = new BitSet();
    private int tokenCount;
    private int noSpaceAfterTokenId;

    ConllSentenceBuilder(ConllTagMapper tagMapper) {
        this.tagMapper = tagMapper;
    }

    int getTokenCount() {
        return tokenCount;
    }

    /** Adds the token of {@code line}, or throws {@link BadInputException}. Skips a multiword range or an empty node. */
    void addLine(ConllLine line, long lineNumber) {
        int id = line.parseNumber(ConllLine.ID);
        if (id != tokenCount + 1) {
            skipRangeOrEmptyNode(line);
            return;
        }
        InputLimits.checkSize("the sentence", id, InputLimits.MAX_SENTENCE_TOKENS, "tokens");
        InputLimits.checkSize("the sentence", tokens.size(), InputLimits.MAX_SENTENCE_BYTES, "bytes");
        int head = line.parseNumber(ConllLine.HEAD);
        if (head < 0
                || line.getLength(ConllLine.FORM) == 0
                || line.getEnd(ConllLine.DEPREL) - line.getStart(ConllLine.FORM) > InputLimits.MAX_TOKEN_BYTES) {
            checkColumns(line, head);
        }
        boolean spaceAfter = id != noSpaceAfterTokenId && !line.hasNoSpaceAfter();
        AvroDocumentWriter.writeToken(tokens, line, tagMapper.mapTags(line), head, spaceAfter);
        if (line.getBytes()[line.getStart(ConllLine.FORM)] == ' '
                && line.getText(ConllLine.FORM).isBlank()) {
            whitespaceTokenIndexes.set(tokenCount);
        }
        heads[tokenCount] = head;
        lineNumbers[tokenCount] = lineNumber;
        tokenCount++;
    }

    private static void checkColumns(ConllLine line, int head) {
        long size = line.getLength(ConllLine.FORM);
        for (int column : STORED_COLUMNS) {
            size += line.hasValue(column) ? line.getLength(column) : 0;
        }
        InputLimits.checkSize("the token", size, InputLimits.MAX_TOKEN_BYTES, "bytes");
        if (head < 0 && line.hasValue(ConllLine.HEAD)) {
            throw new BadInputException(
                    "the head is '%.20s'; expected a number or _".formatted(line.getText(ConllLine.HEAD)));
        } else if (line.getLength(ConllLine.FORM) == 0) {
            throw new BadInputException("the form is empty");
        }
    }

    /** Throws unless the id is like {@code 2-3} or {@code 3.1}. A range's {@code SpaceAfter=No} applies to its last token. */
    private void skipRangeOrEmptyNode(ConllLine line) {
        String id = line.getText(ConllLine.ID);
        if (!RANGE_OR_EMPTY_NODE_ID.matcher(id).matches()) {
            throw new BadInputException("the token id is '%.20s'; expected %d".formatted(id, tokenCount + 1));
        }
        int hyphenIndex = id.indexOf('-');
        if (hyphenIndex >= 0 && line.hasNoSpaceAfter()) {
            noSpaceAfterTokenId = Integer.parseInt(id.substring(hyphenIndex + 1));
        }
    }

    /** Returns the sentence, or null if it has only white space or an invalid head, which goes to {@code listener}. */
    ConllParser.@Nullable Sentence build(@Nullable ByteSource text, ConllParser.Listener listener) throws IOException {
        for (int i = 0; i < tokenCount; i++) {
            try {
                InputLimits.checkHead(i + 1, Math.max(0, heads[i]), tokenCount);
            } catch (BadInputException e) {
                listener.onError(lineNumbers[i], String.valueOf(e.getMessage()));
                return null;
            }
        }
        if (!whitespaceTokenIndexes.isEmpty()) {
            WhitespaceTokens.remove(tokens, tokenCount, whitespaceTokenIndexes);
        }
        int keptCount = tokenCount - whitespaceTokenIndexes.cardinality();
        return keptCount == 0 ? null : new ConllParser.Sentence(tokens, keptCount, text);
    }

    void clear() {
        tokens.clear();
        tokenCount = 0;
        noSpaceAfterTokenId = 0;
        whitespaceTokenIndexes.clear();
    }
}
