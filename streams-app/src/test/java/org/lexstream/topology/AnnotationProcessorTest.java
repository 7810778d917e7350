package org.lexstream.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.avro.Article;
import org.lexstream.avro.FeedHealth;
import org.lexstream.avro.Rejection;
import org.lexstream.lexicon.query.DocumentFilter;
import org.lexstream.lexicon.query.DocumentFinder;
import org.lexstream.lexicon.query.FeedStatus;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.TopologyTestHarness;

class AnnotationProcessorTest {
    private static final String FRENCH =
            "Le conseil a annoncé lundi qu'il fermerait deux écoles avant la fin de l'année.";

    @TempDir
    Path directory;

    private static Article ships(int from, int to, boolean continued) {
        String text = IntStream.range(from, to)
                .mapToObj(n -> "The ship " + n + " came in. ")
                .collect(joining());
        return new Article(text, null, null, null, null, null, continued);
    }

    private static LexiconStatus after(TopologyTestHarness harness, String key, Article article) {
        harness.send(Topic.ARTICLES, key, article);
        harness.runRefresh();
        return harness.getStatus();
    }

    @Test
    void shorterVersionOrTombstoneWithdrawsAllParts() {
        // The default preset would count sentences that differ in a number once.
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "preset=paper")) {
            assertThat(after(harness, "a", ships(0, 4000, false)).sentences()).isEqualTo(4000);
            assertThat(harness.getLexicon().findDocumentParts("a")).hasSize(3);
            assertThat(after(harness, "a", ships(0, 2000, false)).sentences()).isEqualTo(2000);
            assertThat(after(harness, "a", null).documents()).isZero();

            after(harness, "b", ships(0, 1, true));
            after(harness, "b#2", ships(1, 2, true));
            assertThat(after(harness, "b#3", ships(2, 3, false)).sentences()).isEqualTo(3);
            assertThat(after(harness, "b#2", ships(1, 2, false)).sentences()).isEqualTo(2);
        }
    }

    @Test
    void articleInAnotherLanguageIsSkippedAndCountedOnce() {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory)) {
            Article french = new Article(FRENCH, null, null, null, null, "en", false);
            after(harness, "a", ships(0, 3, false));
            after(harness, "a", french);
            assertThat(after(harness, "a", french))
                    .extracting(LexiconStatus::skippedArticles, LexiconStatus::documents, LexiconStatus::rejected)
                    .containsExactly(1L, 0L, 0L);
            DocumentFinder finder = new DocumentFinder(harness.getLexicon());
            DocumentFilter filter = new DocumentFilter(List.of("a"), null, null, null);
            assertThat(finder.selectDocuments(filter).keys()).containsExactly("a");
            assertThat(after(harness, "a", null).skippedArticles()).isZero();
            assertThat(finder.selectDocuments(filter).keys()).isEmpty();
        }
    }

    @Test
    void articleTombstoneDoesNotWithdrawParsedDocument() {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory)) {
            harness.sendBytes(Topic.SENTENCES, "a", "1\tShips\tship\tNOUN\t_\t_\t0\troot\t_\t_\n".getBytes(UTF_8));
            assertThat(after(harness, "a", null).documents()).isEqualTo(1);
        }
    }

    @Test
    void invalidArticleIsRejectedWithReason() {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, "language=ru")) {
            harness.sendBytes(Topic.ARTICLES, "a", "{\"title\": \"x\"}".getBytes(UTF_8));
            harness.send(Topic.ARTICLES, "b", ships(0, 1, false));
            assertThat(harness.readRecords(Topic.REJECTED, Rejection.class))
                    .map(record -> record.value.getReason())
                    .containsExactly(
                            "Article.text is missing",
                            "raw text can be annotated in en, fr, de, not in 'ru': send parsed sentences instead, or add a language profile that names OpenNLP's models");
        }
    }

    @Test
    void feedStatusExpiresAfterOneWeekWithoutPoll() {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory)) {
            Instant now = Instant.now();
            for (int days : new int[] {0, 1, 8}) {
                Instant due = now.minusSeconds(86_400L * days);
                harness.send(
                        Topic.FEEDS, "feed" + days, new FeedHealth("feed" + days, null, 1, "it is gone", 0L, due, due));
            }
            harness.runRefresh();
            assertThat(harness.getStatus().feeds()).map(FeedStatus::state).containsExactly("failing", "overdue");
        }
    }
}
