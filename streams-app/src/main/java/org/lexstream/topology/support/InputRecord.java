package org.lexstream.topology.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteSource;
import org.lexstream.io.InputLimits;
import org.lexstream.protocol.DocumentKey;
import org.lexstream.protocol.Messages;
import org.lexstream.serde.Keys;

/** One record as a processor receives it. */
public record InputRecord<M>(
        String topicName, int partition, long offset, long timestamp, byte @Nullable [] key, M message) {
    /** The key as text. Throws BadInputException if it is missing, too long or not UTF-8. */
    public String requireKey() {
        if (key == null || key.length == 0) {
            throw new BadInputException("the record has no key; it needs one, so that it can be replaced or withdrawn");
        }
        return checkKeySize(new ByteSource(key).decodeRemainingStrictly());
    }

    /** The key that a {@link Messages.Backup} stands for. */
    public String requireBackedUpKey() {
        String text = key == null ? "" : new ByteSource(key).decodeRemainingStrictly();
        if (!text.startsWith(Messages.Backup.KEY_PREFIX) || text.equals(Messages.Backup.KEY_PREFIX)) {
            throw new BadInputException("the key of a backup must start with '" + Messages.Backup.KEY_PREFIX + "'");
        }
        return checkKeySize(text.substring(Messages.Backup.KEY_PREFIX.length()));
    }

    /** A part number is not counted, since the service adds one when it splits a long document. */
    private static String checkKeySize(String text) {
        String name = DocumentKey.parsePartNumber(text).isPresent() ? Keys.document(text) : text;
        InputLimits.checkSize("the key", name.getBytes(UTF_8).length, InputLimits.MAX_NAME_BYTES, "bytes");
        return text;
    }
}
