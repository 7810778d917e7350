package org.lexstream.aliases;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.aliases.ShapedSentence.Shape;
import org.lexstream.language.AliasCues;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;

/**
 * What the scanners ask of a token type, computed once. Immutable.
 *
 * @param initial the first letter in lower case, without its accent
 * @param acronymSubject the {@linkplain Acronyms#toSubject subject} of an acronym; null for any other form
 */
record ShapedType(
        String form,
        Upos tag,
        Shape shape,
        char initial,
        Cue cue,
        @Nullable String acronymSubject) {
    /** Stands for the positions outside a sentence. */
    static final ShapedType NONE = new ShapedType("", Upos.X, Shape.OTHER, ' ', Cue.NONE, null);

    /** Longer tokens are not words, and are excluded so that evidence keys stay small. */
    private static final int MAX_FORM_CHARS = 40;

    private static final Set<String> QUOTES = Set.of("\"", "'", "“", "”", "‘", "’", "«", "»", "``", "''");
    private static final Set<String> SEPARATORS = Set.of(",", "(", "—", "–", "--");

    /** The role that a token can have in a pattern of {@link CuePatterns}. */
    enum Cue {
        QUOTE,
        SEPARATOR,
        NAMING_WORD,
        ALTERNATIVE_WORD,
        NONE
    }

    static ShapedType of(TokenType type, AliasCues cues) {
        String form = type.form();
        char first = form.charAt(0);
        return new ShapedType(
                form,
                type.upos(),
                classifyShape(type),
                first < 0x80
                        ? Character.toLowerCase(first)
                        : (Acronyms.foldLetters(String.valueOf(first)) + first).charAt(0),
                classifyCue(form, cues),
                Acronyms.isAcronym(form) ? Acronyms.toSubject(form) : null);
    }

    private static Shape classifyShape(TokenType type) {
        String form = type.form();
        if (type.isHyphen()) {
            return Shape.HYPHEN;
        }
        if (form.equals("&") || form.equals("'s") || form.equals("\u2019s")) {
            return Shape.LINK;
        }
        if (!Character.isLetter(form.charAt(0)) || form.length() > MAX_FORM_CHARS) {
            return Shape.OTHER;
        }
        boolean isUpperCase = Character.isUpperCase(form.charAt(0));
        if (isUpperCase && Acronyms.isAcronym(form)) {
            return Shape.ACRONYM;
        }
        return switch (type.upos()) {
            case ADP, DET, CCONJ, PART -> Shape.LINK;
            case NOUN, PROPN, ADJ -> isUpperCase ? Shape.CAPITALIZED : Shape.NOMINAL;
            case VERB, ADV, NUM, X -> isUpperCase ? Shape.CAPITALIZED : Shape.CONTENT;
            default -> Shape.OTHER;
        };
    }

    private static Cue classifyCue(String form, AliasCues cues) {
        if (QUOTES.contains(form)) {
            return Cue.QUOTE;
        }
        if (SEPARATORS.contains(form)) {
            return Cue.SEPARATOR;
        }
        if (cues.namingWords().contains(form)) {
            return Cue.NAMING_WORD;
        }
        return cues.alternativeWords().contains(form) ? Cue.ALTERNATIVE_WORD : Cue.NONE;
    }
}
