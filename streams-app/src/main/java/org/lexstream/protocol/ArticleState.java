package org.lexstream.protocol;

import java.util.stream.Stream;
import org.lexstream.io.BinaryCodec;
import org.lexstream.text.StoredDocument.RecordVersion;

/** What annotation did with the last version of one record key. */
public record ArticleState(RecordVersion version, Outcome outcome) {
    static final BinaryCodec<ArticleState> CODEC = BinaryCodec.ofFields(
            (out, state) -> state.version.write(out).writeByte(state.outcome.code),
            in -> new ArticleState(RecordVersion.read(in), Outcome.fromCode(in.readByte())));

    /** The result of annotation. */
    public enum Outcome {
        /** A record was written to the sentences topic under this key. */
        ANNOTATED(0),
        /** The article is in another language. */
        SKIPPED(1),
        WITHDRAWN(2);

        private final int code;

        Outcome(int code) {
            this.code = code;
        }

        private static Outcome fromCode(int code) {
            return Stream.of(values())
                    .filter(outcome -> outcome.code == code)
                    .findAny()
                    .orElseThrow();
        }
    }
}
