package org.lexstream.distributional.contexts;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.distributional.contexts.Span.Shape;
import org.lexstream.io.ByteSink;
import org.lexstream.io.Hashes;
import org.lexstream.io.InputLimits;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Finds the content words of a sentence and, if configured, its candidate terms. Every candidate is counted, and
 * weighting later decides which become entries. The patterns need no dependency tree, but a tree finds more phrasal verbs. Not
 * thread-safe.
 */
public final class OccurrenceFinder {
    private static final int MAX_HYPHENATED_TOKENS = 7;

    /** The maximum distance from a verb to its particle, as in "struck the law down". */
    private static final int MAX_PARTICLE_DISTANCE = 3;

    /** Receives each occurrence as a word id and a {@link Span}. A word's occurrences arrive in text order. */
    public interface OccurrenceSink {
        void accept(long wordId, long span);
    }

    private final TokenBuffer tokens;
    private final NameFinder nameFinder;
    private final boolean usesWordNet;
    private final boolean findsTerms;
    private final boolean hasPostnominalAdjectives;
    private final boolean lemmatizesAdjectives;
    private final boolean hasOpenCompounds;
    private final ByteSink lemmaBuffer = new ByteSink();
    /** Indexed by offset in the current sentence. */
    private final boolean[] isHyphenPart = new boolean[InputLimits.MAX_SENTENCE_TOKENS];

    private int sentence;
    private int sentenceStart;
    private int sentenceEnd;

    public OccurrenceFinder(TokenBuffer tokens, ContextConfig config, LanguageProfile language) {
        this.tokens = tokens;
        this.nameFinder = new NameFinder(tokens);
        this.usesWordNet = language.usesWordNet();
        this.findsTerms = config.findsTerms();
        this.hasPostnominalAdjectives = language.termRules().hasPostnominalAdjectives();
        this.lemmatizesAdjectives =
                hasPostnominalAdjectives || language.termRules().hasAgreeingAdjectives();
        this.hasOpenCompounds = language.termRules().hasOpenCompounds();
    }

    public void findOccurrences(int sentenceIndex, OccurrenceSink sink) {
        sentence = sentenceIndex;
        sentenceStart = tokens.getSentenceStart(sentence);
        sentenceEnd = tokens.getSentenceEnd(sentence);
        Arrays.fill(isHyphenPart, 0, sentenceEnd - sentenceStart, false);
        if (findsTerms) {
            findHyphenatedWords(sink);
            nameFinder.findNames(
                    sentence,
                    (start, end, isPart) -> emitSpan(start, end - start, isPart ? Shape.INNER_NAME : Shape.NAME, sink));
        }
        for (int token = sentenceStart; token < sentenceEnd; token++) {
            if (tokens.isContent(token)) {

                sink.accept(tokens.getTypeInfo(token).wordId, Span.of(sentence, token, 1, getTokenShape(token)));
                if (findsTerms) {
                    findTermsAt(token, sink);
                }
            }
        }
    }

    private Shape getTokenShape(int token) {
        if (isHyphenPart[token - sentenceStart]) {
            return Shape.HYPHEN_PART;
        }
        return findsTerms && nameFinder.isNamePart(token) ? Shape.NAME_PART : Shape.WORD;
    }

    /** Emits the words that the tokenizer split at hyphens, and marks their tokens in {@link #isHyphenPart}. */
    private void findHyphenatedWords(OccurrenceSink sink) {
        int first = sentenceStart;
        while (first < sentenceEnd) {
            int last = first;
            while (tokens.isFollowedByInnerHyphen(last, sentenceEnd)) {
                last += 2;
            }
            if (last > first) {
                Arrays.fill(isHyphenPart, first - sentenceStart, last + 1 - sentenceStart, true);
                int length = last + 1 - first;
                if (length <= MAX_HYPHENATED_TOKENS
                        && tokens.isContent(last)
                        && tokens.getTypeInfo(first).startsWithLetter) {
                    emitSpan(first, length, Shape.HYPHENATED, sink);
                }
            }
            first = last + 1;
        }
    }

    private void findTermsAt(int token, OccurrenceSink sink) {
        if (isStandaloneToken(token, Upos.NOUN)) {
            findTermsWithHead(token, sink);
        } else if (tokens.hasUpos(token, Upos.VERB) && !isHyphenPart[token - sentenceStart]) {
            findPhrasalVerb(token, sink);
        }
    }

    private void findPhrasalVerb(int verb, OccurrenceSink sink) {
        int end = Math.min(sentenceEnd, verb + MAX_PARTICLE_DISTANCE + 1);
        for (int token = verb + 1; token < end; token++) {
            if (isParticleOf(verb, token)) {
                emitSpan(verb, token + 1 - verb, Shape.PHRASAL_VERB, sink);
                return;
            }
        }
    }

