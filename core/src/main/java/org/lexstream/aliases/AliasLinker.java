package org.lexstream.aliases;

import java.util.List;
import java.util.stream.Stream;
import org.lexstream.language.LanguageProfile;

/** Derives alias links from the evidence on a subject, or from the profile of a word. Results are in a fixed order. */
public final class AliasLinker {
    private final AcronymLinker acronyms;
    private final NameLinker names;
    private final SpellingLinker spellings;
    private final DictionaryLinker dictionary;

    public AliasLinker(AliasLexicon lexicon, LanguageProfile language) {
        acronyms = new AcronymLinker(lexicon);
        names = new NameLinker(lexicon);
        dictionary = new DictionaryLinker(lexicon);
        spellings = new SpellingLinker(lexicon, language.spellingRules());
    }

    public List<AliasLink> linkSubject(SubjectEvidence evidence) {
        return Acronyms.isAcronym(evidence.subject()) ? acronyms.findLinks(evidence) : names.findLinks(evidence);
    }

    /** Returns the links that the lexicon alone shows. */
    public List<AliasLink> linkTerm(AliasLexicon.Term term) {
        return Stream.concat(spellings.findLinks(term).stream(), dictionary.findLinks(term).stream())
                .toList();
    }
}
