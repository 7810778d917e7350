package org.lexstream.lexicon.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Article;
import org.lexstream.io.BadInputException;
import org.lexstream.io.TextDecoder;
import org.lexstream.lexicon.ingest.IngestReport.NoteKind;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.DateParser;
import org.lexstream.serde.Keys;

class ArticleReadersTest {
    private final IngestFixture fixture = new IngestFixture();

    private static String generateText(int sentenceCount) {
        return IntStream.range(0, sentenceCount)
                .mapToObj(n -> "Ship " + n + " came in. ")
                .collect(Collectors.joining());
    }

    private static Article createArticle(String text, String title) {
        return new Article(text, title, "Daily", null, LocalDate.of(2020, 3, 31), null, false);
    }

    @Test
    void invalidLineIsReportedAndOtherLinesAreRead() {
        fixture.ingest("news.jsonl", """
                \ufeff{"id": 7, "text": "Été", "date": "2020-03-31T08:00:00Z", "extra": []}\r
                {"text": "cut
                {"prose": "no text"}
                {"id": "b", "text": "x", "date": "soon"}
                {"text": "linked", "url": "https://www.news.test/a?utm_source=x"}
                {"text": "nameless", "title": NaN}""");

        assertThat(fixture.keys.subList(0, 3)).containsExactly("7", "b", "news.test/a");
        assertThat(fixture.keys.get(3)).startsWith("news.jsonl-");
        assertThat(fixture.articles.get("7"))
                .isEqualTo(new Article("Été", null, null, null, LocalDate.of(2020, 3, 31), null, false));
        assertThat(fixture.errors)
                .satisfiesExactly(
                        error -> assertThat(error).startsWith("news.jsonl:2: expected one JSON object"),
                        error -> assertThat(error).startsWith("news.jsonl:3: the fields are prose; name the one"));
        assertThat(fixture.getNotes(NoteKind.UNREADABLE_DATE))
                .containsExactly("news.jsonl:4 b 'soon' is not a date such as 2020-03-15");
        assertThat(fixture.getNotes(NoteKind.UNDATED)).hasSize(2).first().isEqualTo("news.jsonl:5 news.test/a");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a.json [\n{'text': 'One, é.', 'title': 'A', 'source': 'Daily', 'date': 1585612800000},\n"
                        + "{'text': 'Two.', 'title': null, 'source': 'Daily', 'date': 20200331}]",
                "stdin {'content': 'One, é.', 'Headline': 'A', 'publisher': 'Daily', 'pub_date': '31 Mar 2020'}\n"
                        + "{'body': ['Two.'], 'source': {'id': null, 'name': 'Daily'}, 'date': 1.5856128E9}",
                "a.json {\n 'status': 'ok',\n 'articles': [{'text': 'One, é.', 'title': 'A', 'source': 'Daily', "
                        + "'publishedAt': '2020-03-31'}, {'text': 'Two.', 'source': 'Daily', 'date': '2020/03/31'}]}",
                "a.json {'text': {'0': 'One, é.', '1': 'Two.'}, 'title': {'0': 'A', '1': null}, "
                        + "'source': {'0': 'Daily', '1': 'Daily'}, 'date': {'0': 1585612800000, '1': 1585612800000}}",
                "a.json {'columns': ['text', 'title', 'source', 'date'], "
                        + "'data': [['One, é.', 'A', 'Daily', '2020-03-31'], ['Two.', null, 'Daily', '2020-03-31']]}",
                "a.csv ,title,text,source,date\n0,A,'One, é.',Daily,2020-03-31\n1,NaN,Two.,Daily,3/31/2020\n",
                "a.csv Article\n\nBody;Title;Outlet;Published at\r\nOne, é.;A;Daily;31.03.2020\r\n;;;\r\nTwo.;;Daily;31.03.2020",
                "a.txt title\ttext\tsource\tdate\nA\tOne, é.\tDaily\t2020-03-31\n\tTwo.\tDaily\t2020-03-31"
            })
    void allShapesAndCharsetsGiveTheSameArticles(String nameAndContent) {
        String[] parts = nameAndContent.replace('\'', '"').split(" ", 2);
        IngestOptions legacyCharset =
                new IngestOptions(null, Charset.forName("windows-1252"), Map.of(), Map.of(), null, false);

        for (IngestFixture result : List.of(
                fixture.ingest(parts[0], parts[1]),
                new IngestFixture().ingest(parts[0], ("\ufeff" + parts[1]).getBytes(StandardCharsets.UTF_16LE)),
                new IngestFixture(legacyCharset).ingest(parts[0], parts[1].getBytes(StandardCharsets.ISO_8859_1)))) {
            assertThat(result.errors).isEmpty();
            assertThat(result.articles.values())
                    .containsExactly(createArticle("One, é.", "A"), createArticle("Two.", null));
        }
        IngestFixture undeclared = new IngestFixture().ingest(parts[0], parts[1].getBytes(StandardCharsets.ISO_8859_1));
        assertThat(undeclared.errors).singleElement().asString().matches(".*:\\d: .*--encoding.*");
    }

    @Test
    void parquetRowsAreReadAndATruncatedFileIsReported() throws IOException {
        byte[] parquet;
        try (InputStream in = getClass().getResourceAsStream("articles.parquet")) {
            parquet = in.readAllBytes();
        }

        assertThat(fixture.ingest("stdin", parquet).articles.values())
                .containsExactly(createArticle("One, é.", "A"), createArticle("Two.", null));
        assertThat(fixture.ingest("cut.parquet", Arrays.copyOf(parquet, 500)).errors)
                .singleElement()
                .asString()
                .startsWith("cut.parquet: invalid or truncated Parquet");
    }