    /** With no tree, the particle must be adjacent and the dictionary must list the pair. */
    private boolean isParticleOf(int verb, int token) {
        int governor = tokens.governors[token];
        if (governor >= 0) {
            return governor == verb
                    && tokens.dependencies.isParticleRelation(tokens.relations[token])
                    && tokens.getTypeInfo(token).isParticle;
        }
        return usesWordNet
                && token == verb + 1
                && tokens.getTypeInfo(token).isAdverbialParticle
                && !isHyphenPart[token - sentenceStart]
                && WordNetIndex.getInstance()
                        .containsWord(
                                buildWord(Span.of(sentence, verb, 2, Shape.PHRASAL_VERB))
                                        .lemma(),
                                WordClass.VERB);
    }

    private void findTermsWithHead(int noun, OccurrenceSink sink) {
        if ((hasOpenCompounds && isStandaloneToken(noun - 1, Upos.NOUN)) || isStandaloneToken(noun - 1, Upos.ADJ)) {
            emitSpan(noun - 1, 2, Shape.HEAD_LAST, sink);
        }
        if (hasPostnominalAdjectives && isStandaloneToken(noun + 1, Upos.ADJ)) {
            emitSpan(noun, 2, Shape.HEAD_FIRST, sink);
        } else if (isStandaloneToken(noun + 2, Upos.NOUN) && tokens.getTypeInfo(noun + 1).isLinkingPreposition) {
            emitSpan(noun, 3, Shape.HEAD_FIRST, sink);
        }
    }

    /** Returns whether {@code token} is in the sentence, has {@code upos}, starts with a letter and is no hyphen part. */
    private boolean isStandaloneToken(int token, Upos upos) {
        return token >= sentenceStart
                && token < sentenceEnd
                && tokens.hasUpos(token, upos)
                && !isHyphenPart[token - sentenceStart]
                && tokens.getTypeInfo(token).startsWithLetter;
    }

    private void emitSpan(int start, int length, Shape shape, OccurrenceSink sink) {
        long span = Span.of(sentence, start, length, shape);
        encodeLemma(span);
        sink.accept(Word.computeId(Hashes.of(lemmaBuffer.array(), 0, lemmaBuffer.size()), getWordClass(span)), span);
    }

    /** Returns the word that {@code span} is an occurrence of. */
    public Word buildWord(long span) {
        encodeLemma(span);
        return new Word(new String(lemmaBuffer.array(), 0, lemmaBuffer.size(), UTF_8), getWordClass(span));
    }

    /** Returns the class of the span's head. A hyphenated word that ends in a participle is an adjective. */
    private WordClass getWordClass(long span) {
        TokenTypeInfo head = tokens.getTypeInfo(Span.getHead(span));
        return Span.getShape(span) == Shape.HYPHENATED && head.isParticiple ? WordClass.ADJ : head.upos.toWordClass();
    }

    /**
     * Writes the span's lemma to {@link #lemmaBuffer}. Only the tokens that inflect with the term are lemmatized, which
     * preserves "sales tax" and "pouvoir d'achat".
     */
    private void encodeLemma(long span) {
        Shape shape = Span.getShape(span);
        lemmaBuffer.clear();
        for (int token = Span.getStart(span); token < Span.getEnd(span); token = getNextToken(span, token)) {
            TokenTypeInfo info = tokens.getTypeInfo(token);
            boolean isHead = token == Span.getHead(span);
            boolean inflects = switch (shape) {
                case WORD, HYPHEN_PART, NAME_PART -> true;
                case NAME, INNER_NAME, DECLARED -> false;
                case PHRASAL_VERB -> isHead;
                case HYPHENATED -> isHead && !info.isParticiple && (info.upos != Upos.ADJ || lemmatizesAdjectives);
                case HEAD_LAST, HEAD_FIRST -> isHead || (lemmatizesAdjectives && info.upos == Upos.ADJ);
            };
            lemmaBuffer.writeBytes(
                    inflects && (!info.isLatinPlural || Span.getEnd(span) == Span.getStart(span) + 1)
                            ? info.lemmaBytes
                            : info.normalizedForm);
            if (hasSpaceAfter(span, token)) {
                lemmaBuffer.writeByte(' ');
            }
        }
    }

    /** Returns the text of {@code span} with its original case and inflection. */
    public String buildForm(long span) {
        int start = Span.getStart(span);
        int end = Span.getEnd(span);
        if (end - start == 1) {
            return tokens.getTypeInfo(start).form;
        }
        StringBuilder form = new StringBuilder();
        for (int token = start; token < end; token = getNextToken(span, token)) {
            form.append(tokens.getTypeInfo(token).form);
            if (hasSpaceAfter(span, token)) {
                form.append(' ');
            }
        }
        return form.toString();
    }

    /** Skips the tokens between a verb and its particle. */
    private static int getNextToken(long span, int token) {
        return Span.getShape(span) == Shape.PHRASAL_VERB && token == Span.getStart(span)
                ? Span.getEnd(span) - 1
                : token + 1;
    }

    /** Tokens are joined by a space, except within a hyphenated word and after an elision such as "d'". */
    private boolean hasSpaceAfter(long span, int token) {
        byte[] form = tokens.getTypeInfo(token).normalizedForm;
        return token + 1 < Span.getEnd(span)
                && !tokens.getTypeInfo(token).isHyphen
                && !tokens.getTypeInfo(token + 1).isHyphen
                && form[form.length - 1] != '\'';
    }
}
