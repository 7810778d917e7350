package org.lexstream.benchmark.annotation;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.annotation.AnnotatedToken;
import org.lexstream.annotation.Annotator;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;

/**
 * Measures annotation against a treebank. Usage: {@code AnnotationAccuracy LANGUAGE FILE.conllu}. The annotator gets the
 * raw text, with breaks only between the treebank's paragraphs. A content word is correct if a predicted token has the
 * same span, lemma and tag.
 */
public final class AnnotationAccuracy {
    private static final int TIMED_ROUNDS = 20;
    private static final String TEXT_PREFIX = "# text = ";
    private static final String DOCUMENT_SEPARATOR = "\f";

    /** A token's position, counted in non-whitespace characters from the start of the treebank. */
    private record Span(int offset, int length) {}

    private record Treebank(String text, Map<Span, Word> contentWords) {}

    private AnnotationAccuracy() {}

    public static void main(String[] args) throws IOException {
        Annotator annotator = Annotator.of(args[0]);
        Treebank treebank = readTreebank(Path.of(args[1]));
        printAccuracy(treebank, annotateDocuments(annotator, treebank.text()));
        printThroughput(annotator, treebank.text());
    }

    private static Treebank readTreebank(Path file) throws IOException {
        StringBuilder text = new StringBuilder();
        Map<Span, Word> contentWords = new HashMap<>();
        int offset = 0;
        // A multiword token (id "3-4") advances offset; the words that it contains advance multiwordOffset.
        int multiwordOffset = 0;
        int multiwordLastId = 0;
        for (String line : Files.readAllLines(file)) {
            String[] columns = line.split("\t", -1);
            String id = columns[0];
            if (line.startsWith("# newdoc")) {
                text.append(DOCUMENT_SEPARATOR);
            } else if (line.startsWith("# newpar")) {
                text.append("\n\n");
            } else if (line.startsWith(TEXT_PREFIX)) {
                text.append(line.substring(TEXT_PREFIX.length())).append(' ');
                multiwordLastId = 0;
            } else if (id.matches("\\d+-\\d+")) {
                multiwordLastId = Integer.parseInt(id.substring(id.indexOf('-') + 1));
                multiwordOffset = offset;
                offset += removeWhitespace(columns[1]).length();
            } else if (id.matches("\\d+")) {
                int length = removeWhitespace(columns[1]).length();
                Span span;
                if (Integer.parseInt(id) <= multiwordLastId) {
                    span = new Span(multiwordOffset, length);
                    multiwordOffset += length;
                } else {
                    span = new Span(offset, length);
                    offset += length;
                }
                Upos upos = Upos.of(columns[3]);
                if (upos != null && upos.isContent()) {
                    contentWords.put(span, Word.of(columns[2], upos.toWordClass()));
                }
            }
        }
        return new Treebank(text.toString(), contentWords);
    }

    private static void printAccuracy(Treebank treebank, List<AnnotatedToken> tokens) {
        String textWithoutWhitespace = removeWhitespace(treebank.text());
        int correctCount = 0;
        int predictedCount = 0;
        int offset = 0;
        for (AnnotatedToken token : tokens) {
            // The tokenizer drops overlong chunks, so the token may start after the end of the previous one.
            Span span = new Span(
                    textWithoutWhitespace.indexOf(token.form(), offset),
                    token.form().length());
            offset = span.offset() + span.length();
            if (token.upos().isContent()) {
                predictedCount++;
                Word predicted = Word.of(token.lemma(), token.upos().toWordClass());
                if (predicted.equals(treebank.contentWords().get(span))) {
                    correctCount++;
                }
            }
        }
        int expectedCount = treebank.contentWords().size();
        System.out.printf(
                "%d content words: recall %.2f%%, precision %.2f%%%n",
                expectedCount, 100.0 * correctCount / expectedCount, 100.0 * correctCount / predictedCount);
    }

    private static void printThroughput(Annotator annotator, String text) {
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        long startNanos = threads.getCurrentThreadCpuTime();
        long tokenCount = 0;
        for (int round = 0; round < TIMED_ROUNDS; round++) {
            tokenCount += annotateDocuments(annotator, text).size();
        }
        double cpuSeconds = (threads.getCurrentThreadCpuTime() - startNanos) / 1e9;
        System.out.printf("%.0f tokens per second of thread CPU time%n", tokenCount / cpuSeconds);
    }

    private static List<AnnotatedToken> annotateDocuments(Annotator annotator, String text) {
        return Arrays.stream(text.split(DOCUMENT_SEPARATOR, -1))
                .flatMap(document -> annotator.annotateText(document).stream())
                .flatMap(sentence -> sentence.tokens().stream())
                .toList();
    }

    private static String removeWhitespace(String text) {
        return text.replaceAll("(?U)\\s", "");
    }
}
