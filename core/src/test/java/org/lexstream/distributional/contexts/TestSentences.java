package org.lexstream.distributional.contexts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.SentenceBlockWriter;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;

/** Builds sentence blocks from a compact notation. */
public final class TestSentences {
    private TestSentences() {}

    /**
     * Parses sentences of space-separated tokens {@code form[=lemma]/UPOS[/head/label]}. A hyphen token is attached to
     * both of its neighbors.
     */
    public static SentenceBlock parseBlock(List<String> sentences) {
        SentenceBlockWriter writer = new SentenceBlockWriter();
        for (String sentence : sentences) {
            String[] tokens = sentence.split(" ", -1);
            for (int i = 0; i < tokens.length; i++) {
                String[] fields = tokens[i].split("/", -1);
                String[] formAndLemma = fields[0].split("=", -1);
                TokenType type = TokenType.of(
                        formAndLemma[0], formAndLemma[formAndLemma.length - 1], Upos.valueOf(fields[1]), null);
                boolean hasTree = fields.length > 2;
                boolean touchesHyphen =
                        tokens[i].startsWith("-") || (i + 1 < tokens.length && tokens[i + 1].startsWith("-"));
                writer.addToken(
                        writer.addType(new ByteSource(type.encode())),
                        hasTree ? Integer.parseInt(fields[2]) : 0,
                        writer.addLabel(new ByteSource((hasTree ? fields[3] : "dep").getBytes(UTF_8))),
                        !touchesHyphen);
            }
            writer.endSentence(Hashes.of(sentence), Hashes.of(sentence + "."));
        }
        return new SentenceBlock(new ByteSource(writer.writeTo(new ByteSink()).toArray()));
    }

    /** Returns seeded random sentences over 40 nouns, 10 verbs and 10 adjectives. Each has a distinct number. */
    public static List<String> generateSentences(long seed, int count) {
        Random random = new Random(seed);
        List<String> sentences = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            sentences.add("%s/NOUN/2/nsubj %s/VERB/0/root %s/ADJ/4/amod %s/NOUN/2/obj %d/NUM/4/nummod"
                    .formatted(
                            pickWord(random, "noun", 40),
                            pickWord(random, "verb", 10),
                            pickWord(random, "adj", 10),
                            pickWord(random, "noun", 40),
                            i));
        }
        return sentences;
    }

    private static String pickWord(Random random, String stem, int wordCount) {
        int index = random.nextInt(wordCount);
        return stem + (char) ('a' + index / 10) + (char) ('a' + index % 10);
    }
}
