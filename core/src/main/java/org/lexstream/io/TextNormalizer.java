package org.lexstream.io;

import java.nio.charset.Charset;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The Unicode and whitespace normalization of all input and all queries. Stored lemmas and ids depend on it, so a change
 * is a format change. It is narrower than NFKC, which would rewrite "m²" and "½".
 */
public final class TextNormalizer {
    private static final char APOSTROPHE = '\u2019';

    /** The characters that keyboards and converters substitute for an apostrophe, where they are inside a word. */
    private static final String APOSTROPHE_SUBSTITUTES = "`\u00b4\u2018\u201b\u2032\uff07";

    private static final Pattern SUBSTITUTED_APOSTROPHE =
            Pattern.compile("(?<=\\p{L})[" + APOSTROPHE_SUBSTITUTES + "](?=\\p{L})");

    /** The first code point after the Latin, Greek, Cyrillic and Armenian blocks, whose scripts use no joiners. */
    private static final char FIRST_JOINING_SCRIPT = '\u0590';

    private TextNormalizer() {}

    /** Applies {@link #clean}, lower-cases in the root locale, and converts apostrophes and hyphens to ASCII. */
    public static String normalize(String text) {
        return toAsciiPunctuation(clean(clean(text).toLowerCase(Locale.ROOT)));
    }

    /** Replaces the typographic apostrophe and hyphens with their ASCII equivalents, preserving all indexes. */
    public static String toAsciiPunctuation(String text) {
        return text.replace(APOSTROPHE, '\'').replace('\u2010', '-').replace('\u2011', '-');
    }

    /**
     * Collapses each run of spaces and control characters to one space, trims both ends, removes invisible characters,
     * expands ligatures and full-width letters, unifies the substitutes for an apostrophe, and converts to NFC.
     */
    public static String clean(String text) {
        if (isCleanAscii(text)) {
            return text;
        }
        StringBuilder cleaned = new StringBuilder(text.length());
        boolean hasPendingSpace = false;
        boolean hasSubstitute = false;
        for (int i = 0; i < text.length(); i++) {
            char c = repairControl(text.charAt(i));
            if (Character.isSpaceChar(c) || Character.isISOControl(c)) {
                hasPendingSpace = !cleaned.isEmpty();
            } else if (c < 0x80 || !isInvisible(c, cleaned)) {
                if (hasPendingSpace) {
                    cleaned.append(' ');
                    hasPendingSpace = false;
                }
                hasSubstitute |= c == '`' || (c >= 0x80 && APOSTROPHE_SUBSTITUTES.indexOf(c) >= 0);
                appendExpanded(c, cleaned);
            }
        }
        String composed = Normalizer.normalize(cleaned, Normalizer.Form.NFC);
        return hasSubstitute
                ? SUBSTITUTED_APOSTROPHE.matcher(composed).replaceAll(String.valueOf(APOSTROPHE))
                : composed;
    }

    private static boolean isCleanAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c <= ' ' || c > '~' || c == '`') {
                return false;
            }
        }
        return true;
    }

    /** Maps a C1 control, which is windows-1252 decoded as Latin-1, to the character that it stands for. */
    private static char repairControl(char c) {
        if (c < 0x80 || c > 0x9f) {
            return c;
        }
        char repaired = new String(new byte[] {(byte) c}, Charset.forName("windows-1252")).charAt(0);
        return repaired == '\ufffd' ? c : repaired;
    }

    /** The zero-width joiner and non-joiner are kept in the scripts and emoji sequences whose spelling includes them. */
    private static boolean isInvisible(char c, StringBuilder preceding) {
        if (c == '\u200c' || c == '\u200d') {
            char previous = preceding.isEmpty() ? ' ' : preceding.charAt(preceding.length() - 1);
            return previous < FIRST_JOINING_SCRIPT
                    || Character.UnicodeBlock.GENERAL_PUNCTUATION.equals(Character.UnicodeBlock.of(previous));
        }
        return Character.getType(c) == Character.FORMAT || c == '\u034f';
    }

    private static void appendExpanded(char c, StringBuilder out) {
        if (c == '\u02bc') {
            out.append(APOSTROPHE);
        } else if ((c >= '\ufb00' && c <= '\ufb06')
                || c == '\u0132'
                || c == '\u0133'
                || (c >= '\uff10' && c <= '\uff5a' && Character.isLetterOrDigit(c))) {
            out.append(Normalizer.normalize(String.valueOf(c), Normalizer.Form.NFKC));
        } else {
            out.append(c);
        }
    }
}
