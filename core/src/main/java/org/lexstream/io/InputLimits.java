package org.lexstream.io;

/** The maximum input sizes. They keep every record below a broker's default limit of 1 MB. */
public final class InputLimits {
    public static final int MAX_SENTENCE_TOKENS = 2_000;
    public static final int MAX_SENTENCE_BYTES = 200_000;
    public static final int MAX_TOKEN_BYTES = 4_000;
    /** Applies to a document id, a source and a URL. */
    public static final int MAX_NAME_BYTES = 4_000;
    /** Applies to the records of every topic, before compression. */
    public static final int MAX_RECORD_BYTES = 950_000;
    /** A document is split into parts when it reaches this size. */
    public static final int MAX_PART_BYTES = 200_000;

    /** Above this decompressed size, a file is rejected if it exceeds {@link #MAX_COMPRESSION_RATIO}. */
    public static final int MAX_UNCHECKED_DECOMPRESSED_BYTES = 64 << 20;

    public static final int MAX_COMPRESSION_RATIO = 200;

    /** A longer word or term is counted, but gets no entry. A published list may hold hundreds of lemmas. */
    public static final int MAX_ENTRY_LEMMA_BYTES = 600;

    /** Bounds a published list to which decisions have added neighbors. */
    public static final int MAX_LIST_LENGTH = 400;

    private InputLimits() {}

    /** Throws {@link BadInputException}, naming {@code subject}, if {@code size} exceeds {@code limit}. */
    public static void checkSize(String subject, long size, long limit, String unit) {
        if (size > limit) {
            throw new BadInputException("%s has over %d %s, which is the limit".formatted(subject, limit, unit));
        }
    }

    /** Throws {@link BadInputException} unless {@code head} is 0 (the root) or the 1-based id of another token. */
    public static void checkHead(int tokenId, long head, int tokenCount) {
        if (head < 0 || head > tokenCount || head == tokenId) {
            throw new BadInputException("token %d has head %d, which is not another of the sentence's %d tokens"
                    .formatted(tokenId, head, tokenCount));
        }
    }
}
