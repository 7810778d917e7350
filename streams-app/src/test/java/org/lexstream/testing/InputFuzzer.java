package org.lexstream.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.lexstream.avro.Action;
import org.lexstream.avro.Article;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Document;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.DocumentDecoder;
import org.lexstream.codec.TopicCodec;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.JsonSerde;
import org.lexstream.text.Upos;

/** A seeded stream of valid, odd, corrupt and oversized records for the four input topics. */
public final class InputFuzzer {
    /** A null {@code value} is a tombstone. */
    public record FuzzRecord(Topic topic, byte[] key, byte[] value) {}

    private static final List<String> ODD_WORDS = List.of(
            "",
            " ",
            "_",
            "-",
            "\u2011",
            "'",
            "d'",
            "a|b",
            "a#1",
            "a\0b",
            "a\tb",
            "a\nb",
            "\u0301",
            "\u200B",
            "İ",
            "ß",
            "ﬃ",
            "\uD83D\uDE00",
            "𝔞",
            "a b",
            "\"",
            "\\",
            "%s",
            "a,b=>c",
            "<b>",
            "12",
            "3rd",
            "mars",
            "http://a.example/1",
            ".*",
            "(a+)+$");
    private static final List<String> LABELS = List.of(
            "",
            ":",
            "root",
            "prep",
            "pobj",
            "pcomp",
            "case",
            "obl",
            "nmod",
            "attr",
            "conj",
            "nsubj",
            "obj",
            "compound:prt");

    private final Random random;
    private final SyntheticCorpus corpus;
    private final TopicCodec codec = new TopicCodec();

    public InputFuzzer(long seed) {
        random = new Random(seed);
        corpus = new SyntheticCorpus(seed);
    }

    /** Small records under few keys, so that they replace and withdraw each other. */
    public List<FuzzRecord> generateRecords(int count) {
        return Stream.generate(this::generateRecord).limit(count).toList();
    }

