package org.lexstream.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/** The form, normalized lemma and tags that equal tokens share. Only {@code xpos} can be empty. */
public record TokenType(String form, String lemma, Upos upos, String xpos) {
    /** Normalizes a parser's token. A blank form becomes "_", and a missing lemma defaults to the form. */
    public static TokenType of(String form, @Nullable String lemma, Upos upos, @Nullable String xpos) {
        String cleanedForm = Word.cleanText(form);
        String nonEmptyForm = cleanedForm.isEmpty() ? "_" : cleanedForm;
        String normalizedLemma = lemma == null ? "" : Word.normalize(lemma);
        return new TokenType(
                nonEmptyForm,
                normalizedLemma.isEmpty() ? Word.normalize(nonEmptyForm) : normalizedLemma,
                upos,
                xpos == null ? "" : Word.cleanText(xpos));
    }

    public static TokenType read(ByteSource in) {
        Upos upos = Upos.fromCode(in.readByte());
        String lemma = in.readString();
        String xpos = in.readString();
        return new TokenType(lemma.substring(0, in.readVarint()) + in.decodeRemaining(), lemma, upos, xpos);
    }

    /** Layout: UPOS code, lemma, XPOS, the length of the common prefix of form and lemma, then the rest of the form. */
    public byte[] encode() {
        int prefixLength = 0;
        while (prefixLength < Math.min(form.length(), lemma.length())
                && form.charAt(prefixLength) == lemma.charAt(prefixLength)
                && !Character.isSurrogate(form.charAt(prefixLength))) {
            prefixLength++;
        }
        return new ByteSink()
                .writeByte(upos.getCode())
                .writeString(lemma)
                .writeString(xpos)
                .writeVarint(prefixLength)
                .writeBytes(form.substring(prefixLength).getBytes(UTF_8))
                .toArray();
    }

    public boolean isHyphen() {
        return form.equals("-") || form.equals("\u2010") || form.equals("\u2011");
    }
}
