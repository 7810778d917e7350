package org.lexstream.distributional.contexts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.io.ByteSource;
import org.lexstream.language.LanguageProfile;
import org.lexstream.language.NameRole;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The properties of a {@link TokenType} that counting needs, computed once for all of its tokens. */
final class TokenTypeInfo {
    final String form;
    final byte[] lemmaBytes;
    final byte[] normalizedForm;
    final Upos upos;
    /** The lemma's index in the {@link Vocabulary}. */
    final int lemma;
    /** The label index of the XPOS tag, or of the UPOS tag if there is none. */
    final int tag;
    /** The id of the word; 0 unless it is a content word. */
    final long wordId;

    final boolean isHyphen;
    final boolean startsWithLetter;
    final boolean isLinkingPreposition;
    final boolean isParticiple;

    /** Whether it is a plural such as "media", which a term keeps. */
    final boolean isLatinPlural;

    /** Whether it can be the particle of a phrasal verb. */
    final boolean isParticle;

    /** Whether it is a particle that is rarely a preposition. */
    final boolean isAdverbialParticle;

    final NameRole nameRole;

    /** Whether it is a proper noun that is also a common word in the dictionary, such as "Department". */
    final boolean isCommonWord;

    TokenTypeInfo(TokenType type, Vocabulary vocabulary, LanguageProfile language) {
        LanguageProfile.TermRules termRules = language.termRules();
        form = type.form();
        upos = type.upos();
        isHyphen = type.isHyphen();
        lemmaBytes = type.lemma().getBytes(UTF_8);
        String formText = isHyphen ? "-" : Word.normalize(form);
        byte[] formBytes = formText.getBytes(UTF_8);
        normalizedForm = Arrays.equals(formBytes, lemmaBytes) ? lemmaBytes : formBytes;
        lemma = vocabulary.getLemmas().intern(new ByteSource(lemmaBytes));
        tag = vocabulary.internLabel("t:" + (type.xpos().isEmpty() ? upos.name() : type.xpos()));
        wordId = upos.isContent() ? Word.computeId(vocabulary.getLemmas().getHash(lemma), upos.toWordClass()) : 0;
        startsWithLetter = Character.isLetter(form.codePointAt(0));
        isLinkingPreposition =
                upos == Upos.ADP && termRules.linkingPrepositions().contains(type.lemma());
        isParticiple = termRules.participleTags().contains(type.xpos());
        isLatinPlural =
                language.usesWordNet() && formText.endsWith("a") && type.lemma().endsWith("um");
        isAdverbialParticle = termRules.verbParticles().contains(formText);
        isParticle = isAdverbialParticle || termRules.verbPrepositions().contains(formText);
        nameRole = termRules.getNameRole(formText);
        isCommonWord = upos == Upos.PROPN
                && language.usesWordNet()
                && language.glossGrammar().generateLemmaCandidates(formText, WordClass.NOUN).stream()
                        .anyMatch(WordNetIndex.getInstance()::isCommonWord);
    }
}
