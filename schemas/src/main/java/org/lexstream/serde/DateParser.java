package org.lexstream.serde;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Parses the dates and times of all files, feeds, commands and routes: ISO 8601, RFC 822, Unix time, and dates with a
 * numeric or named month. A text with two readings is rejected. Every method throws {@link DateTimeException}, with a
 * message for the user, for a text that it cannot parse.
 */
public final class DateParser {
    /** The order of day and month in a date such as 01/02/2024. */
    public enum DateOrder {
        DMY,
        MDY
    }

    private static final int MAX_LENGTH = 100;
    private static final Pattern ISO_DATE = Pattern.compile("\\d{4}-\\d\\d-\\d\\d");
    private static final Pattern YEAR_MONTH = Pattern.compile("(\\d{4})[-/](\\d\\d?)");
    private static final Pattern UNIX_TIME = Pattern.compile("(\\d{9,10}|\\d{12,13}|\\d{15,16}|\\d{18,19})(\\.\\d+)?");
    private static final Pattern COMPACT_DATE_TIME = Pattern.compile(
            "((?:1[89]|20)\\d\\d)(0[1-9]|1[0-2])([0-3]\\d)(?:\\.0+|t?([0-2]\\d)([0-5]\\d)([0-5]\\d)?(z|[+-][\\d:]+)?)?");
    private static final Pattern TIME = Pattern.compile("""
            (?:(?<=\\d)t|(?<![\\d:])) (?<hour>\\d\\d?) [:h] (?<minute>\\d\\d)
            (?: :(?<second>\\d\\d) (?<fraction>[.,]\\d+)? )? (?: \\s? (?<half>[ap]) \\.?m\\b\\.? )?
            (?: \\s? (?<zone> (?:gmt|utc?)? [+-]\\d\\d?(?::?\\d\\d)? | (?!oct|okt|sept|sat)(?:z|utc|[a-z]{1,3}t)\\b ) )?
            """, Pattern.COMMENTS);
    private static final String DAY = "(?<day>\\d\\d?)(?!\\d)(?:st|nd|rd|th|er|º)?";
    private static final List<Pattern> DATE_PATTERNS = Stream.of(
                    "(?<![\\d+-])(?<year>\\d{4})[-/.年] ?(?<month>\\d\\d?|\\p{L}{3,})[-/.月] ?" + DAY,
                    "(?<!\\d)" + DAY
                            + "[ ./-]*(?:of |de )?(?<month>\\p{L}{3,})[ .,/-]*(?:de )?(?<year>\\d{4}|\\d\\d)(?!\\d)",
                    "(?<!\\p{L})(?<month>\\p{L}{3,})[ ./-]+" + DAY + "[ ,/-]+(?<year>\\d{4})(?!\\d)")
            .map(Pattern::compile)
            .toList();
    private static final Pattern NUMERIC_DATE =
            Pattern.compile("(?<![\\d/.-])(\\d\\d?)([-/.]) ?(\\d\\d?)\\2 ?(\\d{4}|\\d\\d)(?!\\d)");

    /** The hours from UTC of the zone names of RFC 822, and of Central Europe. */
    private static final Map<String, Integer> ZONE_HOURS = Map.of(
            "est", -5, "edt", -4, "cst", -6, "cdt", -5, "mst", -7, "mdt", -6, "pst", -8, "pdt", -7, "cet", 1, "cest",
            2);

    /** The month names of one language are loaded only if no earlier language has a match. */
    private static final List<Locale> MONTH_LOCALES = Stream.of("en fr de es it pt nl sv da no ru pl tr".split(" "))
            .map(Locale::of)
            .toList();

    /** @param time a successful match of {@link #TIME}, or null if the text has no time */
    private record DateTime(LocalDate date, @Nullable Matcher time) {}

    private DateParser() {}

    /** Returns the day as written, which is in the author's time zone. For a Unix time it is the day in UTC. */
    public static LocalDate parseDate(String text) {
        return parseDate(text, null);
    }

    /** Like {@link #parseDate(String)}, but {@code order} resolves a date such as 01/02/2024. */
    public static LocalDate parseDate(String text, @Nullable DateOrder order) {
        return parse(text, order).date();
    }

    /** Returns the instant of a date with an optional time, which is in UTC unless it has an offset or a zone name. */
    public static Instant parseInstant(String text) {
        DateTime parsed = parse(text, null);
        Matcher time = parsed.time();
        if (time == null) {
            return parsed.date().atStartOfDay().toInstant(ZoneOffset.UTC);
        }
        try {
            return parsed.date()
                    .atTime(toLocalTime(time))
                    .toInstant(toOffset(requireNonNullElse(time.group("zone"), "")));
        } catch (DateTimeException e) {
            throw new DateTimeException("'%s' is not a time such as 2020-03-15 14:30+01:00".formatted(text), e);
        }
    }

    /** Returns the first day of a year (2020), a month (2020-03) or a date. */
    public static LocalDate parseFirstDay(String text) {
        return parseBound(text, false);
    }

    /** Returns the last day of a year (2020), a month (2020-03) or a date. */
    public static LocalDate parseLastDay(String text) {
        return parseBound(text, true);
    }

