package org.lexstream.io;

import java.util.Locale;

/** Formats names and arguments as users type them. */
public final class TextFormats {
    private TextFormats() {}

    /** Returns the name of {@code constant} in kebab case, such as {@code block-pattern}. */
    public static String formatConstant(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Returns {@code text} as one word of a POSIX shell. */
    public static String quoteForShell(String text) {
        return text.matches("[\\w./,:=@-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
