package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Set;
import org.lexstream.distributional.contexts.ContextExtractor;
import org.lexstream.distributional.contexts.ContextSink;
import org.lexstream.distributional.contexts.OccurrenceFinder;
import org.lexstream.distributional.contexts.SampleWindow;
import org.lexstream.distributional.contexts.Span;
import org.lexstream.distributional.contexts.TermMatcher;
import org.lexstream.distributional.contexts.TokenBuffer;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;
import org.lexstream.io.CacheLimits;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.Word;

/**
 * Decoded sentences, each with a sign: 1 if it is added to the counts, -1 if it is removed, and 0 if only the document
 * that its samples cite changes. Not thread-safe.
 */
final class SentenceBatch {

    private final CountingConfig config;
    private final Vocabulary vocabulary = new Vocabulary();
    private final TokenBuffer tokens;
    private final ContextExtractor extractor;
    private final OccurrenceFinder finder;
    private final boolean samplesSurroundingWords;
    private final LongArrayList sentenceIds = new LongArrayList();
    private final IntArrayList pointers = new IntArrayList();
    private final IntArrayList signs = new IntArrayList();
    private final ByteSink windowBuffer = new ByteSink();
    private long sentenceDelta;
    private long tokenDelta;

    SentenceBatch(CountingConfig config) {
        this.config = config;
        this.tokens = new TokenBuffer(vocabulary, config.language(), config.lemmaRepairer());
        this.extractor = new ContextExtractor(tokens, vocabulary, config.contexts());
        this.finder = new OccurrenceFinder(tokens, config.contexts(), config.language());
        this.samplesSurroundingWords = config.contexts().samplesSurroundingWords();
    }

    void add(SentenceDelta delta) {
        SentenceBlock block = delta.block();
        IntList selected = new IntArrayList();
        ByteSource operations = delta.operations().duplicate();
        for (int sentence = 0; sentence < block.size(); sentence++) {
            switch (SentenceDelta.Operation.read(operations)) {
                case SKIP -> {}
                case ADD -> selectSentence(block, sentence, delta.pointer(), 1, selected);
                case REMOVE -> selectSentence(block, sentence, delta.pointer(), -1, selected);
                case REPOINT -> selectSentence(block, sentence, operations.readInt(), 0, selected);
            }
        }
        tokens.addSentences(block, selected);
    }

    /** Adds every sentence of {@code block} with the sign 1. */
    void add(int pointer, SentenceBlock block) {
        IntList selected = new IntArrayList();
        for (int sentence = 0; sentence < block.size(); sentence++) {
            selectSentence(block, sentence, pointer, 1, selected);
        }
        tokens.addSentences(block, selected);
    }

    private void selectSentence(SentenceBlock block, int sentence, int pointer, int sign, IntList selected) {
        selected.add(sentence);
        sentenceIds.add(block.getSentenceId(sentence));
        pointers.add(pointer);
        signs.add(sign);
        sentenceDelta += sign;
        tokenDelta += (long) sign * block.getSentenceLength(sentence);
    }

    /** Passes every occurrence to {@code sink}, in sentence order. */
    void findOccurrences(OccurrenceFinder.OccurrenceSink sink) {
        for (int sentence = 0; sentence < tokens.getSentenceCount(); sentence++) {
            finder.findOccurrences(sentence, sink);
        }
    }

    Set<TermMatcher.Match> findMatches(TermMatcher matcher, int sentence) {
        return matcher.findMatches(tokens, sentence);
    }

    void prefetch(long[] spans, int from, int to) {
        tokens.prefetch(spans, from, to);
    }

    /** Returns the vocabulary of the extracted contexts and samples. */
    Vocabulary getVocabulary() {
        return vocabulary;
    }

    /** Adds each context of {@code span} to {@code sink}, with the sign of its sentence. */
    void extractContexts(long span, ContextSink sink) {
        extractor.extract(span, getSign(span), sink);
    }

    Word getWord(long span) {
        return finder.buildWord(span);
    }

    String getForm(long span) {
        return finder.buildForm(span);
    }

    int getSign(long span) {
        return signs.getInt(Span.getSentence(span));
    }

    long getPriority(long wordId, long span) {
        return Reservoir.computePriority(wordId, sentenceIds.getLong(Span.getSentence(span)));
    }

    Reservoir.Sample createSample(long priority, long span) {
        SampleWindow.write(tokens, span, samplesSurroundingWords, windowBuffer.clear());
        return new Reservoir.Sample(
                priority, pointers.getInt(Span.getSentence(span)), new ByteSource(windowBuffer.toArray()));
    }

    int getTokenCount() {
        return tokens.size();
    }

    /** Returns the sentences and tokens added minus those removed. */
    CorpusSize getSizeDelta() {
        return new CorpusSize(sentenceDelta, tokenDelta);
    }

    /** The lemmas need no limit of their own, since each belongs to a cached type. */
    boolean isCacheFull() {
        return tokens.getTypeCount() + vocabulary.getLabels().size() > CacheLimits.MAX_TOKEN_TYPES;
    }

    /** Returns an empty batch: this one, or a new one if the cache is full. */
    SentenceBatch clearOrReplace() {
        if (isCacheFull()) {
            return new SentenceBatch(config);
        }
        tokens.clear();
        sentenceIds.clear();
        pointers.clear();
        signs.clear();
        sentenceDelta = 0;
        tokenDelta = 0;
        return this;
    }
}