    private static LocalDate parseBound(String text, boolean isLast) {
        Matcher yearMonth = YEAR_MONTH.matcher(text.strip());
        YearMonth month;
        if (text.strip().matches("\\d{4}")) {
            month = Year.parse(text.strip()).atMonth(isLast ? 12 : 1);
        } else if (yearMonth.matches()) {
            month = YearMonth.from(createDate(text, yearMonth.group(1), Integer.parseInt(yearMonth.group(2)), 1));
        } else {
            return parseDate(text);
        }
        return isLast ? month.atEndOfMonth() : month.atDay(1);
    }

    private static DateTime parse(String text, @Nullable DateOrder order) {
        if (text.length() > MAX_LENGTH) {
            throw createException(text);
        }
        String expanded = ISO_DATE.matcher(text).matches() ? text : expandNumber(foldText(text));
        Matcher time = TIME.matcher(expanded);
        if (!time.find()) {
            return new DateTime(parseDatePart(text, expanded, order), null);
        }
        String datePart = expanded.substring(0, time.start()) + ' ' + expanded.substring(time.end());
        return new DateTime(parseDatePart(text, datePart, order), time);
    }

    /** Lower-cases {@code text}, removes its accents and collapses its spaces. */
    private static String foldText(String text) {
        return Normalizer.normalize(text.toLowerCase(Locale.ROOT), Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[\\h\\v]+", " ")
                .strip();
    }

    /** Rewrites a date without separators, or a Unix time in s, ms, µs or ns, in the extended format of ISO 8601. */
    private static String expandNumber(String text) {
        Matcher compact = COMPACT_DATE_TIME.matcher(text);
        if (compact.matches()) {
            String time = compact.group(5) == null ? "" : compact.group(6) == null ? " $4:$5$7" : " $4:$5:$6$7";
            return compact.replaceFirst("$1-$2-$3" + time);
        }
        Matcher unixTime = UNIX_TIME.matcher(text);
        if (!unixTime.matches()) {
            return text;
        }
        int subsecondDigits = (unixTime.group(1).length() - 9) / 3 * 3;
        long millis = new BigDecimal(text).movePointRight(3 - subsecondDigits).longValue();
        return Instant.ofEpochMilli(millis).toString().toLowerCase(Locale.ROOT);
    }

    private static LocalDate parseDatePart(String text, String datePart, @Nullable DateOrder order) {
        for (Pattern pattern : DATE_PATTERNS) {
            Matcher date = pattern.matcher(datePart);
            int month = date.find() ? findMonth(date.group("month")) : -1;
            if (month >= 0) {
                return createDate(text, date.group("year"), month, Integer.parseInt(date.group("day")));
            }
        }
        Matcher date = NUMERIC_DATE.matcher(datePart);
        if (!date.find()) {
            throw createException(text);
        }
        int first = Integer.parseInt(date.group(1));
        int second = Integer.parseInt(date.group(3));
        // No convention separates a leading month with periods.
        boolean isDayFirst = first > 12 || first == second || date.group(2).equals(".");
        if (order == null && !isDayFirst && second <= 12) {
            throw new DateTimeException("'%s' is ambiguous: the day or the month may come first".formatted(text));
        }
        return (order == null ? isDayFirst : order == DateOrder.DMY)
                ? createDate(text, date.group(4), second, first)
                : createDate(text, date.group(4), first, second);
    }

    /** Returns the number of the month whose number, name or unique abbreviation is {@code name}, or -1. */
    private static int findMonth(String name) {
        if (Character.isDigit(name.charAt(0))) {
            return Integer.parseInt(name);
        }
        for (Locale locale : MONTH_LOCALES) {
            List<Month> matches = Stream.of(Month.values())
                    .filter(month -> (locale.equals(Locale.ENGLISH)
                                    ? month.name().toLowerCase(Locale.ROOT)
                                    : foldText(month.getDisplayName(TextStyle.FULL, locale)))
                            .startsWith(name))
                    .toList();
            if (matches.size() == 1) {
                return matches.getFirst().getValue();
            }
        }
        return -1;
    }

    private static LocalDate createDate(String text, String yearDigits, int month, int day) {
        int year = Integer.parseInt(yearDigits);
        if (yearDigits.length() == 2) {
            year += year < 70 ? 2000 : 1900;
        }
        if (month < 1 || month > 12 || !YearMonth.of(year, month).isValidDay(day)) {
            throw createException(text);
        }
        return LocalDate.of(year, month, day);
    }

    private static LocalTime toLocalTime(Matcher time) {
        int hour = Integer.parseInt(requireNonNull(time.group("hour")));
        if (time.group("half") != null) {
            hour = hour % 12 + (time.group("half").equals("p") ? 12 : 0);
        }
        String nanoDigits = requireNonNullElse(time.group("fraction"), ".").substring(1) + "000000000";
        return LocalTime.of(
                hour,
                Integer.parseInt(time.group("minute")),
                Integer.parseInt(requireNonNullElse(time.group("second"), "0")),
                Integer.parseInt(nanoDigits.substring(0, 9)));
    }

    private static ZoneOffset toOffset(String zone) {
        String offset = zone.replaceFirst("^(gmt|utc?|z)", "").replaceFirst("^([+-])(\\d:?\\d\\d)$", "$10$2");
        Integer hours = offset.isEmpty() ? Integer.valueOf(0) : ZONE_HOURS.get(offset);
        return hours == null ? ZoneOffset.of(offset) : ZoneOffset.ofHours(hours);
    }

    private static DateTimeException createException(String text) {
        return new DateTimeException("'%.60s' is not a date such as 2020-03-15".formatted(text));
    }
}
