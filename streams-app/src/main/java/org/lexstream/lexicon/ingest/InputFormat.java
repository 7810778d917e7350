package org.lexstream.lexicon.ingest;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.DelimitedTextReader;

/** The file formats that {@code ingest} reads, with their file name extensions. */
public enum InputFormat {
    CONLL("conllu conll conllx conllup"),
    TEXT("txt text"),
    HTML("html htm xhtml"),
    FEED("rss atom rdf xml"),
    /** Any JSON; the same as {@link #JSONL}. */
    JSON("json"),
    JSONL("jsonl ndjson"),
    /** A table of articles or, if its header says so, a glossary. */
    CSV("csv tsv"),
    PARQUET("parquet pq"),
    GLOSSARY(""),
    WIKTEXTRACT("");

    private final String extensions;

    InputFormat(String extensions) {
        this.extensions = extensions;
    }

    /** Returns the format that has the extension of {@code fileName}, or null. */
    static @Nullable InputFormat fromFileName(String fileName) {
        String extension = fileName.substring(fileName.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(format -> !extension.isEmpty()
                        && List.of(format.extensions.split(" ")).contains(extension))
                .findFirst()
                .orElse(null);
    }

    /** Returns the format in the options, or else the one that the extension and the start of the content indicate. */
    static InputFormat select(InputFile input) throws IOException {
        if (input.options().format() != null) {
            return input.options().format();
        }
        String preview = input.peekText();
        InputFormat byName = fromFileName(input.name());
        if (WiktextractReader.isWiktextract(preview)) {
            return WIKTEXTRACT;
        } else if (byName == TEXT) {
            // Excel saves a table as "Unicode Text" with the extension .txt.
            List<String> header = List.of(preview.lines()
                    .findFirst()
                    .orElse("")
                    .toLowerCase(Locale.ROOT)
                    .split("\t"));
            return header.size() > 1 && (header.contains("text") || GlossaryTableReader.isHeader(header)) ? CSV : TEXT;
        } else if (byName != null) {
            return byName;
        } else if (preview.startsWith("{") || preview.startsWith("[")) {
            return JSON;
        }
        return preview.startsWith("PAR1") ? PARQUET : CONLL;
    }

    void read(InputFile input, RecordSink sink) throws IOException {
        switch (this) {
            case CONLL -> ConllFileReader.read(input, sink);
            case TEXT -> PlainTextReader.read(input, sink);
            case HTML -> MarkupFileReader.readPage(input, sink);
            case FEED -> MarkupFileReader.readFeed(input, sink);
            case JSON, JSONL -> JsonArticleReader.read(input, sink);
            case CSV -> readTable(input, sink);
            case PARQUET -> ParquetArticleReader.read(input, sink);
            case GLOSSARY -> readGlossary(input.openTable(), sink);
            case WIKTEXTRACT -> {
                DefinitionRecordSink definitionSink = new DefinitionRecordSink(sink);
                WiktextractReader.read(input.openReader(), input.language(), definitionSink);
                definitionSink.reportSenseCount();
            }
        }
    }

    /** The table is a glossary unless the header of articles comes before any header or row of a glossary. */
    private static void readTable(InputFile input, RecordSink sink) throws IOException {
        DelimitedTextReader table = input.openTable();
        ArticleTableReader articles = new ArticleTableReader(table, input, sink);
        boolean hasArticles = input.options().format() == CSV
                || !input.options().columns().isEmpty()
                || articles.findHeader()
                        .filter(header -> header.skippedLineCount() < GlossaryTableReader.findFirstLine(table))
                        .isPresent();
        if (hasArticles) {
            articles.read();
        } else {
            readGlossary(table, sink);
        }
    }

    private static void readGlossary(DelimitedTextReader table, RecordSink sink) throws IOException {
        DefinitionRecordSink definitionSink = new DefinitionRecordSink(sink);
        GlossaryTableReader.read(table, definitionSink);
        definitionSink.reportSenseCount();
    }
}
