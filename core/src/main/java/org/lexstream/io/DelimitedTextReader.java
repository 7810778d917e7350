package org.lexstream.io;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Reads a table delimited by tabs, semicolons or commas, with RFC 4180 quoting. Columns may have any order and case.
 * Lines before the header, repeated headers, blank rows and comments are skipped.
 */
public final class DelimitedTextReader {
    private static final List<Character> DELIMITERS = List.of('\t', ';', ',');

    /** The header must lie within this many characters from the start. */
    private static final int MAX_PREVIEW_CHARS = 1 << 14;

    /** A header of one column is taken for a title if a wider header follows within this many lines. */
    private static final int MAX_TITLE_LINES = 10;

    /**
     * The position and the columns of a table's data.
     *
     * @param skippedLineCount the number of lines before the first data row, including the header
     * @param columns the normalized column names
     */
    public record Layout(int skippedLineCount, char delimiter, List<String> columns) {
        public Layout renameColumns(UnaryOperator<String> renamer) {
            return new Layout(
                    skippedLineCount, delimiter, columns.stream().map(renamer).toList());
        }
    }

    /**
     * One data row.
     *
     * @param file the file name for error messages; empty if the caller adds the name itself
     * @param line the 1-based number of the row's first line
     * @param rawCells the unquoted values; their count may differ from that of the columns
     */
    public record Row(String file, long line, Layout layout, List<String> rawCells) {
        public List<String> columns() {
            return layout.columns();
        }

        /** Returns the values after {@link TextNormalizer#clean}. */
        public List<String> cells() {
            return rawCells.stream().map(TextNormalizer::clean).toList();
        }

        /** Returns the cleaned cell in {@code column}, or the empty string if the row has no such cell. */
        public String get(String column) {
            int index = columns().indexOf(column);
            return index < 0 || index >= rawCells.size() ? "" : TextNormalizer.clean(rawCells.get(index));
        }

        /** Like {@link #get}, but throws {@link BadInputException} for an empty cell. */
        public String getRequired(String column) {
            String value = get(column);
            if (value.isEmpty()) {
                throw createError("the " + column + " is empty");
            }
            return value;
        }

        /** Splits the cell in {@code column} at commas and semicolons, and drops empty items. */
        public List<String> getList(String column) {
            return Arrays.stream(get(column).split("[,;]"))
                    .map(String::strip)
                    .filter(item -> !item.isEmpty())
                    .toList();
        }

        public boolean hasExcessCells() {
            return rawCells.stream().skip(columns().size()).anyMatch(cell -> !cell.isBlank());
        }

        /** Throws {@link BadInputException} for a non-empty cell outside {@code allowedColumns}, which would be lost. */
        public void checkOnlyColumns(String... allowedColumns) {
            List<String> allowed = List.of(allowedColumns);
            List<String> cells = cells();
            for (int i = 0; i < cells.size(); i++) {
                boolean isAllowed =
                        i < columns().size() && allowed.contains(columns().get(i));
                if (!isAllowed && !cells.get(i).isEmpty()) {
                    throw createError(
                            "\"%s\" is in none of the columns %s".formatted(cells.get(i), String.join(", ", allowed)));
                }
            }
        }

        /**
         * Throws {@link BadInputException}, without a location, if a later line of a quoted cell is a row according to
         * {@code isRow}. Two stray quotes on different lines otherwise hide the rows between them.
         */
        public void checkNoSwallowedRows(Predicate<Row> isRow) {
            boolean hasSwallowedRow = rawCells.stream()
                    .flatMap(cell -> cell.lines().skip(1))
                    .map(text -> new Row(file, line, layout, splitLine(text, layout.delimiter())))
                    .anyMatch(row -> row.rawCells().size() > 1 && isRow.test(row));
            if (hasSwallowedRow) {
                long lastLine = line + String.join("", rawCells).lines().count() - 1;
                throw new BadInputException(
                        "a quote is not closed until line %d, so the rows up to that line were not read; close it, or remove it"
                                .formatted(lastLine));
            }
        }

        /** Returns an exception whose message is this row's location followed by {@code cause}. */
        public BadInputException createError(String cause) {
            return new BadInputException(formatLocation(file, line) + cause);
        }

        /** A first cell such as "#metoo" is data, if the row has other cells. */
        private boolean isComment() {
            String first = rawCells.getFirst();
            boolean hasOtherCells = rawCells.stream().skip(1).anyMatch(cell -> !cell.isBlank());
            if (!first.startsWith("#") || first.contains("\n")) {
                return false;
            }
            return first.matches("#+( .*)?")
                    ? !hasOtherCells || !columns().getFirst().matches("text|title")
                    : !hasOtherCells && columns().size() > 1;
        }
    }

    private final String file;
    private final BufferedReader reader;
    private final List<String> previewLines;

