package org.lexstream.codec;

import java.util.Arrays;
import org.lexstream.io.ByteSink;
import org.lexstream.text.StoredDocument;

/**
 * A decoded record of the sentences topic. Its encoding is the {@link StoredDocument} followed by one flag byte.
 *
 * @param lastPart whether the record is the final part of its document
 */
public record DecodedDocument(StoredDocument document, boolean lastPart) {
    public static DecodedDocument decode(byte[] bytes) {
        return new DecodedDocument(
                StoredDocument.read(Arrays.copyOf(bytes, bytes.length - 1)), bytes[bytes.length - 1] == 1);
    }

    public byte[] encode() {
        return new ByteSink()
                .writeBytes(document.encode())
                .writeByte(lastPart ? 1 : 0)
                .toArray();
    }
}
