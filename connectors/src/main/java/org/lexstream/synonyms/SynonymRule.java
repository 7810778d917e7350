package org.lexstream.synonyms;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A one-way rule: a query for {@code text} retrieves {@code text} and each of {@code synonyms}. Texts are not escaped. With no synonym, it keeps the rules of its words from applying. */
public record SynonymRule(String text, List<Synonym> synonyms) {
    private static final Pattern SYNTAX_CHARACTER = Pattern.compile("[\\\\,=#]");

    /** Returns the rule as a line in Solr's format, which Elasticsearch and OpenSearch also read. */
    public String toSolrLine() {
        StringBuilder line = new StringBuilder(escape(text) + " => " + escape(text));
        for (Synonym synonym : synonyms) {
            line.append(", ").append(escape(synonym.text()));
            if (synonym.weightPercent() < 100) {
                line.append(String.format(Locale.ROOT, "|0.%02d", synonym.weightPercent()));
            }
        }
        return line.toString();
    }

    /** Returns the rule for Elasticsearch and OpenSearch, whose parsers read a weight as a word. */
    public SynonymRule withoutWeights() {
        return new SynonymRule(
                text,
                synonyms.stream()
                        .map(synonym -> new Synonym(synonym.text(), synonym.origin(), 100))
                        .toList());
    }

    boolean isApproved() {
        return synonyms.stream().anyMatch(synonym -> synonym.origin() == SynonymOrigin.APPROVED);
    }

    /** Escapes both characters of the arrow, so that a parser that splits before unescaping finds one arrow per line. */
    private static String escape(String term) {
        return SYNTAX_CHARACTER.matcher(term).replaceAll("\\\\$0").replace("=>", "=\\>");
    }
}
