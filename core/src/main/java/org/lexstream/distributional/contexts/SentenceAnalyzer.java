package org.lexstream.distributional.contexts;

import static java.nio.charset.StandardCharsets.UTF_8;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.lexstream.io.ByteSource;
import org.lexstream.io.Hashes;
import org.lexstream.language.LanguageProfile;
import org.lexstream.lemmas.LemmaRepairer;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;

/**
 * Gives read access to sentences as counting sees them: with word ids and normalized dependencies. It holds the
 * sentences of one block at a time, and a token is identified by its index among all of their tokens. It caches every
 * token type that it has seen. Not thread-safe.
 */
public final class SentenceAnalyzer {
    private final Vocabulary vocabulary = new Vocabulary();
    private final TokenBuffer tokens;
    private final LanguageProfile language;
    private int typeGeneration;

    public SentenceAnalyzer(LanguageProfile language, LemmaRepairer lemmaRepairer) {
        this.language = language;
        tokens = new TokenBuffer(vocabulary, language, lemmaRepairer);
    }

    public LanguageProfile getLanguage() {
        return language;
    }

    /** Replaces the current sentences with those of {@code block}. */
    public void load(SentenceBlock block) {
        int typeCount = tokens.getTypeCount();
        tokens.clear();
        typeGeneration += tokens.getTypeCount() < typeCount ? 1 : 0;
        tokens.addSentences(
                block, IntArrayList.wrap(IntStream.range(0, block.size()).toArray()));
    }

    /** Returns the number of distinct lemmas seen so far, which is a measure of the heap in use. */
    public int getLemmaCount() {
        return vocabulary.getLemmas().size();
    }

    /** Returns the number of the token's type, which is below {@link #getTypeCount}. */
    public int getType(int token) {
        return tokens.getType(token);
    }

    /** Returns the encoded {@link org.lexstream.text.TokenType} of {@code token} as it is stored, before repair. */
    public ByteSource getEncodedType(int token) {
        return tokens.getEncodedType(token);
    }

    public int getTypeCount() {
        return tokens.getTypeCount();
    }

    /** Returns a number that changes whenever {@link #load} has emptied the cache and so renumbered the types. */
    public int getTypeGeneration() {
        return typeGeneration;
    }

    public int getSentenceStart(int sentence) {
        return tokens.getSentenceStart(sentence);
    }

    /** Returns the index after the last token of {@code sentence}. */
    public int getSentenceEnd(int sentence) {
        return tokens.getSentenceEnd(sentence);
    }

    public Upos getUpos(int token) {
        return Upos.fromCode(tokens.uposCodes[token]);
    }

    public boolean isContent(int token) {
        return tokens.isContent(token);
    }

    /** Returns the {@link Word#computeId() id} of a content word. */
    public long getWordId(int token) {
        return tokens.getTypeInfo(token).wordId;
    }

    public String getForm(int token) {
        return tokens.getTypeInfo(token).form;
    }

    public String getNormalizedForm(int token) {
        return new String(tokens.getTypeInfo(token).normalizedForm, UTF_8);
    }

    public String getLemma(int token) {
        return new String(tokens.getTypeInfo(token).lemmaBytes, UTF_8);
    }

    /** Returns the {@link Hashes#of(String) hash} of the lemma. */
    public long getLemmaHash(int token) {
        return vocabulary.getLemmas().getHash(tokens.lemmas[token]);
    }

    /** Returns the {@link Hashes#of(String) hash} of the normalized form. */
    public long getFormHash(int token) {
        byte[] form = tokens.getTypeInfo(token).normalizedForm;
        return isInflected(token) ? Hashes.of(form, 0, form.length) : getLemmaHash(token);
    }

    /** Returns whether the normalized form differs from the lemma. */
    public boolean isInflected(int token) {
        TokenTypeInfo info = tokens.getTypeInfo(token);
        return !Arrays.equals(info.normalizedForm, info.lemmaBytes);
    }

    public boolean isHyphen(int token) {
        return tokens.getTypeInfo(token).isHyphen;
    }

    public boolean startsWithLetter(int token) {
        return tokens.getTypeInfo(token).startsWithLetter;
    }

    public boolean hasSpaceAfter(int token) {
        return tokens.spaceAfter[token];
    }

    /** Returns the token that governs {@code token}, or -1. */
    public int getGovernor(int token) {
        return tokens.governors[token];
    }

    /** Returns a small number for the relation of {@code token} to its governor. It is valid in this analyzer only. */
    public int getRelation(int token) {
        return tokens.relations[token];
    }

    /** Returns the name of a {@linkplain #getRelation relation}, such as {@code obj} or {@code prep_on}. */
    public String getRelationName(int relation) {
        String label = vocabulary.getLabel(tokens.dependencies.getDependentKind(relation));
        return label.substring(Channel.SYNTAX.formatKind("").length(), label.length() - (label.endsWith("<") ? 1 : 0));
    }
}
