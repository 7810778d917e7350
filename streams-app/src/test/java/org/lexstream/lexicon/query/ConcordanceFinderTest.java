package org.lexstream.lexicon.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.concordance.FrequencySeries;
import org.lexstream.concordance.TimeInterval;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.lexicon.query.ConcordanceFinder.CollocateFilter;
import org.lexstream.lexicon.query.ConcordanceFinder.Concordance;
import org.lexstream.lexicon.query.ConcordanceFinder.Order;
import org.lexstream.lexicon.query.ConcordanceFinder.Search;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.TopologyTestHarness;
import org.lexstream.text.WordClass;

class ConcordanceFinderTest {
    @TempDir
    Path directory;

    private TopologyTestHarness harness;
    private ConcordanceFinder finder;

    @BeforeEach
    void ingestDocuments() {
        harness = new TopologyTestHarness(directory, "language=fr");
        finder = new ConcordanceFinder(harness.getLexicon(), new SenseFinder(harness.getLexicon()));
        String copied = "raise/VERB sales=sale/NOUN taxes=tax/NOUN";
        sendDocument("january", "2020-01-10", "Post", copied, "a/DET tax/NOUN on/ADP a/DET tax/NOUN");
        sendDocument("april", "2020-04-02", "Times", copied, "they/PRON tax/VERB the/DET cease/NOUN -/PUNCT fire/NOUN");
        sendDocument("undated", null, null, "no/DET tax/NOUN");
        harness.runRefresh();
    }

    @AfterEach
    void closeHarness() {
        harness.close();
    }

    /** A token is written as {@code form[=lemma]/UPOS}. */
    private void sendDocument(String id, String date, String source, String... sentences) {
        List<Sentence> parsed = Stream.of(sentences)
                .map(sentence -> new Sentence(
                        Stream.of(sentence.split(" "))
                                .map(token -> {
                                    String[] fields = token.split("[=/]", -1);
                                    return new Token(
                                            fields[0],
                                            fields[fields.length - 2],
                                            fields[fields.length - 1],
                                            null,
                                            null,
                                            null,
                                            true);
                                })
                                .toList(),
                        null))
                .toList();
        harness.send(
                Topic.SENTENCES,
                id,
                new Document(parsed, source, null, date == null ? null : LocalDate.parse(date), false));
    }

    private Concordance findPage(String text, RecordFilter filter, int offset, int limit) {
        return finder.findLines(new Search(text, null, filter), CollocateFilter.ALL, Order.NEWEST, offset, limit);
    }

    private static List<String> formatLines(Concordance concordance) {
        return concordance.lines().stream()
                .map(line -> line.document() + ": " + line.left() + "[" + line.match() + "]" + line.right())
                .toList();
    }

    private List<String> findLines(String text) {
        return formatLines(findPage(text, RecordFilter.ALL, 0, 10));
    }

    @Test
    void nameHasItsCasingUnlessTheFunctionWordIsMoreFrequent() {
        String[] sentences = IntStream.range(0, 30)
                .mapToObj(index -> Stream.of(
                                "NATO=nato/PROPN meets/VERB ally%d/NOUN",
                                "WHO=who/PROPN meets/VERB doctor%d/NOUN",
                                "who/PRON sings/VERB song%d/NOUN",
                                "who/PRON reads/VERB book%d/NOUN")
                        .map(pattern -> pattern.formatted(index)))
                .flatMap(Function.identity())
                .toArray(String[]::new);
        sendDocument("names", "2020-05-01", "Post", sentences);
        harness.runRefresh();

        assertThat(findPage("nato", RecordFilter.ALL, 0, 1))
                .extracting(Concordance::lemma, Concordance::display)
                .containsExactly("nato", "NATO");
        assertThat(findPage("who", RecordFilter.ALL, 0, 1).display()).isEqualTo("who");
        assertThat(finder.computeFrequency(new Search("who", WordClass.PROPN, RecordFilter.ALL), null, false)
                        .display())
                .isEqualTo("WHO");
        assertThat(new CollocationFinder(harness.getLexicon())
                        .findCollocations("nato", null, null, 1)
                        .entries())
                .extracting(CollocationFinder.Sketch::display)
                .containsExactly("NATO");
    }

