package org.lexstream.faults;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.lexstream.avro.Action;
import org.lexstream.avro.Article;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Document;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.TopicCodec;
import org.lexstream.protocol.Topic;
import org.lexstream.testing.AliasDocuments;
import org.lexstream.testing.SyntheticCorpus;

/**
 * Generates seeded batches for all four input topics: new records, replacements and withdrawals, with new words and
 * repeated sentences. Each batch is dated one day after the last, so that {@link #RETENTION} keeps expiring documents.
 */
final class WorkloadGenerator {
    static final String RETENTION = "12d";

    private static final int DOCUMENTS_PER_BATCH = 10;
    private static final List<String> SUBJECTS =
            List.of("minister", "senator", "farmer", "worker", "teacher", "doctor");
    private static final List<String> VERBS = List.of("praised", "rejected", "signed", "discussed", "delayed");
    private static final List<String> OBJECTS = List.of("treaty", "budget", "contract", "report", "plan", "law");
    private static final List<String> PLACES = List.of("city", "village", "capital", "harbor", "valley");

    /** A null value is a tombstone. */
    record InputRecord(Topic topic, String key, byte[] value) {}

    final List<InputRecord> generatedRecords = new ArrayList<>();
    private final Map<Topic, List<String>> keysByTopic = new EnumMap<>(Topic.class);
    private final TopicCodec codec = new TopicCodec();
    private final Random random;
    private final SyntheticCorpus corpus;
    private final List<SyntheticCorpus.GeneratedSentence> duplicateSentences;
    private LocalDate date = LocalDate.of(2019, 1, 1);

    WorkloadGenerator(long seed) {
        random = new Random(seed);
        corpus = new SyntheticCorpus(seed);
        duplicateSentences = corpus.generateSentences(200);
    }

    List<InputRecord> generateBatch() {
        int startIndex = generatedRecords.size();
        date = date.plusDays(1);
        // Never replaced or withdrawn, so that the retention window only moves forward.
        addRecord(Topic.SENTENCES, "anchor-" + date, generateDocument());
        for (int i = 0; i < DOCUMENTS_PER_BATCH; i++) {
            addUpdate(Topic.SENTENCES, generateDocument());
        }
        for (int i = 0; i < 3; i++) {
            addUpdate(Topic.ARTICLES, generateArticle());
            addUpdate(Topic.SENTENCES, AliasDocuments.generateDocument(random));
        }
        String gloss = "a " + pickWord(OBJECTS) + " of a " + pickWord(SUBJECTS);
        addUpdate(
                Topic.DEFINITIONS,
                new Definition(pickNoun(), Pos.NOUN, gloss, List.of(), List.of(), List.of(), List.of(), 1));
        addDecision();
        return List.copyOf(generatedRecords.subList(startIndex, generatedRecords.size()));
    }

    /** Adds {@code value} under a new key or an earlier one, or withdraws an earlier key instead. */
    private void addUpdate(Topic topic, SpecificRecord value) {
        List<String> keys = keysByTopic.computeIfAbsent(topic, _ -> new ArrayList<>());
        int roll = keys.isEmpty() ? 9 : random.nextInt(10);
        if (roll >= 3) {
            keys.add(topic.getName("") + '-' + keys.size());
        }
        String key = roll < 3 ? keys.get(random.nextInt(Math.max(0, keys.size() - 50), keys.size())) : keys.getLast();
        addRecord(topic, key, roll == 0 ? null : value);
    }

    private void addDecision() {
        List<String> keys = keysByTopic.computeIfAbsent(Topic.CURATION, _ -> new ArrayList<>());
        if (!keys.isEmpty() && random.nextInt(3) == 0) {
            addRecord(Topic.CURATION, keys.remove(random.nextInt(keys.size())), null);
            return;
        }
        Action action = random.nextBoolean() ? Action.REJECT : Action.PIN;
        Decision decision = Decisions.validate(
                Decisions.of(action, pickNoun(), "nounf" + (char) ('a' + random.nextInt(4)), Pos.NOUN));
        decision.setDecidedAt(Instant.ofEpochSecond(date.toEpochDay()));
        keys.add(Decisions.createKey(decision));
        addRecord(Topic.CURATION, keys.getLast(), decision);
    }

    private void addRecord(Topic topic, String key, SpecificRecord value) {
        generatedRecords.add(
                new InputRecord(topic, key, value == null ? null : codec.encode(topic.getName(""), value)));
    }

    private Document generateDocument() {
        List<SyntheticCorpus.GeneratedSentence> sentences = new ArrayList<>(corpus.generateSentences(20));
        String rareWord = "rare" + (char) ('a' + random.nextInt(20)) + (char) ('a' + random.nextInt(20));
        sentences.addAll(corpus.generateSentencesWith(rareWord, 6 + random.nextInt(12)));
        sentences.add(duplicateSentences.get(random.nextInt(duplicateSentences.size())));
        Document document = SyntheticCorpus.createDocument(sentences);
        document.setDate(date);
        return document;
    }

    private Article generateArticle() {
        String text = Stream.generate(() -> "The %s %s the %s in the %s."
                        .formatted(pickWord(SUBJECTS), pickWord(VERBS), pickWord(OBJECTS), pickWord(PLACES)))
                .limit(8)
                .collect(Collectors.joining(" "));
        return new Article(text, null, "The Example", null, date, "en", false);
    }

    private String pickNoun() {
        return "noun" + (char) ('a' + random.nextInt(5)) + (char) ('a' + random.nextInt(4));
    }

    private String pickWord(List<String> words) {
        return words.get(random.nextInt(words.size()));
    }
}
