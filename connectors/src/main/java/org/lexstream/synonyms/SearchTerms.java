package org.lexstream.synonyms;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Converts texts to terms that a search engine's synonym parser accepts. Lucene's parser rejects the whole file if
 * analysis removes a term or leaves a position gap in it.
 */
public final class SearchTerms {
    /** A period or an apostrophe between two letters does not split a token, as in "c.i.a". */
    private static final Pattern TOKEN = Pattern.compile("(?:[\\p{L}\\p{M}\\p{Nd}]|(?<=\\p{L})[.'’](?=\\p{L}))+");

    private static final Pattern ELISION = Pattern.compile("^\\p{L}+['’]");
    private static final Pattern POSSESSIVE = Pattern.compile("['’]s$");
    private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final SynonymRuleOptions options;

    public SearchTerms(SynonymRuleOptions options) {
        this.options = options;
    }

    /** Removes the stop words inside a phrase, as the engine's analyzer does from queries and documents. */
    public String toTerm(String text) {
        if (!text.contains(" ")) {
            return text;
        }
        String[] words = text.split(" ", -1);
        return IntStream.range(0, words.length)
                .filter(index -> index == 0 || index == words.length - 1 || !isDiscarded(words[index]))
                .mapToObj(index -> words[index])
                .collect(Collectors.joining(" "));
    }

    /** Returns the rule of {@code text} with each text as a term, and each term once. It may have no synonym. */
    public SynonymRule toRule(String text, List<Synonym> synonyms) {
        Set<String> seenTerms = new HashSet<>(List.of(toTerm(text)));
        return new SynonymRule(
                toTerm(text),
                synonyms.stream()
                        .map(synonym -> new Synonym(toTerm(synonym.text()), synonym.origin(), synonym.weightPercent()))
                        .filter(synonym -> seenTerms.add(synonym.text()))
                        .toList());
    }

    /** Returns why no rule can contain {@code text}, as a predicate of which the text is the subject. */
    public Optional<String> findDefect(String text) {
        String term = toTerm(text);
        if (term.isEmpty()
                || !Character.isLetterOrDigit(term.codePointAt(0))
                || CONTROL_CHARACTER.matcher(term).find()) {
            return Optional.of("does not start with a letter or a digit, or has a control character");
        }
        if (options.maxUnreviewedRank() > 0 && term.contains("|")) {
            return Optional.of("contains |, which starts a weight");
        }
        return Stream.concat(Stream.of(term), TOKEN.matcher(term).results().map(MatchResult::group))
                .flatMap(SearchTerms::streamFilteredForms)
                .filter(options.stopWords()::contains)
                .findFirst()
                .map(stopWord -> stopWord.equals(term)
                        ? "is a stop word of the search engine"
                        : "would lose the stop word '" + stopWord + "' in the search engine");
    }

    /** Returns {@code token}, and what the elision and possessive filters before a stop filter leave of it. */
    private static Stream<String> streamFilteredForms(String token) {
        return Stream.of(
                token,
                ELISION.matcher(token).replaceFirst(""),
                POSSESSIVE.matcher(token).replaceFirst(""));
    }

    private boolean isDiscarded(String word) {
        return word.equals("&") || options.stopWords().contains(word);
    }
}
