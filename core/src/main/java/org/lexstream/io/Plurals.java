package org.lexstream.io;

import java.util.Locale;

/** Formats counts for messages. */
public final class Plurals {
    private Plurals() {}

    /** Returns "1 document" or "1,200 documents". */
    public static String formatCount(long count, String singular) {
        return formatCount(count, singular, singular + 's');
    }

    public static String formatCount(long count, String singular, String plural) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? singular : plural);
    }
}
