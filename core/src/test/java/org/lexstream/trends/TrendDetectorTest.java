package org.lexstream.trends;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.concordance.index.Citation;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.concordance.index.InMemoryIndexStorage;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Uses one synthetic document per day. Each sentence draws most of its words from one of several topics. */
class TrendDetectorTest {
    private static final int DAY_COUNT = 800;
    private static final int PERIOD_START_DAY = 700;
    private static final int TOPIC_COUNT = 6;
    private static final LocalDate START = LocalDate.of(2018, 1, 1);
    private static final TrendPeriod PERIOD =
            new TrendPeriod(START.plusDays(PERIOD_START_DAY), START.plusDays(DAY_COUNT - 1));
    private static final List<Upos> SENTENCE_PATTERN =
            List.of(Upos.NOUN, Upos.VERB, Upos.ADJ, Upos.NOUN, Upos.ADV, Upos.VERB, Upos.ADJ, Upos.NOUN);

    private final Random random = new Random(1);
    private final InMemoryIndexStorage storage = new InMemoryIndexStorage();
    private final CorpusIndex index = new CorpusIndex(storage);
    private final List<Term> terms = new ArrayList<>();
    private int documentCount;

    /** Generates lemmas such as {@code nouncb}, the second noun of the third topic. Later letters are rarer. */
    private String generateSentence() {
        int topic = random.nextInt(TOPIC_COUNT);
        StringJoiner sentence = new StringJoiner(" ", "The/DET ", " ./PUNCT");
        for (Upos upos : SENTENCE_PATTERN) {
            int wordTopic = random.nextInt(5) == 0 ? random.nextInt(TOPIC_COUNT) : topic;
            int rank = (int) (12 * Math.pow(random.nextDouble(), 2));
            sentence.add(
                    upos.name().toLowerCase(Locale.ROOT) + (char) ('a' + wordTopic) + (char) ('a' + rank) + "/" + upos);
        }
        return sentence.toString();
    }

    /** Returns a sentence whose first noun is replaced by {@code tokens}. */
    private String generateSentenceWith(String tokens) {
        return generateSentence().replaceFirst("noun../NOUN", tokens);
    }

    /** Adds the daily documents, with {@code periodEdit} applied to the sentences of the period. */
    private void addCorpus(UnaryOperator<String> periodEdit) {
        for (int day = 0; day < DAY_COUNT; day++) {
            Stream<String> sentences = Stream.generate(this::generateSentence).limit(6);
            addDocument(
                    day,
                    "source" + day % 3,
                    (day < PERIOD_START_DAY ? sentences : sentences.map(periodEdit)).toArray(String[]::new));
        }
    }

    /** Returns the key of the new document. */
    private String addDocument(int day, String source, String... sentences) {
        String key = "doc" + documentCount++;
        storage.putRecord(key, START.plusDays(day).toString(), source, List.of(sentences));
        return key;
    }

    /** Adds daily uses of {@code tokens} in the period, and returns the key of the first document. */
    private String addUses(String tokens) {
        return IntStream.range(750, 790)
                .mapToObj(day -> addDocument(day, "source" + day % 2, generateSentenceWith(tokens)))
                .toList()
                .getFirst();
    }

    private <T> T queryArchive(Function<DocumentArchive, T> query) {
        return index.runScan(snapshot -> query.apply(new IndexedArchive(snapshot, key -> key)));
    }

    private TrendResults findTrends() {
        return queryArchive(archive -> TrendDetector.findTrends(archive, terms, PERIOD));
    }

