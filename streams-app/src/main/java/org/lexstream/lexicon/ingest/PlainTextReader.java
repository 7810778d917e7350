package org.lexstream.lexicon.ingest;

import java.io.IOException;
import java.util.regex.Pattern;
import org.lexstream.avro.Article;
import org.lexstream.feeds.format.ShortDigest;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextDecoder;

/** Reads a text of any length as one document. */
final class PlainTextReader {
    private static final Pattern CONLL_ROW = Pattern.compile("(?m)^1(\t[^\t\n]+){9}$");

    private final String fileName;
    private final ArticleSink sink;
    private String documentId = "";
    private long lineNumber = 1;

    private PlainTextReader(String fileName, ArticleSink sink) {
        this.fileName = fileName;
        this.sink = sink;
    }

    static void read(InputFile input, RecordSink sink) throws IOException {
        PlainTextReader reader = new PlainTextReader(input.name(), new ArticleSink(input, sink));
        try {
            TextSplitter.split(input.openReader(), reader::sendPart);
        } catch (IOException e) {
            String loss = reader.documentId.isEmpty()
                    ? "the text is left out"
                    : "the document %s ends at line %d".formatted(reader.documentId, reader.lineNumber);
            throw new TruncatedInputException(loss, e);
        }
    }

    private void sendPart(String text, int partNumber, boolean isLast) {
        // NUL means UTF-16 without a byte order mark, or a binary file.
        int invalidIndex = text.indexOf('\0') >= 0 ? text.indexOf('\0') : TextDecoder.findInvalidBytes(text);
        lineNumber += text.chars()
                .limit(invalidIndex < 0 ? text.length() : invalidIndex)
                .filter(c -> c == '\n')
                .count();
        if (invalidIndex >= 0) {
            throw new BadInputException("line " + lineNumber + ": " + TextDecoder.ENCODING_ERROR);
        }
        Article article = new Article(text, null, fileName, null, null, null, partNumber > 1 || !isLast);
        if (partNumber > 1) {
            // Two files may have the same first part, and so the same id; the hash keeps their other parts distinct.
            sink.sendRecord(documentId + "#p" + ShortDigest.of(text), article);
            return;
        }
        if (isLast && text.isBlank()) {
            throw new BadInputException("the file contains no text");
        }
        if (CONLL_ROW.matcher(text).find()) {
            throw new BadInputException("the file contains CoNLL columns, not plain text; use --format conll");
        }
        documentId = sink.generateContentId(text);
        sink.sendArticle(0, documentId, article, null);
    }
}