    /** Opens a table that {@link TextDecoder} decodes. {@code file} is the name for error messages, or empty. */
    public DelimitedTextReader(InputStream in, @Nullable Charset charset, String file) throws IOException {
        this.file = file;
        reader = new BufferedReader(TextDecoder.openReader(in, charset));
        reader.mark(MAX_PREVIEW_CHARS + 1);
        StringBuilder preview = new StringBuilder();
        for (int c = reader.read(); c >= 0 && preview.length() < MAX_PREVIEW_CHARS; c = reader.read()) {
            preview.append((char) c);
        }
        reader.reset();
        if (TextDecoder.isUnmarkedUtf16(preview)) {
            throw new BadInputException(formatLocation(file, 1) + TextDecoder.ENCODING_ERROR);
        }
        previewLines = preview.toString().lines().toList();
    }

    /**
     * Passes each row of a table in UTF-8, or with a byte order mark, to {@code action}.
     *
     * @param requiredColumns lower-case names; the first line that contains all of them is the header
     * @throws BadInputException if there is no header, a row has invalid bytes, or a quoted cell is not closed
     */
    public static void read(InputStream in, String file, List<String> requiredColumns, Consumer<Row> action)
            throws IOException {
        new DelimitedTextReader(in, null, file).readRows(requiredColumns, action);
    }

    /** Like {@link #read}, for an open table. */
    public void readRows(List<String> requiredColumns, Consumer<Row> action) throws IOException {
        Layout layout = findHeader(columns -> columns.containsAll(requiredColumns))
                .orElseThrow(() -> new BadInputException(
                        formatLocation(file, 1) + "no header with the columns " + String.join(", ", requiredColumns)));
        readRows(layout, action, row -> {
            throw row.createError(TextDecoder.ENCODING_ERROR);
        });
    }

    /** Returns the layout of the first line whose normalized cells satisfy {@code isHeader}. */
    public Optional<Layout> findHeader(Predicate<List<String>> isHeader) {
        Layout singleColumn = null;
        for (int lineIndex = 0; lineIndex < previewLines.size(); lineIndex++) {
            for (char delimiter : DELIMITERS) {
                List<String> columns = splitLine(previewLines.get(lineIndex), delimiter).stream()
                        .map(name -> TextNormalizer.normalize(name.replace("\"", "")))
                        .toList();
                if (isHeader.test(columns)) {
                    Layout layout = new Layout(lineIndex + 1, delimiter, columns);
                    if (columns.stream().filter(name -> !name.isEmpty()).count() > 1) {
                        return Optional.of(layout);
                    }
                    singleColumn = Objects.requireNonNullElse(singleColumn, layout);
                }
            }
            if (singleColumn != null && lineIndex >= singleColumn.skippedLineCount() + MAX_TITLE_LINES) {
                break;
            }
        }
        return Optional.ofNullable(singleColumn);
    }

    /** Returns the first line that is not blank, for error messages. */
    public String getFirstLine() {
        return previewLines.stream().filter(line -> !line.isBlank()).findFirst().orElse("");
    }

    private static List<String> splitLine(String line, char delimiter) {
        return List.of(line.split(String.valueOf(delimiter), -1));
    }

    /** Passes each row to {@code action}, or to {@code onInvalidBytes} if it is not in the table's charset. */
    public void readRows(Layout layout, Consumer<Row> action, Consumer<Row> onInvalidBytes) throws IOException {
        for (int i = 0; i < layout.skippedLineCount(); i++) {
            reader.readLine();
        }
        String header = layout.skippedLineCount() == 0 ? "" : previewLines.get(layout.skippedLineCount() - 1);
        List<String> headerCells = splitLine(header.replace("\"", ""), layout.delimiter());
        RecordLimitReader limitedReader = new RecordLimitReader(reader);
        CSVParser parser = CSVFormat.RFC4180
                .builder()
                .setDelimiter(layout.delimiter())
                .setTrailingData(true)
                .setIgnoreSurroundingSpaces(true)
                .get()
                .parse(limitedReader);
        long lineNumber = layout.skippedLineCount() + 1L;
        try {
            for (CSVRecord record : parser) {
                Row row = new Row(file, lineNumber, layout, record.toList());
                boolean isBlank = row.rawCells().stream()
                        .allMatch(cell ->
                                cell.length() < 10 && TextNormalizer.clean(cell).isEmpty());
                if (!isBlank && !row.isComment() && !row.rawCells().equals(headerCells)) {
                    boolean isDecoded =
                            row.rawCells().stream().allMatch(cell -> TextDecoder.findInvalidBytes(cell) < 0);
                    (isDecoded ? action : onInvalidBytes).accept(row);
                }
                lineNumber = layout.skippedLineCount() + parser.getCurrentLineNumber() + 1;
                limitedReader.startRecord();
            }
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof CSVException) {
                throw new BadInputException(formatLocation(file, lineNumber) + "a quote is opened and never closed", e);
            }
            throw e;
        }
    }

    private static String formatLocation(String file, long lineNumber) {
        return (file.isEmpty() ? "" : file + ", ") + "line " + lineNumber + ": ";
    }
}
