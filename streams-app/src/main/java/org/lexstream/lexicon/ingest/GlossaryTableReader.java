package org.lexstream.lexicon.ingest;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.io.BadInputException;
import org.lexstream.io.DelimitedTextReader;
import org.lexstream.io.TextDecoder;
import org.lexstream.text.Word;

/**
 * Reads a delimited table with the columns word, class and definition. A header row may add the columns id, synonyms,
 * antonyms, links and tags.
 */
final class GlossaryTableReader {
    private static final List<String> DEFAULT_COLUMNS = List.of("word", "class", "definition");
    private static final List<String> CONTENT_COLUMNS = List.of("definition", "synonyms", "antonyms");

    private GlossaryTableReader() {}

    /** Returns the layout of a table that has a glossary's header, or else rows with a class in the second column. */
    static Optional<DelimitedTextReader.Layout> findLayout(DelimitedTextReader table) {
        return table.findHeader(GlossaryTableReader::isHeader)
                .map(layout -> layout.renameColumns(GlossaryTableReader::toColumnName))
                .or(() -> table.findHeader(GlossaryTableReader::isDefaultRow)
                        .map(row -> new DelimitedTextReader.Layout(0, row.delimiter(), DEFAULT_COLUMNS)));
    }

    /** Returns the number of the first line that is a glossary's header or row, or {@link Integer#MAX_VALUE}. */
    static int findFirstLine(DelimitedTextReader table) {
        return table.findHeader(cells -> isHeader(cells) || isDefaultRow(cells))
                .map(DelimitedTextReader.Layout::skippedLineCount)
                .orElse(Integer.MAX_VALUE);
    }

    static boolean isHeader(List<String> cells) {
        List<String> columns =
                cells.stream().map(GlossaryTableReader::toColumnName).toList();
        return columns.contains("word")
                && (columns.contains("class") || !Collections.disjoint(columns, CONTENT_COLUMNS))
                && !isDefaultRow(cells);
    }

    private static boolean isDefaultRow(List<String> cells) {
        return cells.size() >= DEFAULT_COLUMNS.size() && findPos(cells.get(1)) != null;
    }

    private static String toColumnName(String header) {
        return switch (ArticleField.normalizeName(header)) {
            case "word", "term", "lemma", "headword", "entry", "mot", "terme", "wort", "begriff" -> "word";
            case "class", "wordclass", "pos", "upos", "partofspeech", "classe", "nature", "wortart" -> "class";
            case "definition", "definitions", "gloss", "meaning", "description", "définition", "bedeutung" ->
                "definition";
            case "synonym", "synonymes", "synonyme" -> "synonyms";
            case "antonym", "opposite", "opposites", "antonymes", "antonyme" -> "antonyms";
            case "link", "related", "seealso" -> "links";
            case "tag", "label", "labels" -> "tags";
            default -> header;
        };
    }

    static void read(DelimitedTextReader table, DefinitionSink sink) throws IOException {
        DelimitedTextReader.Layout layout = findLayout(table)
                .orElseThrow(() -> new BadInputException(
                        "the first line is '%.200s'. A glossary has the columns word, class and definition. For articles, %s"
                                .formatted(table.getFirstLine(), ArticleRowMapper.MISSING_TEXT_HINT)));
        if (!layout.columns().contains("class") || Collections.disjoint(layout.columns(), CONTENT_COLUMNS)) {
            throw new BadInputException("line %d: the header lacks the column %s"
                    .formatted(layout.skippedLineCount(), layout.columns().contains("class") ? "definition" : "class"));
        }
        SenseIdGenerator senseIds = new SenseIdGenerator("glossary");
        Consumer<DelimitedTextReader.Row> readRow = row -> {
            Definition definition;
            try {
                definition = parseDefinition(row);
            } catch (BadInputException e) {
                sink.reject(row.line(), String.valueOf(e.getMessage()));
                return;
            }
            String generatedId = senseIds.assignSenseId(definition);
            sink.accept(row.line(), row.get("id").isEmpty() ? generatedId : row.get("id"), definition);
        };
        table.readRows(layout, readRow, row -> sink.reject(row.line(), TextDecoder.ENCODING_ERROR));
    }

    private static Definition parseDefinition(DelimitedTextReader.Row row) {
        row.checkNoSwallowedRows(line -> findPos(line.get("class")) != null);
        if (row.hasExcessCells()) {
            throw new BadInputException("more cells than the columns " + String.join(", ", row.columns())
                    + "; quote the definition, or declare the other columns in a header row");
        }
        List<String> synonyms = row.getList("synonyms");
        List<String> antonyms = row.getList("antonyms");
        Pos pos = findPos(row.get("class"));
        if (pos == null) {
            throw new BadInputException(
                    "the class \"%.60s\" is not one of NOUN, PROPN, VERB, ADJ, ADV; the columns are %s"
                            .formatted(row.get("class"), String.join(", ", row.columns())));
        } else if (row.get("definition").isEmpty() && synonyms.isEmpty() && antonyms.isEmpty()) {
            throw new BadInputException("the definition is empty");
        }
        return new Definition(
                row.get("word"),
                pos,
                row.get("definition"),
                synonyms,
                antonyms,
                row.getList("links"),
                row.getList("tags"),
                1);
    }

    private static @Nullable Pos findPos(String name) {
        return switch (Word.normalize(name).replace(".", "")) {
            case "noun", "n", "nom", "nm", "nf", "substantiv", "nomen" -> Pos.NOUN;
            case "propn", "proper noun", "name", "nom propre", "eigenname" -> Pos.PROPN;
            case "verb", "v", "verbe" -> Pos.VERB;
            case "adj", "adjective", "adjectif", "adjektiv" -> Pos.ADJ;
            case "adv", "adverb", "adverbe" -> Pos.ADV;
            default -> null;
        };
    }
}
