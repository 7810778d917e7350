package org.lexstream.benchmark.extraction;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jsoup.Jsoup;
import org.lexstream.feeds.format.ArticleExtractor;
import org.lexstream.feeds.format.DecodedMarkup;

/**
 * Prints the token-level F1 of article extraction. Usage: {@code ExtractionAccuracy DIRECTORY...}, where each directory
 * contains {@code source.html} and {@code expected.html}.
 */
public final class ExtractionAccuracy {
    private ExtractionAccuracy() {}

    public static void main(String[] args) throws IOException {
        for (String directory : args) {
            List<String> extracted = tokenize(ArticleExtractor.extractArticle(
                            DecodedMarkup.decode(Files.readAllBytes(Path.of(directory, "source.html")), null)
                                    .text())
                    .getText());
            List<String> expected =
                    tokenize(Jsoup.parse(Path.of(directory, "expected.html")).text());
            List<String> missed = new ArrayList<>(expected);
            extracted.forEach(missed::remove);
            System.out.printf(
                    "%.3f %s%n",
                    2.0 * (expected.size() - missed.size()) / (extracted.size() + expected.size()), directory);
        }
    }

    private static List<String> tokenize(String text) {
        return Pattern.compile("(?U)\\w+")
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
    }
}
