package org.lexstream.testing;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;

/**
 * Seeded sentences about six topics, whose words mostly co-occur within one topic. A sentence comes with a
 * tree in Universal Dependencies, with one in the older English style, or with none.
 */
public final class SyntheticCorpus {
    private static final int TOPIC_COUNT = 6;

    /** A relation that both styles of tree must give, between two positions from 0. */
    public record Edge(int governor, String relation, int dependent) {}

    /** A sentence, and the relations between its content words. */
    public record GeneratedSentence(Sentence sentence, List<Edge> edges) {}

    private final Random random;

    public SyntheticCorpus(long seed) {
        random = new Random(seed);
    }

    public static Document createDocument(List<GeneratedSentence> sentences) {
        return new Document(
                sentences.stream().map(GeneratedSentence::sentence).toList(),
                "The Example",
                null,
                LocalDate.of(2020, 3, 1),
                false);
    }

    public List<GeneratedSentence> generateSentences(int count) {
        return Stream.generate(() -> generateSentence(random.nextInt(TOPIC_COUNT)))
                .limit(count)
                .toList();
    }

    /** Sentences in which one noun takes the place of the first noun of each. */
    public List<GeneratedSentence> generateSentencesWith(String noun, int count) {
        return replaceFirstNouns(generateSentences(count), noun);
    }

    /** The same within one topic, from 0 to 5. A noun that is given two topics has two senses. */
    public List<GeneratedSentence> generateSentencesWith(String noun, int topic, int count) {
        return replaceFirstNouns(
                Stream.generate(() -> generateSentence(topic)).limit(count).toList(), noun);
    }

    private static List<GeneratedSentence> replaceFirstNouns(List<GeneratedSentence> sentences, String noun) {
        for (GeneratedSentence generated : sentences) {
            generated.sentence.getTokens().stream()
                    .filter(each -> each.getUpos().equals("NOUN"))
                    .findFirst()
                    .ifPresent(token -> {
                        token.setForm(token.getXpos().equals("NNS") ? noun + "s" : noun);
                        token.setLemma(noun);
                    });
        }
        return sentences;
    }

    private GeneratedSentence generateSentence(int topic) {
        SentenceBuilder builder = new SentenceBuilder(topic, random.nextInt(5));
        boolean passive = random.nextInt(6) == 0;
        int subject = builder.addNounPhrase();
        int verb = builder.addToken(builder.pickWord("verb", 5), "VERB", "VBD");
        builder.addDependency(
                verb,
                subject,
                passive ? "nsubj:pass" : "nsubj",
                passive ? "nsubjpass" : "nsubj",
                passive ? "obj" : "nsubj");
        if (!passive) {
            int object = builder.addNounPhrase();
            builder.addDependency(verb, object, "obj", "dobj", "obj");
            if (random.nextInt(4) == 0) {
                int and = builder.addToken("and", "CCONJ", "CC");
                int other = builder.addNounPhrase();
                builder.addDependency(builder.isUniversal ? other : object, and, "cc", "cc", null);
                builder.addDependency(object, other, "conj", "conj", "conj");
            }
        }
        if (random.nextBoolean()) {
            String preposition = random.nextBoolean() ? "in" : "with";
            int marker = builder.addToken(preposition, "ADP", "IN");
            int noun = builder.addNounPhrase();
            builder.addDependency(builder.isUniversal ? noun : verb, marker, "case", "prep", null);
            builder.addDependency(builder.isUniversal ? verb : marker, noun, "obl", "pobj", null);
            builder.edges.add(new Edge(verb, "prep_" + preposition, noun));
        }
        if (random.nextInt(4) == 0) {
            builder.addDependency(
                    verb, builder.addToken(builder.pickWord("adverb", 2), "ADV", "RB"), "advmod", "advmod", "advmod");
        }
        builder.addDependency(verb, builder.addToken(".", "PUNCT", "."), "punct", "punct", null);
        builder.addDependency(-1, verb, "root", "ROOT", null);
        return new GeneratedSentence(new Sentence(builder.tokens, null), builder.hasTree ? builder.edges : List.of());
    }

    private final class SentenceBuilder {
        final List<Token> tokens = new ArrayList<>();
        final List<Edge> edges = new ArrayList<>();
        final int topic;
        final boolean hasTree;
        final boolean isUniversal;

        SentenceBuilder(int topic, int style) {
            this.topic = topic;
            hasTree = style > 0;
            isUniversal = style % 2 == 0;
        }

        /** A word such as {@code nouncb}: the second noun of the third topic. Later ones are rarer. */
        String pickWord(String stem, int wordsPerTopic) {
            int wordTopic = random.nextInt(5) == 0 ? random.nextInt(TOPIC_COUNT) : topic;
            return stem
                    + (char) ('a' + wordTopic)
                    + (char) ('a' + (int) (wordsPerTopic * Math.pow(random.nextDouble(), 2.5)));
        }

        int addNounPhrase() {
            if (random.nextInt(12) == 0) {
                int first = addToken("Name" + (char) ('a' + topic), "PROPN", "NNP");
                int last = addToken(pickWord("Town", 2), "PROPN", "NNP");
                addDependency(last, first, "compound", "compound", "compound");
                return last;
            }
            int determiner = addToken("the", "DET", "DT");
            int adjective = random.nextInt(3) == 0 ? addToken(pickWord("adjective", 4), "ADJ", "JJ") : -1;
            int noun = addToken(pickWord("noun", 12), "NOUN", random.nextInt(4) == 0 ? "NNS" : "NN");
            addDependency(noun, determiner, "det", "det", null);
            if (adjective >= 0) {
                addDependency(noun, adjective, "amod", "amod", "amod");
            }
            return noun;
        }

        int addToken(String lemma, String upos, String xpos) {
            tokens.add(new Token(xpos.equals("NNS") ? lemma + "s" : lemma, lemma, upos, xpos, null, null, true));
            return tokens.size() - 1;
        }

        void addDependency(int head, int dependent, String universal, String older, String relation) {
            if (hasTree) {
                tokens.get(dependent).setHead(head + 1);
                tokens.get(dependent).setRelation(isUniversal ? universal : older);
            }
            if (relation != null) {
                edges.add(new Edge(head, relation, dependent));
            }
        }
    }

    /** Sentences as CoNLL-U, under a document id or under none. */
    public static String toConllu(String id, List<GeneratedSentence> sentences) {
        StringBuilder text = new StringBuilder(id == null ? "" : "# newdoc id = " + id + "\n# date = 2020-03-01\n");
        for (GeneratedSentence generated : sentences) {
            int number = 0;
            for (Token token : generated.sentence.getTokens()) {
                text.append(String.join(
                        "\t",
                        "" + ++number,
                        token.getForm(),
                        token.getLemma(),
                        token.getUpos(),
                        token.getXpos(),
                        "_",
                        Objects.toString(token.getHead(), "_"),
                        Objects.toString(token.getRelation(), "_"),
                        "_",
                        "_\n"));
            }
            text.append('\n');
        }
        return text.toString();
    }
}