    @Test
    void pagesListEachUseOnceNewestFirst() {
        Concordance first = findPage("Taxes", RecordFilter.ALL, 0, 3);
        Concordance second = findPage("Taxes", RecordFilter.ALL, first.nextOffset(), 3);
        assertThat(first.total()).isEqualTo(5);
        assertThat(formatLines(first))
                .containsExactly(
                        "april: they [tax] the cease - fire",
                        "january: raise sales [taxes]",
                        "january: a [tax] on a tax");
        assertThat(formatLines(second)).containsExactly("january: a tax on a [tax]", "undated: no [tax]");
        assertThat(second.nextOffset()).isNull();
    }

    @Test
    void findsPhrasesFunctionWordsAndCollocations() {
        assertThat(findLines("sales tax")).containsExactly("january: raise [sales taxes]");
        assertThat(findLines("the cease-fire")).containsExactly("april: they tax [the cease - fire]");
        assertThat(findLines("on")).containsExactly("january: a tax [on] a tax");
        assertThat(findLines("taxes a")).as("a phrase across sentences").isEmpty();
        Search search = new Search("tax", WordClass.NOUN, RecordFilter.ALL);
        assertThat(formatLines(
                        finder.findLines(search, new CollocateFilter("sales", "noun-before"), Order.OLDEST, 0, 10)))
                .containsExactly("january: raise sales [taxes]");
    }

    @Test
    void copiedSentenceIsCitedFromTheFirstDocumentThatRemains() {
        assertThat(formatLines(findPage("raise", new RecordFilter("TIMES", null, null), 0, 10)))
                .containsExactly("april: [raise] sales taxes");
        harness.send(Topic.SENTENCES, "january", null);
        harness.runFor(Duration.ofSeconds(1));
        assertThat(findLines("raise")).containsExactly("april: [raise] sales taxes");
        assertThat(findLines("on")).isEmpty();
    }

    @Test
    void frequencyHasAPointForEachIntervalWithoutText() {
        FrequencySeries series = finder.computeFrequency(
                        new Search("tax", null, RecordFilter.ALL), TimeInterval.MONTH, false)
                .series();
        assertThat(series.undated()).isEqualTo(1);
        assertThat(series.points())
                .containsExactly(
                        new FrequencySeries.Point("2020-01-01", 3, 8, 375_000.0),
                        new FrequencySeries.Point("2020-02-01", 0, 0, null),
                        new FrequencySeries.Point("2020-03-01", 0, 0, null),
                        new FrequencySeries.Point("2020-04-01", 1, 6, 166_666.67));
    }

    @Test
    void emptyResultsAndBadInputNameTheirCause() {
        assertThat(findPage("duty", RecordFilter.ALL, 0, 1).reason()).contains("does not occur");
        assertThat(findPage("tax", new RecordFilter("Globe", null, null), 0, 1).reason())
                .contains("no document has the source");
        assertThat(findPage("tax", new RecordFilter(null, LocalDate.of(2021, 1, 1), null), 0, 1)
                        .reason())
                .contains("no document is dated");
        assertThat(findPage("fire", new RecordFilter("Post", null, null), 0, 1).reason())
                .contains("filters");
        assertThatThrownBy(() -> findLines("tax ".repeat(17))).hasMessageContaining("over 16 tokens");
        assertThatThrownBy(() -> new CollocateFilter(null, "obj")).hasMessageContaining("object-of");
        Search since1900 = new Search("tax", null, new RecordFilter(null, LocalDate.of(1900, 1, 1), null));
        assertThatThrownBy(() -> finder.computeFrequency(since1900, TimeInterval.DAY, false))
                .hasMessageContaining("longer interval");
    }
}
