package org.lexstream.lexicon.admin;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.codec.Decisions;
import org.lexstream.io.BadInputException;
import org.lexstream.io.DelimitedTextReader;
import org.lexstream.io.TextFormats;
import org.lexstream.serde.DateParser;
import org.lexstream.text.Word;

/** Reads and writes decisions as CSV. A cell that a spreadsheet would evaluate is escaped with an apostrophe. */
public final class DecisionCsv {
    private static final List<String> COLUMNS =
            List.of("action", "word", "other", "class", "relation", "direction", "author", "time", "note");
    private static final Pattern FORMULA_PREFIX = Pattern.compile("^'*[=+\\-@]");

    private enum Direction {
        BOTH,
        ONE_WAY
    }

    private DecisionCsv() {}

    public static void write(List<Decision> decisions, Appendable out) throws IOException {
        // Excel detects UTF-8 only by the byte order mark.
        out.append('\uFEFF');
        CSVPrinter printer = new CSVPrinter(out, CSVFormat.RFC4180);
        printer.printRecord(COLUMNS);
        for (Decision decision : decisions) {
            Direction direction = decision.getOneWay() ? Direction.ONE_WAY : Direction.BOTH;
            printer.printRecord(Stream.of(
                            TextFormats.formatConstant(decision.getAction()),
                            decision.getSubject(),
                            decision.getTarget(),
                            decision.getPos(),
                            decision.getRelation() == null ? null : TextFormats.formatConstant(decision.getRelation()),
                            Decisions.isPairDecision(decision) ? TextFormats.formatConstant(direction) : null,
                            decision.getAuthor(),
                            decision.getDecidedAt(),
                            decision.getNote())
                    .map(value -> Objects.toString(value, ""))
                    .map(cell -> FORMULA_PREFIX.matcher(cell).find() ? "'" + cell : cell)
                    .toList());
        }
        printer.flush();
    }

    /** Returns one request for each row. A null {@code charset} means UTF-8, or that of a byte order mark. */
    public static List<DecisionRequest> read(InputStream in, @Nullable Charset charset, String fileName)
            throws IOException {
        List<DecisionRequest> requests = new ArrayList<>();
        new DelimitedTextReader(in, charset, fileName).readRows(List.of("action", "word"), row -> {
            try {
                requests.add(new DecisionRequest(row.line(), Decisions.validate(parseDecision(row)), null));
            } catch (BadInputException e) {
                requests.add(new DecisionRequest(row.line(), null, e.getMessage()));
            }
        });
        return requests;
    }

    private static Decision parseDecision(DelimitedTextReader.Row row) {
        row.checkNoSwallowedRows(line -> Arrays.stream(Action.values())
                .map(TextFormats::formatConstant)
                .anyMatch(line.get("action")::equalsIgnoreCase));
        boolean isNotSynonym = readName(row, "action").equals(Decisions.NOT_SYNONYM);
        Action action = isNotSynonym ? Action.RELABEL : parseEnum(row, "action", Action.values());
        if (action == null) {
            throw new BadInputException("the action is empty");
        } else if (row.hasExcessCells()) {
            throw new BadInputException(
                    "the row has more cells than the header; quote any text that contains the delimiter");
        }
        return new Decision(
                action,
                readText(row, "word"),
                parseEnum(row, "class", Pos.values()),
                readText(row, "other"),
                isNotSynonym ? Relation.RELATED : parseEnum(row, "relation", Relation.values()),
                parseEnum(row, "direction", Direction.values()) == Direction.ONE_WAY,
                readText(row, "author"),
                parseTime(row.get("time")),
                readText(row, "note"));
    }

    private static String readText(DelimitedTextReader.Row row, String column) {
        String cell = row.get(column);
        return cell.startsWith("'") && FORMULA_PREFIX.matcher(cell).find() ? cell.substring(1) : cell;
    }

    private static <E extends Enum<E>> @Nullable E parseEnum(DelimitedTextReader.Row row, String column, E[] choices) {
        String cell = readName(row, column);
        List<String> names =
                Arrays.stream(choices).map(TextFormats::formatConstant).toList();
        if (!cell.isEmpty() && !names.contains(cell)) {
            throw new BadInputException("invalid %s \"%s\": expected one of %s"
                    .formatted(column, row.get(column), String.join(", ", names)));
        }
        return cell.isEmpty() ? null : choices[names.indexOf(cell)];
    }

    private static String readName(DelimitedTextReader.Row row, String column) {
        return Word.normalize(row.get(column)).replaceAll("[ _]", "-");
    }

    /** Parses a date or time, in UTC unless it has an offset. An empty cell gives the epoch. */
    private static Instant parseTime(String cell) {
        try {
            return cell.isEmpty() ? Instant.EPOCH : DateParser.parseInstant(cell);
        } catch (DateTimeException e) {
            throw new BadInputException(
                    "invalid time \"%s\": %s. An empty cell means the current time".formatted(cell, e.getMessage()), e);
        }
    }
}
