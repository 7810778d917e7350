package org.lexstream.lexicon.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.row.FieldAccessor;
import dev.hardwood.row.PqList;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.SchemaNode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;

/** Reads one article per row of a Parquet file. Row numbers, from 1, take the place of line numbers. */
final class ParquetArticleReader {
    /** The format needs random access, so a stream is held in memory. */
    private static final int MAX_STREAM_BYTES = 256 << 20;

    private ParquetArticleReader() {}

    static void read(InputFile input, RecordSink sink) throws IOException {
        ArticleRowMapper mapper = new ArticleRowMapper(input.options(), new ArticleSink(input, sink));
        dev.hardwood.InputFile source = openSource(input);
        try (ParquetFileReader file = callLibrary(() -> ParquetFileReader.open(source))) {
            List<String> columns = file.getFileSchema().getRootNode().children().stream()
                    .map(SchemaNode::name)
                    .toList();
            mapper.checkColumns(columns);
            ColumnProjection projection = ColumnProjection.columns(columns.stream()
                    .filter(name -> Stream.of(ArticleField.values()).anyMatch(field -> mapper.isColumnOf(field, name)))
                    .toArray(String[]::new));
            try (RowReader rows = callLibrary(
                    () -> file.buildRowReader().projection(projection).build())) {
                for (long rowNumber = 1; callLibrary(rows::hasNext); rowNumber++) {
                    mapper.mapRow(rowNumber, callLibrary(() -> {
                        rows.next();
                        return toJson(rows);
                    }));
                }
            }
        }
    }

    private static dev.hardwood.InputFile openSource(InputFile input) throws IOException {
        if (input.path() != null) {
            return dev.hardwood.InputFile.of(input.path());
        }
        byte[] content = input.content().readNBytes(MAX_STREAM_BYTES + 1);
        InputLimits.checkSize("a Parquet stream", content.length, MAX_STREAM_BYTES, "bytes");
        return dev.hardwood.InputFile.of(ByteBuffer.wrap(content));
    }

    /** The library reports a corrupt file with several kinds of unchecked exception. */
    private static <T> T callLibrary(Callable<T> call) {
        try {
            return call.call();
        } catch (Exception e) {
            throw new BadInputException("invalid or truncated Parquet: " + e.getMessage(), e);
        }
    }

    private static JsonNode toJson(@Nullable Object value) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        return switch (value) {
            case null -> nodes.nullNode();
            case FieldAccessor struct -> {
                ObjectNode object = nodes.objectNode();
                for (int i = 0; i < struct.getFieldCount(); i++) {
                    object.set(struct.getFieldName(i), toJson(struct.getValue(struct.getFieldName(i))));
                }
                yield object;
            }
            case PqList list -> {
                var array = nodes.arrayNode();
                list.values().forEach(item -> array.add(toJson(item)));
                yield array;
            }
            case byte[] bytes -> nodes.textNode(new String(bytes, UTF_8));
            case Double number -> nodes.numberNode(number);
            default -> nodes.textNode(value.toString());
        };
    }
}
