package org.lexstream.cli;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.serde.DateParser;
import picocli.CommandLine.Option;

/** The options that specify a range of document dates. */
final class DateRangeOptions {
    @Option(names = "--from", paramLabel = "DATE", description = "First day, month or year: 2020-03-15, 2020-03, 2020.")
    @Nullable
    String fromText;

    @Option(names = "--to", paramLabel = "DATE", description = "Last day, month or year, inclusive.")
    @Nullable
    String toText;

    @Nullable
    LocalDate parseFrom() {
        return parseBound(fromText, DateParser::parseFirstDay);
    }

    @Nullable
    LocalDate parseTo() {
        return parseBound(toText, DateParser::parseLastDay);
    }

    private static @Nullable LocalDate parseBound(@Nullable String text, Function<String, LocalDate> parser) {
        try {
            return text == null ? null : parser.apply(text);
        } catch (DateTimeException e) {
            throw new BadInputException(String.valueOf(e.getMessage()), e);
        }
    }
}