    private TrendResults.EmergingWord findEmergingWord(String lemma) {
        return findTrends().emergingWords().stream()
                .filter(emerging -> emerging.word().lemma().equals(lemma))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void stationaryCorpusHasNoTrends() {
        addCorpus(UnaryOperator.identity());

        TrendResults results = findTrends();

        assertThat(results.documentCount()).isEqualTo(100);
        assertThat(results.pastDocumentCount()).isEqualTo(700);
        assertThat(results.emergingWords()).isEmpty();
        assertThat(results.shifts()).isEmpty();
    }

    @Test
    void smallOrEmptyPastGivesNoTrends() {
        addUses("neologism/NOUN");
        assertThat(findTrends().emergingWords()).isEmpty();
        addDocument(
                0, "source0", Stream.generate(this::generateSentence).limit(5).toArray(String[]::new));
        addDocument(
                1, "source1", Stream.generate(this::generateSentence).limit(5).toArray(String[]::new));

        TrendResults results = findTrends();

        assertThat(results.pastCoverage()).isBetween(0.1, 0.9);
        assertThat(results.emergingWords()).isEmpty();
    }

    @Test
    void injectedShiftIsDetected() {
        addCorpus(sentence -> sentence.replace("nounba", "nounaa"));

        assertThat(findTrends().shifts())
                .filteredOn(shift -> shift.word().lemma().equals("nounaa"))
                .singleElement()
                .satisfies(shift -> {
                    assertThat(shift.contextsGained().getFirst()).matches("(noun|verb|adj|adv)b.");
                    assertThat(shift.periodCitations()).hasSize(2);
                });
    }

    @Test
    void emergingWordRequiresIndependentDocumentsAndSources() {
        addCorpus(UnaryOperator.identity());
        addDocument(
                710,
                "source0",
                Stream.generate(() -> generateSentenceWith("onedocument/NOUN"))
                        .limit(30)
                        .toArray(String[]::new));
        String firstKey = addUses("neologism/NOUN");
        String template = generateSentenceWith("%d/NUM duplicated/NOUN");
        for (int day = 750; day < 756; day++) {
            addDocument(day, "source0", generateSentenceWith("onesource/NOUN"));
            addDocument(
                    day,
                    "source" + day % 2,
                    template.formatted(day),
                    template.formatted(day).replace("duplicated", "neologism"));
        }

        assertThat(findTrends().documentCount())
                .as("without those that are copies")
                .isEqualTo(100 + 1 + 40 + 6 + 1);
        assertThat(findTrends().emergingWords()).singleElement().satisfies(emerging -> {
            assertThat(emerging.word()).isEqualTo(new Word("neologism", WordClass.NOUN));
            assertThat(emerging.documentCount()).as("the template counts once").isEqualTo(41);
            assertThat(emerging.sourceCount()).isEqualTo(2);
            assertThat(emerging.firstCitation().recordKey()).isEqualTo(firstKey);
        });
    }

    @Test
    void termOfKnownWordsIsNew() {
        addCorpus(sentence -> sentence);
        addDocument(5, "source0", generateSentenceWith("sale/NOUN"), generateSentenceWith("tax/NOUN"));
        addUses("sales=sale/NOUN taxes=tax/NOUN");
        Word term = new Word("sales tax", WordClass.NOUN);
        terms.add(new Term(term, List.of(List.of(Set.of("sales", "sale"), Set.of("tax")))));

        TrendResults.EmergingWord emerging = findEmergingWord("sales tax");

        assertThat(emerging.pastDocumentCount()).isZero();
        assertThat(emerging.firstCitation())
                .extracting(Citation::start, Citation::end)
                .containsExactly(1, 3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"headline", "gallery", "link card", "teaser", "misdated article"})
    void textThatACrawlerAddedIsNoAttestation(String kind) {
        addCorpus(UnaryOperator.identity());
        String firstKey = addUses("neologism/NOUN");
        String added = generateSentenceWith("neologism/NOUN");
        String other = generateSentenceWith("neologism/NOUN");
        switch (kind) {
            case "headline" -> addDocument(745, "source0", added.replace(" ./PUNCT", ""));
            case "gallery" -> List.of(100, 745).forEach(day -> addDocument(day, "source0", added, other));
            case "link card" -> addDocument(100, "source0", generateSentenceWith("NounaaLatest/PROPN"), added, other);
            case "teaser" ->
                addDocument(
                        100,
                        "source0",
                        generateSentenceWith("tariff/NOUN"),
                        added.replaceAll("(noun|verb|adj|adv)", "x$1"));
            default -> {
                String names = "alpha/NOUN beta/NOUN gamma/NOUN";
                addUses(names);
                addDocument(100, "source0", added, other, generateSentenceWith(names));
            }
        }

        TrendResults.EmergingWord emerging = findEmergingWord("neologism");

        assertThat(emerging.firstCitation().recordKey()).isEqualTo(firstKey);
        assertThat(emerging.pastDocumentCount()).isZero();
    }

    @Test
    void isolatedUseThatBelongsToItsDocumentIsTheFirstAttestation() {
        addCorpus(UnaryOperator.identity());
        addUses("neologism/NOUN");
        String key = addDocument(
                100,
                "source0",
                generateSentenceWith("steel/NOUN tariff/NOUN"),
                generateSentenceWith("steel/NOUN tariff/NOUN neologism/NOUN"));

        TrendResults.EmergingWord emerging = findEmergingWord("neologism");

        assertThat(emerging.firstCitation().recordKey()).isEqualTo(key);
        assertThat(emerging.pastDocumentCount()).isEqualTo(1);
    }

    @Test
    void vocabularyOverTheLimitLosesOnlyItsRarestLemmas() {
        addCorpus(UnaryOperator.identity());
        addUses("neologism/NOUN");
        for (int number = 0; number < 500; number++) {
            addDocument(DAY_COUNT + 1, "source0", generateSentenceWith("junk" + number + "/NOUN"));
        }

        TrendResults results = queryArchive(archive -> {
            LemmaTable lemmas = new LemmaTable(archive, PERIOD, 400);
            DocumentFrequencies.count(new CodedCorpus(archive, lemmas, terms), PERIOD);
            assertThat(lemmas.size()).isBetween(200, 401);
            return new TrendDetector(archive, terms, PERIOD, 400).testCandidates();
        });

        assertThat(results.emergingWords()).singleElement().isEqualTo(findEmergingWord("neologism"));
    }

    @Test
    void resultsDoNotDependOnTheSegments() {
        addCorpus(sentence -> sentence.replace("nounba", "nounaa"));
        addUses("neologism/NOUN");
        TrendResults expected = findTrends();

        for (int number = 0; number < documentCount; number += 7) {
            storage.touchRecord("doc" + number);
        }

        assertThat(findTrends()).isEqualTo(expected);
        index.purgeDeletedRecords();
        assertThat(findTrends()).isEqualTo(expected);
    }

    @Test
    void defaultPeriodEndsAtNewestNonFutureDocument() {
        addCorpus(UnaryOperator.identity());
        addDocument(9_000, "source0", generateSentence());

        TrendPeriod period = queryArchive(archive -> TrendPeriod.of(null, null, archive, START.plusDays(900)));

        assertThat(period).isEqualTo(new TrendPeriod(START.plusDays(770), START.plusDays(799)));
    }
}