    private FuzzRecord generateRecord() {
        String documentKey = "doc" + random.nextInt(60) + pickOne(List.of("", "", "", "#2", "#3", "#x", "#"));
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> createVariant(Topic.SENTENCES, documentKey, createDocument(generateOddSentences()));
            case 3, 4, 5 ->
                createVariant(
                        Topic.SENTENCES,
                        documentKey,
                        createDocument(SyntheticCorpus.createDocument(corpus.generateSentences(12))
                                .getSentences()));
            case 6 ->
                createVariant(
                        Topic.ARTICLES,
                        random.nextInt(4) == 0 ? documentKey : "raw-" + documentKey,
                        createArticle(generateText(60)));
            case 7 ->
                createVariant(
                        Topic.DEFINITIONS,
                        "sense" + random.nextInt(30),
                        createDefinition(pickWord(), generateText(8), 3));
            default -> generateDecision();
        };
    }

    /** Encodes {@code value} as Avro or JSON. Sometimes the result is corrupted, withdrawn, or has an invalid key. */
    @SuppressWarnings("unchecked") // The serde is created for the class of the value.
    private <T extends SpecificRecord> FuzzRecord createVariant(Topic topic, String key, T value) {
        byte[] bytes = random.nextBoolean()
                ? codec.encode("", value)
                : new JsonSerde<>((Class<T>) value.getClass()).encode(value);
        return switch (random.nextInt(20)) {
            case 0, 1 -> new FuzzRecord(topic, key.getBytes(UTF_8), null);
            case 2, 3, 4, 5 -> new FuzzRecord(topic, key.getBytes(UTF_8), ByteMutator.mutateBytes(bytes, random));
            case 6 -> new FuzzRecord(topic, ByteMutator.mutateBytes(key.getBytes(UTF_8), random), bytes);
            default -> new FuzzRecord(topic, key.getBytes(UTF_8), bytes);
        };
    }

    private <T> T pickOne(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pickWord() {
        return random.nextBoolean()
                ? pickOne(ODD_WORDS)
                : "noun" + (char) ('a' + random.nextInt(3)) + (char) ('a' + random.nextInt(3));
    }

    private String generateText(int wordCount) {
        return Stream.generate(() -> pickOne(List.of("le ", "de la ", "est dans les ", "et "))
                        + pickWord()
                        + pickOne(List.of(" ", " ", ". ", "\n\n", "")))
                .limit(wordCount)
                .collect(Collectors.joining());
    }

    /** Sentences with arbitrary tags and heads, cycles included. */
    private List<Sentence> generateOddSentences() {
        List<Sentence> sentences = new ArrayList<>();
        for (int count = random.nextInt(20); count > 0; count--) {
            int length = random.nextInt(12);
            List<Token> tokens = new ArrayList<>();
            for (int id = 1; id <= length; id++) {
                int head = random.nextInt(length + 1);
                String form = pickWord();
                tokens.add(new Token(
                        form,
                        random.nextInt(4) == 0 ? pickWord() : null,
                        (random.nextBoolean() ? Upos.NOUN : pickOne(Upos.ALL)).name(),
                        pickOne(Arrays.asList(null, "VBN", "NNS", form)),
                        head == id ? null : head,
                        pickOne(LABELS),
                        random.nextInt(4) > 0));
            }
            sentences.add(new Sentence(tokens, random.nextBoolean() ? null : generateText(2)));
        }
        return sentences;
    }

    private LocalDate pickDate() {
        return pickOne(Arrays.asList(
                null,
                LocalDate.of(0, 1, 1),
                LocalDate.of(9999, 12, 31),
                LocalDate.of(2020, 1, 1).plusDays(random.nextInt(400))));
    }

    private Document createDocument(List<Sentence> sentences) {
        return new Document(
                sentences, random.nextBoolean() ? null : pickWord(), pickWord(), pickDate(), random.nextInt(3) == 0);
    }

    private Article createArticle(String text) {
        Article article = new Article(text, null, null, null, null, null, random.nextInt(5) == 0);
        article.setDate(pickDate());
        article.setTitle(random.nextBoolean() ? null : pickWord());
        return article;
    }

    private Definition createDefinition(String lemma, String gloss, int linkCount) {
        Supplier<List<String>> links = () -> Stream.generate(this::pickWord)
                .limit(random.nextInt(linkCount + 1))
                .toList();
        return new Definition(
                lemma,
                pickOne(List.of(Pos.NOUN, Pos.NOUN, Pos.PROPN, Pos.VERB)),
                gloss,
                links.get(),
                links.get(),
                links.get(),
                links.get(),
                pickOne(List.of(1, 1, 2, 0, -1, Integer.MAX_VALUE)));
    }

    private FuzzRecord generateDecision() {
        Action action = pickOne(List.of(Action.values()));
        // Most blocks and corrections of the frequent nouns would leave too few entries to compare.
        String subject = action == Action.BLOCK_PATTERN ? "x" + pickWord() : pickWord();
        Decision decision = Decisions.of(
                action, subject, random.nextInt(4) == 0 ? null : pickWord(), random.nextBoolean() ? null : Pos.NOUN);
        decision.setRelation(action == Action.RELABEL ? pickOne(List.of(Relation.values())) : null);
        decision.setDecidedAt(Instant.ofEpochMilli(pickOne(List.of(0L, -1L, 1_600_000_000_000L, Long.MAX_VALUE / 2))));
        try {
            return createVariant(Topic.CURATION, Decisions.createKey(Decisions.validate(decision)), decision);
        } catch (BadInputException _) {
            return createVariant(Topic.CURATION, "invalid", decision);
        }
    }

    /** Records at each stated limit plus {@code excess}. The service must accept all of them if that is 0 or less. */
    public List<FuzzRecord> createRecordsAtLimits(int excess) {
        String prefix = "limit" + excess + '-';
        String name = "n".repeat(InputLimits.MAX_NAME_BYTES + excess);
        Sentence ordinary = createSentence(List.of("nounaa", "nounab"), "NOUN");
        Decision longWord = Decisions.of(Action.PIN, "nounaa", "w".repeat(200 + excess), Pos.NOUN);
        Decision longNote = Decisions.of(Action.APPROVE, "nounaa", "nounab", null);
        longNote.setNote("é".repeat(2_000 + excess));
        Decision longPattern = Decisions.of(Action.BLOCK_PATTERN, "p".repeat(300 + excess), null, null);
        List<FuzzRecord> records = new ArrayList<>(List.of(
                createRecord(
                        prefix + "token",
                        List.of(createSentence(List.of("t".repeat(InputLimits.MAX_TOKEN_BYTES + excess)), "NOUN"))),
                createRecord(
                        prefix + "sentence",
                        List.of(createSentence(
                                Collections.nCopies(InputLimits.MAX_SENTENCE_TOKENS + excess, "nounac"), "NOUN"))),
                createRecord(name, List.of(ordinary)),
                createRecord(name + "#2", List.of(ordinary)),
                createRecord(
                        Topic.SENTENCES, prefix + "source", new Document(List.of(ordinary), name, null, null, false)),
                createRecord(Topic.SENTENCES, prefix + "url", new Document(List.of(ordinary), null, name, null, false)),
                createPaddedJson(
                        Topic.SENTENCES,
                        prefix + "sent",
                        "{\"sentences\": []}",
                        DocumentDecoder.MAX_VALUE_BYTES + excess),
                createPaddedJson(
                        Topic.ARTICLES,
                        prefix + "raw",
                        "{\"text\": \"Le port est fermé.\"}",
                        InputLimits.MAX_RECORD_BYTES + excess),
                createRecord(
                        Topic.DEFINITIONS,
                        prefix + "lemma",
                        createDefinition("d".repeat(InputLimits.MAX_TOKEN_BYTES + excess), "la mer", 0)),
                createPaddedJson(
                        Topic.DEFINITIONS,
                        prefix + "size",
                        "{\"lemma\": \"port\", \"pos\": \"NOUN\", \"gloss\": \"mer\"}",
                        InputLimits.MAX_PART_BYTES + excess)));
        for (Decision decision : List.of(longWord, longNote, longPattern)) {
            records.add(createRecord(Topic.CURATION, Decisions.createKey(decision), decision));
        }
        return records;
    }

    /** Valid records that make the service's own records as large as they can get. */
    public List<FuzzRecord> createAmplifyingRecords() {
        List<FuzzRecord> records = new ArrayList<>();
        List<Sentence> shortSentences = IntStream.range(0, 36_500)
                .mapToObj(index -> createSentence(
                        List.of("" + (char) (0x4E00 + index / 200), "" + (char) (0x4E00 + index % 200)), "X"))
                .toList();
        for (String key : List.of("short-a", "short-b", "short-c")) {
            records.add(createRecord(key, shortSentences));
        }
        records.add(new FuzzRecord(Topic.SENTENCES, "short-a".getBytes(UTF_8), null));
        records.add(new FuzzRecord(Topic.SENTENCES, "short-b".getBytes(UTF_8), null));
        // More than a full list of long words and of longer names, all of which share their contexts.
        for (int index = 0; index < 110; index++) {
            String word = ("" + (char) ('a' + index / 26) + (char) ('a' + index % 26))
                    .repeat(InputLimits.MAX_TOKEN_BYTES / 2 - 2);
            List<Sentence> sentences = new ArrayList<>();
            for (int use = 0; use < 12; use++) {
                Sentence sentence = createSentence(List.of(word + 'a', word + 'b', word + 'c', word + 'd'), "PROPN");
                sentence.getTokens()
                        .add(new Token("context" + (char) ('a' + use), null, "VERB", null, null, null, true));
                sentences.add(sentence);
            }
            records.add(createRecord("long-" + index, sentences));
        }
        for (int index = 0; index < 2_000; index++) {
            Decision pin = Decisions.of(
                    Action.PIN,
                    "nounac",
                    String.valueOf((char) (0x4E00 + index)).repeat(200),
                    Pos.NOUN);
            records.add(createRecord(Topic.CURATION, Decisions.createKey(pin), pin));
        }
        Definition manyLinks = createDefinition("nounab", generateText(5_000), 0);
        manyLinks.setSynonyms(IntStream.range(0, 30)
                .mapToObj(index -> (char) (0x4E00 + index) + "s".repeat(3_900))
                .toList());
        records.add(createRecord(Topic.DEFINITIONS, "many-links", manyLinks));
        records.add(createRecord(
                Topic.ARTICLES,
                "k".repeat(InputLimits.MAX_NAME_BYTES),
                new Article(
                        "Le port de la ville est dans les terres. ".repeat(2_000),
                        null,
                        null,
                        null,
                        null,
                        null,
                        false)));
        return records;
    }

    private static Sentence createSentence(List<String> forms, String upos) {
        return new Sentence(
                forms.stream()
                        .map(form -> new Token(form, null, upos, null, null, null, true))
                        .collect(Collectors.toList()),
                null);
    }

    private FuzzRecord createRecord(String key, List<Sentence> sentences) {
        return createRecord(Topic.SENTENCES, key, new Document(sentences, null, null, null, false));
    }

    private FuzzRecord createRecord(Topic topic, String key, SpecificRecord value) {
        return new FuzzRecord(topic, key.getBytes(UTF_8), codec.encode("", value));
    }

    private static FuzzRecord createPaddedJson(Topic topic, String key, String json, long size) {
        return new FuzzRecord(
                topic,
                key.getBytes(UTF_8),
                (json + " ".repeat((int) size - json.getBytes(UTF_8).length)).getBytes(UTF_8));
    }
}
