package org.lexstream.protocol;

import org.lexstream.io.BinaryCodec;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.KeyPrefix;
import org.lexstream.protocol.SentenceReferences.SentenceId;

/**
 * The distinct sentences that share one template. Only the one with the lowest id is counted.
 *
 * @param counted that sentence
 * @param copyCount the number of other sentences, each of which has a row in {@link Tables#TEMPLATE_MEMBERS}
 */
public record TemplateGroup(Member counted, long copyCount) {
    static final BinaryCodec<TemplateGroup> CODEC = BinaryCodec.ofFields(
            (out, group) -> group.counted.write(out).writeVarint(group.copyCount),
            in -> new TemplateGroup(Member.read(in), in.readVarlong()));

    /** A sentence of a template. */
    public record Member(SentenceId id, SentenceReferences references, byte[] slotValues) {
        static final BinaryCodec<Member> CODEC = BinaryCodec.ofFields((out, member) -> member.write(out), Member::read);

        private static Member read(ByteSource in) {
            return new Member(
                    SentenceId.read(in),
                    SentenceReferences.read(in),
                    new ByteSink().writeBytes(in.readSection()).toArray());
        }

        private ByteSink write(ByteSink out) {
            return references.write(id.write(out)).writeSection(slotValues);
        }
    }

    /** The key of a sentence that is not counted. The keys of a template sort by sentence id. */
    public record CopyKey(SentenceId template, SentenceId sentence) {
        static final BinaryCodec<CopyKey> CODEC = BinaryCodec.ofFields(
                (out, key) -> key.sentence.write(key.template.write(out)),
                in -> new CopyKey(SentenceId.read(in), SentenceId.read(in)));

        public static KeyPrefix<CopyKey> prefixOf(SentenceId template) {
            return new KeyPrefix<>(SentenceId.CODEC.encode(template));
        }
    }
}
