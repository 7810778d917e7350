package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;
import org.lexstream.text.StoredDocument.RecordVersion;

/** The newest record of a document that was marked as its last part. */
public record LastPart(int number, RecordVersion version) {
    static final BinaryCodec<LastPart> CODEC = BinaryCodec.ofFields(
            (out, part) -> part.version.write(out.writeVarint(part.number)),
            in -> new LastPart(in.readVarint(), RecordVersion.read(in)));
}
