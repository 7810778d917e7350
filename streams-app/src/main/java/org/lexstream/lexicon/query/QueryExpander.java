package org.lexstream.lexicon.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.synonyms.Synonym;
import org.lexstream.synonyms.SynonymSelector;
import org.lexstream.text.Word;

/**
 * Adds to a query the synonyms and aliases that the default search rules give. Like a search engine's synonym filter,
 * it takes the longest phrase that has a rule, from left to right. Thread-safe.
 */
public final class QueryExpander {
    public static final int MAX_QUERY_CHARS = 1_000;

    private static final int MAX_PHRASE_TOKENS = 10;

    /** At full weight, a synonym outranks the documents that have the words of the query itself. */
    private static final String SYNONYM_BOOST = "^0.1";

    /** A word with its inner punctuation, as in "covid-19" and "at&t". A possessive ending is a token of its own. */
    private static final Pattern TOKEN =
            Pattern.compile("['’][sS]\\b|[\\p{L}\\p{M}\\p{N}]+(?:(?:[-.&/]|['’](?![sS]\\b))[\\p{L}\\p{M}\\p{N}]+)*");

    /**
     * A phrase of the query that has synonyms.
     *
     * @param start the index of its first character in {@link Expansion#text}
     * @param end the index after its last character
     */
    public record ExpandedPhrase(String text, int start, int end, List<Synonym> synonyms) {}

    /**
     * An expanded query.
     *
     * @param text the query with its white space normalized
     * @param query the same with each phrase replaced by {@code (phrase OR synonym^0.1 ...)}, in Lucene's query syntax
     */
    public record Expansion(String text, String query, List<ExpandedPhrase> phrases) {}

    private static final Pattern SYNTAX_CHARACTER =
            Pattern.compile("[+\\-!(){}\\[\\]^\"~*?:\\\\/&|]|\\b(?=(?:AND|OR|NOT)\\b)");

    private final LexiconView view;

    public QueryExpander(LexiconView view) {
        this.view = view;
    }

    /** Expands {@code query}, which is plain text. Throws BadInputException if it is empty or too long. */
    public Expansion expandQuery(String query) {
        InputLimits.checkSize("the query", query.length(), MAX_QUERY_CHARS, "characters");
        String text = Word.cleanText(query);
        if (text.isEmpty()) {
            throw new BadInputException("the query is empty");
        }
        SynonymSelector selector = new SynonymSelector(new ReplicaSynonymSource(view), view.getDefaultRuleOptions());
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        List<ExpandedPhrase> phrases = new ArrayList<>();
        int position = 0;
        for (int first = 0; first < tokens.size(); first++) {
            if (tokens.get(first).start() >= position) {
                List<MatchResult> window = tokens.subList(first, Math.min(tokens.size(), first + MAX_PHRASE_TOKENS));
                Optional<ExpandedPhrase> match = findLongestPhrase(text, window, selector);
                position = match.map(ExpandedPhrase::end).orElse(position);
                match.filter(phrase -> !phrase.synonyms().isEmpty()).ifPresent(phrases::add);
            }
        }
        return new Expansion(text, formatQuery(text, phrases), phrases);
    }

    private static Optional<ExpandedPhrase> findLongestPhrase(
            String text, List<MatchResult> tokens, SynonymSelector selector) {
        int start = tokens.getFirst().start();
        for (MatchResult last : tokens.reversed()) {
            // The period can belong to an abbreviation.
            for (int end = last.end() + (text.startsWith(".", last.end()) ? 1 : 0); end >= last.end(); end--) {
                String phrase = text.substring(start, end);
                List<Synonym> synonyms = selector.selectSynonyms(Word.normalize(phrase));
                if (!synonyms.isEmpty() || selector.containsShortForm(Word.normalize(phrase))) {
                    return Optional.of(new ExpandedPhrase(phrase, start, end, synonyms));
                }
            }
        }
        return Optional.empty();
    }

    private static String formatQuery(String text, List<ExpandedPhrase> phrases) {
        StringBuilder query = new StringBuilder();
        int position = 0;
        for (ExpandedPhrase phrase : phrases) {
            query.append(escapeSyntax(text.substring(position, phrase.start())));
            query.append(Stream.concat(
                            Stream.of(quotePhrase(phrase.text())),
                            phrase.synonyms().stream().map(synonym -> quotePhrase(synonym.text()) + SYNONYM_BOOST))
                    .collect(Collectors.joining(" OR ", "(", ")")));
            position = phrase.end();
        }
        return query.append(escapeSyntax(text.substring(position))).toString();
    }

    private static String quotePhrase(String phrase) {
        boolean isPlainWord =
                !phrase.contains(" ") && !SYNTAX_CHARACTER.matcher(phrase).find();
        return isPlainWord ? phrase : '"' + phrase.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    private static String escapeSyntax(String text) {
        return SYNTAX_CHARACTER.matcher(text).replaceAll("\\\\$0");
    }
}
