package org.lexstream.aliases;

import java.util.HashSet;
import java.util.Set;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.SentenceBlock;

/**
 * Extracts the alias evidence of one document. The result depends only on the document's set of sentences, so a
 * withdrawal subtracts exactly what was added. Time is linear in the number of tokens. Not thread-safe.
 */
public final class EvidenceExtractor {
    private final LanguageProfile language;
    private final ShapedTypeCache typeCache;

    public EvidenceExtractor(LanguageProfile language) {
        this.language = language;
        typeCache = new ShapedTypeCache(language.aliasCues());
    }

    public Set<Observation> extractEvidence(SentenceBlock block) {
        Set<Observation> evidence = new HashSet<>();
        ShapedSentence sentence = new ShapedSentence(block, typeCache);
        CuePatterns patterns = new CuePatterns(sentence);
        AcronymScanner acronyms = new AcronymScanner(sentence, patterns, evidence);
        NameScanner names = new NameScanner(sentence, patterns, language, evidence);
        for (int index = 0; index < block.size(); index++) {
            if (sentence.load(index)) {
                acronyms.scanSentence();
                names.scanSentence();
            }
        }
        acronyms.finishDocument();
        names.finishDocument();
        return evidence;
    }
}
