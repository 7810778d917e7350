package org.lexstream.aliases;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.io.BinaryCodec;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Plurals;
import org.lexstream.text.Word;

/**
 * Two names of one thing, as they are most often written.
 *
 * @param name the acronym or the short form, if the pair has one
 * @param count the number of documents that show the link; for a spelling, the occurrences of the rarer name
 * @param evidence a sentence fragment that tells a user why the names are linked
 */
public record AliasLink(String name, String other, AliasKind kind, Safety safety, long count, String evidence) {
    public static final BinaryCodec<List<AliasLink>> LIST_CODEC =
            BinaryCodec.ofFields((out, links) -> links.forEach(link -> link.write(out)), AliasLink::readAll);

    /** The directions in which a search may expand a link. */
    public enum Safety {
        BOTH_WAYS,
        /** {@code name} may have other meanings, so this link does not expand it. Another link may. */
        ONE_WAY,
        /** {@code name} has other meanings or is a common word, so no link at all expands it. */
        AMBIGUOUS,
        /** {@code name} is far more often a common word, so no link expands it and this one expands neither way. */
        MOSTLY_COMMON_WORD,
        /** {@code name} nearly always means something else, so the link expands neither way. */
        MINOR_MEANING,
        /** The evidence is too weak to publish the link. The review queue offers it. */
        NEEDS_REVIEW
    }

    /** Returns {@code name} in lower case. */
    public String getNameKey() {
        return Word.normalize(name);
    }

    /** Returns {@code other} in lower case. */
    public String getOtherKey() {
        return Word.normalize(other);
    }

    private void write(ByteSink out) {
        out.writeString(name).writeString(other).writeString(kind.name()).writeString(safety.name());
        out.writeVarint(count).writeString(evidence);
    }

    private static List<AliasLink> readAll(ByteSource in) {
        List<AliasLink> links = new ArrayList<>();
        while (in.hasRemaining()) {
            links.add(new AliasLink(
                    in.readString(),
                    in.readString(),
                    AliasKind.valueOf(in.readString()),
                    Safety.valueOf(in.readString()),
                    in.readVarlong(),
                    in.readString()));
        }
        return links;
    }

    /** Returns "1 document" or "2 documents". */
    static String formatDocuments(long documentCount) {
        return Plurals.formatCount(documentCount, "document");
    }
}
