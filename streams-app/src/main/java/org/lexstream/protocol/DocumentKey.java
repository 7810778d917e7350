package org.lexstream.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.OptionalInt;
import org.lexstream.io.BinaryCodec;
import org.lexstream.io.ByteSink;
import org.lexstream.io.Hashes;
import org.lexstream.io.KeyPrefix;
import org.lexstream.serde.Keys;
import org.lexstream.text.SentencePointer;
import org.lexstream.text.StoredDocument;

/**
 * The key of a stored record of the sentences topic.
 *
 * @param pointer 16 bits from the hash of the document id, so that the parts of
 *     a document share a key prefix, and 16 from the hash of {@code recordKey}. Records may share a pointer
 */
public record DocumentKey(int pointer, String recordKey) {
    static final BinaryCodec<DocumentKey> CODEC = BinaryCodec.ofFields(
            (out, key) -> out.writeInt(key.pointer).writeBytes(key.recordKey.getBytes(UTF_8)),
            in -> new DocumentKey(in.readInt(), in.decodeRemaining()));

    public static DocumentKey of(String recordKey) {
        return new DocumentKey(
                hashDocumentId(Keys.document(recordKey)) | (int) (Hashes.of(recordKey) >>> 48), recordKey);
    }

    /** The prefix of all parts of {@code documentId}, and of the few other documents with the same 16-bit hash. */
    public static KeyPrefix<DocumentKey> prefixOfDocument(String documentId) {
        return new KeyPrefix<>(
                Arrays.copyOf(prefixOfPointer(hashDocumentId(documentId)).bytes(), Short.BYTES));
    }

    /** The prefix of the records that a {@link SentencePointer} may refer to. */
    public static KeyPrefix<DocumentKey> prefixOfPointer(int pointer) {
        return new KeyPrefix<>(Arrays.copyOf(new ByteSink().writeInt(pointer).toArray(), Integer.BYTES - 1));
    }

    /** The {@link SentencePointer} by which reservoirs refer to {@code document}, the value of this key. */
    public int toReference(StoredDocument document) {
        return SentencePointer.of(pointer, document.provenance().source());
    }

    /** 1 for a bare document id, n for {@code id#n}, and empty for a part that is not numbered. */
    public static OptionalInt parsePartNumber(String recordKey) {
        String suffix = recordKey.substring(Keys.document(recordKey).length());
        if (suffix.isEmpty()) {
            return OptionalInt.of(1);
        }
        return suffix.matches("#[1-9]\\d{0,8}")
                ? OptionalInt.of(Integer.parseInt(suffix.substring(1)))
                : OptionalInt.empty();
    }

    private static int hashDocumentId(String documentId) {
        return (int) Hashes.of(documentId) << 16;
    }
}
