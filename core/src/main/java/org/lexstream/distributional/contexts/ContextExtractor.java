package org.lexstream.distributional.contexts;

import java.util.Set;
import java.util.stream.IntStream;
import org.lexstream.text.Upos;

/** Extracts the contexts of an occurrence that a {@link ContextConfig} selects (Ferret 2015, section 2.1). */
public final class ContextExtractor {
    /** The kind that counts the occurrences of a single token's lemma. */
    public static final String FREQUENCY_KIND = Channel.FREQUENCY.formatKind("");
    /** The kind that counts the first lemma of a term. */
    public static final String TERM_FIRST_KIND = Channel.STRUCTURE.formatKind("first");
    /** The kind that counts the last lemma of a term. */
    public static final String TERM_LAST_KIND = Channel.STRUCTURE.formatKind("last");
    /** The kind that counts a word's occurrences inside hyphenated words. */
    public static final String HYPHEN_PART_KIND = Channel.STRUCTURE.formatKind("piece");

    /** The kind that counts the occurrences of a name inside longer names. */
    public static final String NAME_PART_KIND = Channel.STRUCTURE.formatKind("inner");

    private final TokenBuffer tokens;
    private final int syntaxTagMask;
    private final int bagTagMask;
    private final int bagTargetTagMask;
    private final int bagWindow;
    private final int frequencyKind;
    private final int termFirstKind;
    private final int termLastKind;
    private final int hyphenPartKind;
    private final int namePartKind;
    private final int bagKind;
    /** The kinds of the offsets -1, -2... */
    private final int[] precedingKinds;
    /** The kinds of the offsets +1, +2... */
    private final int[] followingKinds;

    public ContextExtractor(TokenBuffer tokens, Vocabulary vocabulary, ContextConfig config) {
        this.tokens = tokens;
        syntaxTagMask = toMask(config.syntaxTags());
        bagTagMask = toMask(config.bagTags());
        bagTargetTagMask = toMask(config.bagTargetTags());
        bagWindow = config.bagWindow();
        frequencyKind = vocabulary.internLabel(FREQUENCY_KIND);
        termFirstKind = vocabulary.internLabel(TERM_FIRST_KIND);
        termLastKind = vocabulary.internLabel(TERM_LAST_KIND);
        hyphenPartKind = vocabulary.internLabel(HYPHEN_PART_KIND);
        namePartKind = vocabulary.internLabel(NAME_PART_KIND);
        bagKind = vocabulary.internLabel(Channel.BAG.formatKind("near"));
        precedingKinds = internPositionKinds(vocabulary, "-", config.positionWindow());
        followingKinds = internPositionKinds(vocabulary, "+", config.positionWindow());
    }

    private static int toMask(Set<Upos> tags) {
        return tags.stream().mapToInt(tag -> 1 << tag.getCode()).sum();
    }

    private static int[] internPositionKinds(Vocabulary vocabulary, String sign, int window) {
        return IntStream.rangeClosed(1, window)
                .map(distance -> vocabulary.internLabel(Channel.POSITION.formatKind(sign + distance)))
                .toArray();
    }

    /** Adds each context of {@code span} to {@code sink} with the count {@code sign}, which is 1 or -1. */
    public void extract(long span, int sign, ContextSink sink) {
        int start = Span.getStart(span);
        int end = Span.getEnd(span);
        int sentenceStart = tokens.getSentenceStart(Span.getSentence(span));
        int sentenceEnd = tokens.getSentenceEnd(Span.getSentence(span));
        extractStructure(span, sign, sink);
        if (syntaxTagMask != 0) {
            extractSyntax(sentenceStart, start, end, sentenceEnd, sign, sink);
        }
        extractPositions(sentenceStart, start, end, sentenceEnd, sign, sink);
        if (hasTagIn(bagTargetTagMask, start)) {
            extractBag(sentenceStart, start, end, sentenceEnd, sign, sink);
        }
    }

    private void extractStructure(long span, int sign, ContextSink sink) {
        int start = Span.getStart(span);
        switch (Span.getShape(span)) {
            case WORD -> emitContext(frequencyKind, start, sign, sink);
            case HYPHEN_PART -> {
                emitContext(frequencyKind, start, sign, sink);
                emitContext(hyphenPartKind, start, sign, sink);
            }
            case NAME_PART -> {
                emitContext(frequencyKind, start, sign, sink);
                emitContext(namePartKind, start, sign, sink);
            }
            case HYPHENATED, PHRASAL_VERB, DECLARED -> {}
            case NAME, INNER_NAME, HEAD_LAST, HEAD_FIRST -> {
                emitContext(termFirstKind, start, sign, sink);
                emitContext(termLastKind, Span.getEnd(span) - 1, sign, sink);
                if (Span.getShape(span) == Span.Shape.INNER_NAME) {
                    emitContext(namePartKind, start, sign, sink);
                }
            }
        }
    }

    /** Emits the dependencies that cross the boundary of the span. */
    private void extractSyntax(int sentenceStart, int start, int end, int sentenceEnd, int sign, ContextSink sink) {
        int[] governors = tokens.governors;
        for (int token = start; token < end; token++) {
            int governor = governors[token];
            if (governor >= 0
                    && !isInRange(governor, start, end)
                    && hasTagIn(syntaxTagMask, governor)
                    && tokens.isContent(token)) {
                emitContext(tokens.dependencies.getDependentKind(tokens.relations[token]), governor, sign, sink);
            }
        }
        for (int token = sentenceStart; token < sentenceEnd; token++) {
            if (isInRange(governors[token], start, end)
                    && !isInRange(token, start, end)
                    && hasTagIn(syntaxTagMask, token)) {
                emitContext(tokens.dependencies.getGovernorKind(tokens.relations[token]), token, sign, sink);
            }
        }
    }

    private void extractPositions(int sentenceStart, int start, int end, int sentenceEnd, int sign, ContextSink sink) {
        for (int i = 0; i < precedingKinds.length; i++) {
            if (start - 1 - i >= sentenceStart) {
                emitContext(precedingKinds[i], start - 1 - i, sign, sink);
            }
            if (end + i < sentenceEnd) {
                emitContext(followingKinds[i], end + i, sign, sink);
            }
        }
    }

    private void extractBag(int sentenceStart, int start, int end, int sentenceEnd, int sign, ContextSink sink) {
        for (int token = start - 1, count = 0; token >= sentenceStart && count < bagWindow; token--) {
            if (hasTagIn(bagTagMask, token)) {
                emitContext(bagKind, token, sign, sink);
                count++;
            }
        }
        for (int token = end, count = 0; token < sentenceEnd && count < bagWindow; token++) {
            if (hasTagIn(bagTagMask, token)) {
                emitContext(bagKind, token, sign, sink);
                count++;
            }
        }
    }

    /** Tests {@code start <= token && token < end} with one branch. */
    private static boolean isInRange(int token, int start, int end) {
        return Integer.compareUnsigned(token - start, end - start) < 0;
    }

    private boolean hasTagIn(int tagMask, int token) {
        return (tagMask >>> tokens.uposCodes[token] & 1) != 0;
    }

    private void emitContext(int kind, int token, int sign, ContextSink sink) {
        sink.add(Vocabulary.packContext(kind, tokens.lemmas[token]), sign);
    }
}
