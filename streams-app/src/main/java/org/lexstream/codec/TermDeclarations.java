package org.lexstream.codec;

import java.util.List;
import java.util.Optional;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;

/** A maintainer's declaration of a term is a {@link Definition} with the sense number 0 and no content. */
public final class TermDeclarations {
    private static final int SENSE_NUMBER = 0;

    private TermDeclarations() {}

    /** Throws {@link BadInputException} if {@code text} cannot be the lemma of an entry. */
    public static Definition createDeclaration(String text, Pos pos) {
        String lemma = Word.normalize(text);
        if (!startsWithLetter(lemma)) {
            throw new BadInputException("a term must start with a letter, but is '" + lemma + "'");
        }
        return new Definition(lemma, pos, "", List.of(), List.of(), List.of(), List.of(), SENSE_NUMBER);
    }

    public static boolean isDeclaration(Definition definition) {
        return definition.getNumber() == SENSE_NUMBER
                && definition.getGloss().isEmpty()
                && definition.getSynonyms().isEmpty()
                && definition.getAntonyms().isEmpty()
                && definition.getLinks().isEmpty();
    }

    /** Returns the word that {@code definition} declares, if it is a valid declaration. */
    public static Optional<Word> findDeclaredWord(Definition definition) {
        return Optional.of(definition)
                .filter(TermDeclarations::isDeclaration)
                .map(declaration -> EntryMapper.toWord(Word.normalize(declaration.getLemma()), declaration.getPos()))
                .filter(word -> startsWithLetter(word.lemma()));
    }

    private static boolean startsWithLetter(String lemma) {
        return !lemma.isEmpty() && Character.isLetter(lemma.codePointAt(0));
    }
}