    @Test
    void optionsMapColumnsAndResolveAmbiguousDates() {
        String csv = "prose,when\n\"One.\n\nTwo.\",01/02/2024\n";
        IngestOptions options = new IngestOptions(
                null,
                null,
                Map.of(),
                Map.of(ArticleField.TEXT, "prose", ArticleField.DATE, "when"),
                DateParser.DateOrder.DMY,
                false);

        assertThat(fixture.ingest("a.csv", csv).errors)
                .singleElement()
                .asString()
                .contains("--column text=NAME");
        assertThat(new IngestFixture(options).ingest("a.csv", csv).articles.values())
                .containsExactly(new Article("One.\n\nTwo.", null, null, null, LocalDate.of(2024, 2, 1), null, false));
        assertThat(new IngestFixture(options).ingest("a.csv", "prose,day\nOne.,\n").errors)
                .containsExactly("a.csv: --column names 'when', but the columns are prose, day");
    }

    @Test
    void idOfTwoDifferentDocumentsIsReportedWithBothLocations() {
        String sentence = "# newdoc id = d\n1\t%s\t_\tNOUN\t_\t_\t0\troot\t_\t_\n\n";
        IngestFixture ignoringIds = new IngestFixture(new IngestOptions(null, null, Map.of(), Map.of(), null, true));
        for (IngestFixture call : List.of(fixture, ignoringIds)) {
            call.ingest("1.jsonl", "{\"id\": 0, \"text\": \"One.\"}\n{\"id\": 0, \"text\": \"One.\"}")
                    .ingest("2.jsonl", "{\"id\": 0, \"text\": \"Two.\"}")
                    .ingest("1.conllu", sentence.formatted("oar"))
                    .ingest("2.conllu", "\n" + sentence.formatted("keel"));
        }

        assertThat(fixture.getNotes(NoteKind.DUPLICATE_ID))
                .containsExactly("2.jsonl:1 0 replaced 1.jsonl:2", "2.conllu:2 d replaced 1.conllu:1");
        assertThat(Set.copyOf(ignoringIds.keys)).hasSize(4);
    }

    @Test
    void longTextIsSplitAtSentenceBoundariesWithoutLoss() {
        fixture.ingest("news.txt", generateText(9000));

        assertThat(fixture.getTexts()).hasSizeGreaterThan(2).allMatch(part -> part.endsWith(". "));
        assertThat(fixture.keys.stream().map(Keys::document).distinct()).hasSize(1);
        assertThat(String.join("", fixture.getTexts())).isEqualTo(generateText(9000));
    }

    @Test
    void longArticleIsSplitIntoNumberedPartsWithLastPartMarked() {
        fixture.ingest("news.jsonl", "{\"id\": \"a\", \"text\": \"" + generateText(14_000) + "\"}");

        assertThat(fixture.keys).containsExactly("a", "a#2", "a#3", "a#4", "a#5", "a#6");
        assertThat(fixture.articles.values())
                .map(Article::getContinued)
                .containsExactly(true, true, true, true, true, false);
    }

    @Test
    void undecodableTextIsRejectedWithItsLine() {
        fixture.ingest("a.txt", "Summer.\nÉté.".getBytes(StandardCharsets.ISO_8859_1))
                .ingest("b.txt", "summer".getBytes(StandardCharsets.UTF_16LE));

        assertThat(fixture.errors)
                .containsExactly(
                        "a.txt: line 2: " + TextDecoder.ENCODING_ERROR, "b.txt: line 1: " + TextDecoder.ENCODING_ERROR);
        assertThat(fixture.articles).isEmpty();
    }

    @Test
    void pageReplacesItsTeaserButNotAnotherPageWithTheSameCanonicalLink() {
        String page = "<title>%s</title><link rel=canonical href=https://news.test/a/><p>%s";
        fixture.ingest(
                        "a.rss",
                        "<rss><item><link>http://news.test/a</link><description>Ships…</description></item></rss>")
                .ingest("1.html", page.formatted("Ships", generateText(40)))
                .ingest("2.html", page.formatted("More ships", generateText(50)));

        assertThat(fixture.getTexts())
                .containsExactly(generateText(40).strip(), generateText(50).strip());
    }

    @Test
    void articlesThatTheLexiconCannotAnnotateGiveOneError() throws IOException {
        FileIngester ingester = new FileIngester(IngestOptions.DEFAULT, "ru", new FileIngester.Listener() {
            @Override
            public void checkTopic(Topic topic) {
                throw new BadInputException("no model");
            }

            @Override
            public void onRecord(Topic topic, String key, byte[] value) {}
        });

        ingester.ingestStream("a.csv", new ByteArrayInputStream("text\nOne.\nTwo.".getBytes(StandardCharsets.UTF_8)));

        assertThat(ingester.getReport())
                .returns(1L, IngestReport::getErrorCount)
                .returns(0L, IngestReport::getDocumentCount);
    }

    @Test
    void feedItemWithoutAReadableDateIsUndated() {
        fixture.ingest(
                "a.rss",
                "<rss><item><title>A</title><pubDate>soon</pubDate></item><item><title>B</title></item></rss>");

        assertThat(fixture.articles.values()).map(Article::getDate).containsExactly(null, null);
        assertThat(fixture.getNotes(NoteKind.UNREADABLE_DATE)).hasSize(1);
        assertThat(fixture.getNotes(NoteKind.UNDATED)).hasSize(1);
    }
}
