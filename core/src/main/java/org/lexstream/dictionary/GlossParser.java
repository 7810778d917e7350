package org.lexstream.dictionary;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.Word;

/**
 * Extracts the weighted terms of a definition and marks the negated ones (Schwab, Lafourcade and Prince 2002, section
 * 1). It uses token-level rules and no syntactic parse.
 */
public final class GlossParser {
    /** Parsing stops at this many terms, since a definition states its essential content first. */
    private static final int MAX_TERMS = 40;

    /** The term at position p has the weight 1 / (1 + POSITION_DECAY * p). */
    private static final float POSITION_DECAY = 0.25f;

    private static final float PARENTHETICAL_WEIGHT = 0.4f;

    private final GlossGrammar grammar;
    private final List<GlossTerm> terms = new ArrayList<>();
    private boolean isNegated;
    private boolean isClauseStart = true;
    private int parenthesisDepth;

    /** The number of preceding terms outside parentheses; a new clause lowers it to at most 1. */
    private int position;

    private GlossParser(GlossGrammar grammar) {
        this.grammar = grammar;
    }

    /** Returns the terms of {@code gloss} in order. The scope of a negation extends to the end of its clause. */
    public static List<GlossTerm> extractTerms(String gloss, GlossGrammar grammar) {
        GlossParser parser = new GlossParser(grammar);
        List<String> tokens = tokenize(Word.normalize(gloss));
        for (int i = 0; i < tokens.size() && parser.terms.size() < MAX_TERMS; i++) {
            String nextToken = i + 1 < tokens.size() ? tokens.get(i + 1) : "";
            parser.acceptToken(tokens.get(i), nextToken);
        }
        return parser.terms;
    }

    private void acceptToken(String token, String nextToken) {
        if (grammar.isNegation(token, nextToken)) {
            isNegated = true;
            return;
        }
        switch (token) {
            case "(" -> parenthesisDepth++;
            case ")" -> {
                parenthesisDepth = Math.max(0, parenthesisDepth - 1);
                if (parenthesisDepth == 0) {
                    isNegated = false;
                }
            }
            case ";", ".", ":" -> {
                isNegated = false;
                isClauseStart = true;
                position = Math.min(position, 1);
            }
            default -> {
                if (grammar.endsNegation(token)) {
                    isNegated = false;
                } else if (isContentWord(token)) {
                    addTerm(token);
                }
            }
        }
    }

    private boolean isContentWord(String token) {
        return token.length() > 1 && !grammar.isStopWord(token);
    }

    private void addTerm(String token) {
        boolean isParenthetical = parenthesisDepth > 0;
        float magnitude = (isParenthetical ? PARENTHETICAL_WEIGHT : 1) / (1 + POSITION_DECAY * position);
        float weight = isNegated ? -magnitude : magnitude;
        terms.add(new GlossTerm(token, weight, isClauseStart && !isParenthetical));
        if (token.indexOf('-') > 0) {
            addCompoundParts(token, weight / 2);
        }
        if (!isParenthetical) {
            position++;
            isClauseStart = false;
        }
    }

    /** Adds the parts of a hyphenated compound as terms too, since few compounds have dictionary entries. */
    private void addCompoundParts(String compound, float weight) {
        String[] parts = compound.split("-", MAX_TERMS);
        float partWeight = grammar.isNegation(parts[0], "") ? -weight : weight;
        for (String part : parts) {
            if (isContentWord(part) && !grammar.isNegation(part, "")) {
                terms.add(new GlossTerm(part, partWeight, false));
            }
        }
    }

    /** Returns the words of {@code text}, with their internal hyphens, and the punctuation that delimits clauses. */
    private static List<String> tokenize(String text) {
        List<String> tokens = new ArrayList<>();
        int start = 0;
        for (int i = 0; i <= text.length(); i++) {
            char c = i < text.length() ? text.charAt(i) : ' ';
            boolean isWordCharacter = Character.isLetterOrDigit(c) || isCombiningMark(c) || (c == '-' && i > start);
            if (!isWordCharacter) {
                if (i > start) {
                    tokens.add(text.substring(start, i));
                }
                if ("();:.,".indexOf(c) >= 0) {
                    tokens.add(String.valueOf(c));
                }
                start = i + 1;
            }
        }
        return tokens;
    }

    private static boolean isCombiningMark(char c) {
        int type = Character.getType(c);
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    }
}
