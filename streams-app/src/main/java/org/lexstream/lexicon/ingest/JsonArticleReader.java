package org.lexstream.lexicon.ingest;

import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.lexstream.codec.Json;
import org.lexstream.feeds.format.Feed;
import org.lexstream.feeds.format.FeedFormatException;
import org.lexstream.io.BadInputException;
import org.lexstream.io.ByteLineReader;
import org.lexstream.io.RecordLimitReader;
import org.lexstream.io.TextDecoder;

/**
 * Reads articles from JSON of any usual shape: one object per line, an array, an object that wraps an array, a JSON
 * Feed, or a pandas data frame in any orientation.
 */
final class JsonArticleReader {
    private static final ObjectReader JSON = new ObjectMapper(JsonFactory.builder()
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                    .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(RecordLimitReader.MAX_RECORD_CHARS)
                            .build())
                    .build())
            .reader();

    /** An array, or an object that continues on the next line. */
    private static final Pattern MULTILINE_START =
            Pattern.compile("\\[|\\{[^\\r\\n]*+\\R\\s*+\"|\\{[^\\r\\n]*\\[\\h*+\\R");

    private static final List<String> ARRAY_FIELDS =
            List.of("articles", "data", "results", "items", "documents", "docs", "records", "rows", "posts");

    private final InputFile input;
    private final RecordSink sink;
    private final ArticleRowMapper mapper;
    private boolean isEmpty = true;

    private JsonArticleReader(InputFile input, RecordSink sink) {
        this.input = input;
        this.sink = sink;
        this.mapper = new ArticleRowMapper(input.options(), new ArticleSink(input, sink));
    }

    static void read(InputFile input, RecordSink sink) throws IOException {
        JsonArticleReader reader = new JsonArticleReader(input, sink);
        String preview = input.peekText();
        if (TextDecoder.isUnmarkedUtf16(preview)) {
            throw new BadInputException("line 1: " + TextDecoder.ENCODING_ERROR);
        } else if (MULTILINE_START.matcher(preview).lookingAt()
                || (preview.contains("\r") && !preview.contains("\n"))) {
            reader.readValues();
        } else {
            reader.readLines();
        }
        if (reader.isEmpty) {
            throw new BadInputException("the file contains no article");
        }
    }

    /** A syntax error discards only its line. */
    private void readLines() throws IOException {
        ByteLineReader lines = new ByteLineReader(input.openUtf8(), RecordLimitReader.MAX_RECORD_CHARS);
        ObjectReader lineReader = JSON.with(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
        while (lines.nextLine()) {
            try {
                String line = lines.getLine().decodeRemainingStrictly();
                if (!line.isBlank() && !line.startsWith("#") && !line.startsWith("//")) {
                    readValue(lines.getLineNumber(), lineReader.readTree(line));
                }
            } catch (JacksonException e) {
                isEmpty = false;
                sink.reportError(lines.getLineNumber(), "expected one JSON object per line: " + describeSyntaxError(e));
            } catch (BadInputException e) {
                isEmpty = false;
                sink.reportError(lines.getLineNumber(), String.valueOf(e.getMessage()));
            }
        }
    }

    /** Holds one element of a top-level array at a time. A syntax error ends the file. */
    private void readValues() throws IOException {
        RecordLimitReader text = new RecordLimitReader(input.openReader());
        try (JsonParser parser = JSON.createParser(text)) {
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                if (token != JsonToken.START_ARRAY && token != JsonToken.END_ARRAY) {
                    long lineNumber = parser.currentTokenLocation().getLineNr();
                    readValue(lineNumber, JSON.readTree(parser));
                    text.startRecord();
                }
            }
        } catch (JacksonException e) {
            String location =
                    e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
            throw new BadInputException(location + "invalid JSON: " + describeSyntaxError(e), e);
        }
    }

    /** Omits Jackson's advice to enable one of its features. */
    private static String describeSyntaxError(JacksonException error) {
        return error.getOriginalMessage().replaceFirst("(?s)(: enable `| \\(start marker at).*", "");
    }

    private void readValue(long lineNumber, JsonNode value) throws FeedFormatException {
        if (isJsonFeed(value)) {
            isEmpty = false;
            MarkupFileReader.sendItems(Feed.parse(TextDecoder.checkDecoded(value.toString()), ""), input, sink);
            return;
        }
        for (JsonNode row : splitRows(value)) {
            isEmpty = false;
            mapper.mapRow(lineNumber, row);
        }
    }

    private static boolean isJsonFeed(JsonNode value) {
        JsonNode firstItem = value.path("items").path(0);
        return value.path("items").isArray()
                && (value.path("version").asText().contains("jsonfeed")
                        || firstItem.has("content_html")
                        || firstItem.has("content_text"));
    }

    private Iterable<JsonNode> splitRows(JsonNode value) {
        if (value.isArray()) {
            return value;
        } else if (value.path("columns").isArray() && value.path("data").isArray()) {
            return zipRows(value.path("columns"), value.path("data"));
        } else if (!value.isEmpty() && value.valueStream().allMatch(JsonNode::isObject)) {
            if (!hasTextField(value)) {
                return value.valueStream().allMatch(this::hasTextField) ? value : List.of(value);
            }
            return transposeColumns(value);
        } else if (!hasTextField(value)) {
            for (String field : ARRAY_FIELDS) {
                if (value.path(field).isArray()) {
                    return value.path(field);
                }
            }
        }
        return List.of(value);
    }

    private boolean hasTextField(JsonNode object) {
        return mapper.hasTextColumn(
                object.propertyStream().map(Map.Entry::getKey).toList());
    }

    /** The orientation "split" of pandas: the column names, and an array for each row. */
    private static List<JsonNode> zipRows(JsonNode columns, JsonNode data) {
        List<JsonNode> rows = new ArrayList<>();
        for (JsonNode cells : data) {
            ObjectNode row = Json.MAPPER.createObjectNode();
            for (int i = 0; i < columns.size(); i++) {
                row.set(columns.path(i).asText(), cells.get(i));
            }
            rows.add(row);
        }
        return rows;
    }

    /** The default orientation of pandas: for each column, an object keyed by the row's index. */
    private static Iterable<JsonNode> transposeColumns(JsonNode frame) {
        ObjectNode rowsByIndex = Json.MAPPER.createObjectNode();
        frame.forEachEntry((column, cells) -> cells.forEachEntry(
                (index, cell) -> rowsByIndex.withObjectProperty(index).set(column, cell)));
        // In an article whose fields are all objects, their keys differ.
        boolean isFrame = frame.valueStream().allMatch(cells -> cells.size() == rowsByIndex.size());
        return isFrame ? rowsByIndex : List.of(frame);
    }
}
