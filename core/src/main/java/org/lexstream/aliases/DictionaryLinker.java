package org.lexstream.aliases;

import java.util.List;
import java.util.Optional;
import org.lexstream.aliases.AliasLexicon.Term;
import org.lexstream.aliases.AliasLink.Safety;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.text.WordClass;

/** Links a term to the neighbors that the dictionary gives as another name or spelling of it. */
final class DictionaryLinker {
    private static final int MAX_NEIGHBOR_RANK = 25;
    private static final int MIN_SPELLING_LENGTH = 4;

    /** Estimates a name's documents from its occurrences. */
    private static final int OCCURRENCES_PER_DOCUMENT = 3;

    private final AliasLexicon lexicon;

    DictionaryLinker(AliasLexicon lexicon) {
        this.lexicon = lexicon;
    }

    List<AliasLink> findLinks(Term term) {
        Headword headword = lexicon.findHeadword(term.word());
        if (headword == null || headword.offensive()) {
            return List.of();
        }
        return lexicon.findNeighbors(term.word(), MAX_NEIGHBOR_RANK).stream()
                .filter(neighbor ->
                        headword.links().synonyms().getStrength(neighbor.word().computeId()) > 0)
                .flatMap(synonym -> findLink(term, synonym).stream())
                .toList();
    }

    private Optional<AliasLink> findLink(Term term, Term synonym) {
        String lemma = term.word().lemma();
        String otherLemma = synonym.word().lemma();
        if (term.word().pos() != WordClass.PROPN) {
            // As "grey" and "gray".
            boolean isSpelling = lemma.length() >= MIN_SPELLING_LENGTH
                    && lemma.charAt(0) == otherLemma.charAt(0)
                    && NameSimilarity.countSubstitutions(lemma, otherLemma) == 1
                    && NameSimilarity.haveSameConsonants(lemma, otherLemma)
                    && countSenses(term) == countSenses(synonym);
            return isSpelling ? createLink(term, synonym, AliasKind.SPELLING, Safety.BOTH_WAYS) : Optional.empty();
        }
        if (!isUnambiguousName(synonym)) {
            return Optional.empty();
        }
        if (isUnambiguousName(term)) {
            return createLink(term, synonym, AliasKind.NAME, Safety.BOTH_WAYS);
        }
        return NameSimilarity.isClipping(lemma, otherLemma)
                ? createLink(term, synonym, AliasKind.SHORT_FORM, Safety.ONE_WAY)
                : Optional.empty();
    }

    private int countSenses(Term term) {
        Headword headword = lexicon.findHeadword(term.word());
        return headword == null ? 0 : headword.senses().size();
    }

    private boolean isUnambiguousName(Term term) {
        String lemma = term.word().lemma();
        Headword headword = lexicon.findHeadword(term.word());
        return headword != null
                && headword.senses().size() == 1
                && !headword.offensive()
                && lemma.length() > 2
                && !term.getDisplayForm().equals(lemma)
                && !lexicon.isCommonWord(lemma, term.frequency() / OCCURRENCES_PER_DOCUMENT);
    }

    private static Optional<AliasLink> createLink(Term term, Term other, AliasKind kind, Safety safety) {
        return Optional.of(new AliasLink(
                term.getDisplayForm(),
                other.getDisplayForm(),
                kind,
                safety,
                0,
                "the same in the dictionary, and used alike"));
    }
}
