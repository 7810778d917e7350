package org.lexstream.lexicon.ingest;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.lexstream.codec.Json;
import org.lexstream.io.BadInputException;
import org.lexstream.io.DelimitedTextReader;
import org.lexstream.io.TextDecoder;

/** Reads a delimited table that has a header and one article per row. */
final class ArticleTableReader {
    private final DelimitedTextReader table;
    private final RecordSink sink;
    private final ArticleRowMapper mapper;
    private boolean isEmpty = true;

    ArticleTableReader(DelimitedTextReader table, InputFile input, RecordSink sink) {
        this.table = table;
        this.sink = sink;
        this.mapper = new ArticleRowMapper(input.options(), new ArticleSink(input, sink));
    }

    Optional<DelimitedTextReader.Layout> findHeader() {
        return table.findHeader(mapper::hasTextColumn);
    }

    void read() throws IOException {
        DelimitedTextReader.Layout layout = findHeader()
                .orElseThrow(
                        () -> new BadInputException("no column has the text of an article in the header '%.200s'; %s"
                                .formatted(table.getFirstLine(), ArticleRowMapper.MISSING_TEXT_HINT)));
        mapper.checkColumns(layout.columns());
        table.readRows(layout, this::readRow, row -> {
            isEmpty = false;
            sink.reportError(row.line(), TextDecoder.ENCODING_ERROR);
        });
        if (isEmpty) {
            throw new BadInputException("the file contains no article");
        }
    }

    private void readRow(DelimitedTextReader.Row row) {
        isEmpty = false;
        List<String> columns = row.columns();
        try {
            // Commas and semicolons are too frequent in text to identify a row.
            row.checkNoSwallowedRows(
                    line -> row.layout().delimiter() == '\t' && line.rawCells().size() == columns.size());
            if (row.hasExcessCells()) {
                throw new BadInputException(
                        "the row has more cells than the header; quote any text that contains the delimiter");
            }
        } catch (BadInputException e) {
            sink.reportError(row.line(), String.valueOf(e.getMessage()));
            return;
        }
        ObjectNode cells = Json.MAPPER.createObjectNode();
        for (int i = columns.size() - 1; i >= 0; i--) {
            cells.put(
                    columns.get(i),
                    i < row.rawCells().size() ? row.rawCells().get(i).replace("\r\n", "\n") : "");
        }
        mapper.mapRow(row.line(), cells);
    }
}
