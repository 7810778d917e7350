package org.lexstream.lexicon.ingest;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Article;
import org.lexstream.codec.Json;
import org.lexstream.feeds.format.PublicationDate;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextDecoder;

/** Converts a JSON object, or a row of a table in that form, to an article. Only the text is required. */
final class ArticleRowMapper {
    static final String MISSING_TEXT_HINT = "name the one that has the text with --column text=NAME";

    /** What pandas, R and databases write for a missing value. */
    private static final Set<String> MISSING_VALUES =
            Set.of("NaN", "nan", "NaT", "None", "null", "NULL", "NA", "N/A", "n/a", "<NA>", "\\N");

    /** The fields that hold the value of an object, in NewsAPI, WordPress and MongoDB among others. */
    private static final List<String> VALUE_FIELDS = List.of(
            "name", "title", "rendered", "main", "text", "value", "$date", "$oid", "$numberLong", "domain", "id");

    private final IngestOptions options;
    private final ArticleSink sink;

    ArticleRowMapper(IngestOptions options, ArticleSink sink) {
        this.options = options;
        this.sink = sink;
    }

    /** Returns whether {@code field} is read from the column {@code name}, or from a field nested in it. */
    boolean isColumnOf(ArticleField field, String name) {
        String normalizedName = ArticleField.normalizeName(name);
        String mappedName = options.columns().get(field);
        return mappedName == null
                ? field.getColumnNames().contains(normalizedName)
                : Stream.of(mappedName, mappedName.replaceFirst("\\..*", ""))
                        .map(ArticleField::normalizeName)
                        .anyMatch(normalizedName::equals);
    }

    boolean hasTextColumn(List<String> names) {
        return names.stream().anyMatch(name -> isColumnOf(ArticleField.TEXT, name));
    }

    /** Throws {@link BadInputException} if a table has no text column, or lacks a column that the options name. */
    void checkColumns(List<String> names) {
        options.columns().forEach((field, mappedName) -> {
            if (names.stream().noneMatch(name -> isColumnOf(field, name))) {
                throw new BadInputException("--column names '%s', but the columns are %.300s"
                        .formatted(mappedName, String.join(", ", names)));
            }
        });
        if (!hasTextColumn(names)) {
            throw new BadInputException(
                    "the columns are %.300s; %s".formatted(String.join(", ", names), MISSING_TEXT_HINT));
        }
    }

    /** Sends the article of {@code row}, or reports why it has none. */
    void mapRow(long lineNumber, JsonNode row) {
        try {
            sendArticle(lineNumber, row);
        } catch (BadInputException e) {
            sink.reportError(lineNumber, String.valueOf(e.getMessage()));
        }
    }

    private void sendArticle(long lineNumber, JsonNode row) {
        if (!row.isObject()) {
            throw new BadInputException("expected a JSON object, not %.60s".formatted(row));
        }
        Map<String, JsonNode> cells = new HashMap<>();
        row.properties().forEach(cell -> cells.putIfAbsent(ArticleField.normalizeName(cell.getKey()), cell.getValue()));
        String text = findValue(ArticleField.TEXT, cells);
        String title = findValue(ArticleField.TITLE, cells);
        if (text == null) {
            List<String> names = row.propertyStream().map(Map.Entry::getKey).toList();
            if (!hasTextColumn(names)) {
                throw new BadInputException(
                        "the fields are %.300s; %s".formatted(String.join(", ", names), MISSING_TEXT_HINT));
            } else if (title == null) {
                throw new BadInputException("the text is empty");
            }
        }
        PublicationDate date = PublicationDate.parseFirst(
                findValues(ArticleField.DATE, cells).limit(1).toList(), options.dateOrder());
        Article article = new Article(
                Objects.toString(text, ""),
                title,
                findValue(ArticleField.SOURCE, cells),
                findValue(ArticleField.URL, cells),
                date.day(),
                findValue(ArticleField.LANGUAGE, cells),
                row.path("continued").asBoolean(false));
        sink.sendArticle(lineNumber, sink.resolveId(findValue(ArticleField.ID, cells), article), article, date.error());
    }

    private @Nullable String findValue(ArticleField field, Map<String, JsonNode> cells) {
        return findValues(field, cells).findFirst().orElse(null);
    }

    /** Returns the values that are not missing, from the best column to the worst. */
    private Stream<String> findValues(ArticleField field, Map<String, JsonNode> cells) {
        String mappedName = options.columns().get(field);
        Stream<@Nullable JsonNode> candidates = mappedName == null
                ? field.getColumnNames().stream().map(cells::get)
                : Stream.of(findMappedCell(mappedName, cells));
        return candidates
                .map(cell -> cell == null
                        ? ""
                        : TextDecoder.checkDecoded(toText(cell, field)).strip())
                .filter(value -> !value.isEmpty() && !MISSING_VALUES.contains(value));
    }

    /** A name such as {@code meta.body} is a column, or else a path through nested objects. */
    private static JsonNode findMappedCell(String name, Map<String, JsonNode> cells) {
        JsonNode cell = cells.get(ArticleField.normalizeName(name));
        if (cell != null) {
            return cell;
        }
        List<String> path = List.of(name.split("\\.", -1));
        JsonNode nested = cells.getOrDefault(ArticleField.normalizeName(path.getFirst()), Json.MAPPER.missingNode());
        for (String key : path.subList(1, path.size())) {
            nested = nested.path(key);
        }
        return nested;
    }

    private static String toText(JsonNode cell, ArticleField field) {
        if (cell.isArray()) {
            return cell.valueStream()
                    .limit(field == ArticleField.TEXT ? Long.MAX_VALUE : 1)
                    .map(item -> toText(item, field))
                    .collect(Collectors.joining("\n\n"));
        } else if (cell.isObject()) {
            return VALUE_FIELDS.stream()
                    .filter(cell::hasNonNull)
                    .map(name -> toText(cell.path(name), field))
                    .findFirst()
                    .orElse("");
        }
        // A column of integers with a missing value is written as floats.
        boolean isWholeFloat = cell.isFloatingPointNumber() && cell.asDouble() == cell.asLong();
        return isWholeFloat || (field == ArticleField.DATE && cell.isNumber() && cell.asLong() != 0)
                ? Long.toString(cell.asLong())
                : cell.asText("");
    }
}
