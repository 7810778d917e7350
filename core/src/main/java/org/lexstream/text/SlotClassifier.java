package org.lexstream.text;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.stream.Stream;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;

/**
 * Recognizes the token types in which the copies of a template differ: numbers, parts of dates, and links. Stored
 * counts depend on the result, so it uses no locale data that a Java release could change.
 */
public final class SlotClassifier {
    /** The English, French and German names of months and weekdays, with their usual abbreviations. */
    private static final LongOpenHashSet CALENDAR_LEMMA_HASHES =
            LongOpenHashSet.toSet(Stream.of("""
            january february march april may june july august september october november december
            jan feb mar apr jun jul aug sep sept oct nov dec
            jan. feb. mar. apr. jun. jul. aug. sep. sept. oct. nov. dec.
            monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur thurs fri
            janvier février mars avril mai juin juillet août septembre octobre novembre décembre
            janv. févr. avr. juil. déc. lundi mardi mercredi jeudi vendredi samedi dimanche
            januar jänner februar märz juni juli oktober dezember
            montag dienstag mittwoch donnerstag freitag samstag sonnabend sonntag
            """.split("\\s+")).mapToLong(Hashes::of));

    private static final int MIN_IDENTIFIER_DIGITS = 3;

    private SlotClassifier() {}

    /** {@code encodedType} is an encoded {@link TokenType}, and is consumed. */
    public static boolean isSlot(ByteSource encodedType) {
        Upos upos = Upos.fromCode(encodedType.readByte());
        ByteSource lemma = encodedType.readSection();
        int digitCount = 0;
        boolean hasDot = false;
        for (int i = lemma.position(); i < lemma.position() + lemma.remaining(); i++) {
            byte character = lemma.array()[i];
            digitCount += character >= '0' && character <= '9' ? 1 : 0;
            hasDot |= character == '.';
        }
        if (upos == Upos.NUM || (digitCount > 0 && isNumber(lemma.decodeRemaining(), upos, digitCount))) {
            return true;
        }
        if (hasDot && lemma.remaining() > 1 && isLink(lemma.decodeRemaining())) {
            return true;
        }
        return (upos == Upos.NOUN || upos == Upos.PROPN)
                && CALENDAR_LEMMA_HASHES.contains(Hashes.of(lemma.array(), lemma.position(), lemma.remaining()));
    }

    /** True for "3rd", "$5.3m" and the identifier "ab1234"; false for the words "g7" and "covid-19". */
    private static boolean isNumber(String lemma, Upos upos, int digitCount) {
        if (!upos.isContent() || !Character.isLetter(lemma.codePointAt(0))) {
            return true;
        }
        return upos == Upos.PROPN && digitCount >= MIN_IDENTIFIER_DIGITS && 2 * digitCount >= lemma.length();
    }

    /** True for a URL, with or without its scheme, and for an email address. {@code lemma} contains a dot. */
    private static boolean isLink(String lemma) {
        int dotIndex = lemma.indexOf('.');
        return lemma.contains("://")
                || lemma.startsWith("www.")
                || lemma.indexOf('@') > 0
                || (lemma.indexOf('/', dotIndex) > dotIndex + 2 && lemma.indexOf('.', dotIndex + 2) != dotIndex + 2);
    }
}
