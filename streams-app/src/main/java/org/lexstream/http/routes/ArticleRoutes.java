package org.lexstream.http.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import okhttp3.MediaType;
import org.lexstream.http.ApiRequest;
import org.lexstream.http.QueryParameter;
import org.lexstream.http.Route;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.admin.IngestionService;
import org.lexstream.lexicon.ingest.ArticleField;
import org.lexstream.lexicon.ingest.IngestOptions;
import org.lexstream.lexicon.ingest.IngestReport;
import org.lexstream.lexicon.ingest.IngestReport.IngestNote;
import org.lexstream.lexicon.ingest.IngestReport.NoteKind;
import org.lexstream.lexicon.ingest.InputFormat;
import org.lexstream.serde.DateParser;

/** Ingestion of articles. */
record ArticleRoutes(ServiceHolder service) {
    /** The start of content ids, and the location in notes. */
    private static final String INPUT_NAME = "request";

    private static final int MAX_LISTED_NOTES = 1_000;
    private static final QueryParameter<String> COLUMNS = QueryParameter.ofPattern(
            "columns",
            "The columns or JSON fields to read instead of the usual ones, as in text=prose,date=day.",
            "a comma-separated list of FIELD=NAME, where FIELD is text, title, date, source, url, language or id",
            "(?:(?:text|title|date|source|url|language|id)=[^,]++(?:,|$))++");
    private static final QueryParameter<DateParser.DateOrder> DATE_ORDER =
            QueryParameter.ofEnum("dateOrder", "How to read a date such as 01/02/2024.", DateParser.DateOrder.class);

    /**
     * The outcome of a request.
     *
     * @param accepted the number of articles that Kafka has acknowledged
     * @param rejected the number of errors
     * @param ids the first 1,000 document ids
     * @param notes the first 1,000 of each kind
     */
    record ArticlesResponse(long accepted, long rejected, List<String> ids, List<IngestNote> notes) {}

    List<Route> createRoutes() {
        return List.of(Route.post(
                        "/api/articles",
                        "Ingest articles: JSON, JSON Lines, CSV, Parquet, plain text, a page or a feed.",
                        COLUMNS,
                        DATE_ORDER)
                .withTextBody("application/x-ndjson")
                .asScan()
                .respondWithJson(ArticlesResponse.class, this::ingestArticles));
    }

    private ArticlesResponse ingestArticles(ApiRequest request) throws IOException {
        MediaType type = MediaType.parse(request.findHeader("Content-Type").orElse(""));
        byte[] body = request.readBody();
        IngestOptions options = new IngestOptions(
                selectFormat(type == null ? "" : type.subtype(), body),
                type == null ? null : type.charset(),
                Map.of(),
                request.findParameter(COLUMNS).map(ArticleRoutes::parseColumns).orElse(Map.of()),
                request.findParameter(DATE_ORDER).orElse(null),
                false);
        IngestionService.Ingestion ingestion =
                service.getAdmin().getIngestion().ingestContent(INPUT_NAME, body, options);
        IngestReport report = ingestion.finishReport(false);
        List<IngestNote> notes = Stream.of(NoteKind.values())
                .flatMap(kind -> report.getNotes(kind).stream().limit(MAX_LISTED_NOTES))
                .toList();
        if (report.getDocumentCount() == 0) {
            throw new BadInputException("no article was accepted"
                    + notes.stream()
                            .findFirst()
                            .map(note -> ": " + note.location() + ": " + note.detail())
                            .orElse(""));
        }
        return new ArticlesResponse(report.getDocumentCount(), report.getErrorCount(), ingestion.getFirstIds(), notes);
    }

    /** JSON is the default, because curl labels every body as a form. Browsers label a string as plain text. */
    private static InputFormat selectFormat(String mediaSubtype, byte[] body) {
        return switch (mediaSubtype) {
            case "csv", "tab-separated-values" -> InputFormat.CSV;
            case "vnd.apache.parquet", "x-parquet" -> InputFormat.PARQUET;
            case "html", "xhtml+xml" -> InputFormat.HTML;
            case "xml", "rss+xml", "atom+xml" -> InputFormat.FEED;
            case "plain" ->
                new String(body, 0, Math.min(body.length, 100), UTF_8).matches("(?s)[\\s\\[]*\\{\\s*\".*")
                        ? InputFormat.JSON
                        : InputFormat.TEXT;
            default -> InputFormat.JSON;
        };
    }

    private static Map<ArticleField, String> parseColumns(String text) {
        return Stream.of(text.split(","))
                .map(item -> item.split("=", 2))
                .collect(Collectors.toMap(
                        pair -> ArticleField.valueOf(pair[0].toUpperCase(Locale.ROOT)),
                        pair -> pair[1],
                        (_, last) -> last));
    }
}
