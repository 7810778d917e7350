package org.lexstream.distributional.contexts;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.io.InputLimits;
import org.lexstream.language.NameRole;
import org.lexstream.text.Upos;

/**
 * Finds the candidate names of a sentence. A <em>run</em> is a maximal sequence of proper nouns, without the titles
 * that precede a person's name. A name is a run of several words, or up to three runs that function words link, as in
 * "Centers for Disease Control and Prevention". Not thread-safe.
 */
final class NameFinder {
    private static final int MAX_RUN_WORDS = 5;
    private static final int MAX_LINKED_RUNS = 3;

    /** Receives the tokens from {@code start} to {@code end}, exclusive. */
    interface NameSink {
        /** {@code isPart} is whether a longer candidate contains the name. */
        void accept(int start, int end, boolean isPart);
    }

    private record TokenRange(int start, int end) {
        boolean strictlyContains(TokenRange other) {
            return start <= other.start && other.end <= end && !equals(other);
        }
    }

    /** A run from {@code start} to {@code end}, exclusive. {@code isPerson} is whether a title was removed from it. */
    private record Run(int start, int end, boolean isPerson) {}

    private final TokenBuffer tokens;
    private final List<Run> runs = new ArrayList<>();
    private final List<TokenRange> names = new ArrayList<>();

    /** Indexed by offset in the current sentence. */
    private final boolean[] isNamePart = new boolean[InputLimits.MAX_SENTENCE_TOKENS];

    private int sentenceStart;
    private int sentenceEnd;

    NameFinder(TokenBuffer tokens) {
        this.tokens = tokens;
    }

    void findNames(int sentence, NameSink sink) {
        sentenceStart = tokens.getSentenceStart(sentence);
        sentenceEnd = tokens.getSentenceEnd(sentence);
        Arrays.fill(isNamePart, 0, sentenceEnd - sentenceStart, false);
        runs.clear();
        names.clear();
        int token = sentenceStart;
        while (token < sentenceEnd) {
            token = isProperNoun(token) ? addRunsFrom(token) : token + 1;
        }
        for (int index = 0; index < runs.size(); index++) {
            addNamesFrom(index);
        }
        for (int index = 0; index < names.size(); index++) {
            TokenRange name = names.get(index);
            sink.accept(name.start, name.end, isContained(index));
        }
    }

    /** Returns whether {@code token}, of the last sentence passed to {@link #findNames}, is a title or part of a name. */
    boolean isNamePart(int token) {
        return isNamePart[token - sentenceStart];
    }

    /** Adds the run that starts at {@code start}, and returns its end. */
    private int addRunsFrom(int start) {
        int end = start + 1;
        while (isProperNoun(end) || (tokens.isFollowedByInnerHyphen(end - 1, sentenceEnd) && isProperNoun(end + 1))) {
            end += isProperNoun(end) ? 1 : 2;
        }
        int nameStart = skipTitles(start, end);
        if (nameStart == start && completesTitle(start)) {
            nameStart = skipTitleComplement(start, end);
            if (nameStart > start) {
                runs.add(new Run(start, nameStart, false));
            }
        }
        markNameParts(start, nameStart);
        runs.add(new Run(nameStart, end, nameStart > start));
        return end;
    }

    /** Returns the token after the last title of the run, or {@code start} if no person's name follows a title. */
    private int skipTitles(int start, int end) {
        if (end - start == 1 || getRole(end - 1).isTitle()) {
            return start;
        }
        for (int token = end - 2; token >= start; token--) {
            // "General Motors" and "Justice Department" are not persons, but "Attorney General Sessions" is.
            boolean isTitle = getRole(token) == NameRole.TITLE
                    || (getRole(token) == NameRole.AMBIGUOUS_TITLE
                            && (!isCommonWord(end - 1)
                                    || (token > start && getRole(token - 1).isTitle())));
            if (isTitle && isProperNoun(token + 1)) {
                return token + 1;
            }
        }
        return start;
    }

    /** Matches the run after "Secretary of" or "chief of". */
    private boolean completesTitle(int start) {
        return start - 2 >= sentenceStart
                && getRole(start - 1) == NameRole.PREPOSITION
                && getRole(start - 2).isTitle();
    }

    /** Returns where the person's name starts in "State John Kerry", or {@code start} if the run has none. */
    private int skipTitleComplement(int start, int end) {
        if (end - start < 2 || !isCommonWord(start) || (isCommonWord(end - 1) && isCommonWord(end - 2))) {
            return start;
        }
        int token = start + 1;
        while (token < end - 2
                && isCommonWord(token)
                && !tokens.getTypeInfo(token + 1).form.endsWith(".")) {
            token++;
        }
        return isProperNoun(token) ? token : start;
    }

    /** Adds the names that start with the run at {@code firstIndex}. */
    private void addNamesFrom(int firstIndex) {
        Run first = runs.get(firstIndex);
        int wordCount = countWords(first);
        if (wordCount > 1 && wordCount <= MAX_RUN_WORDS) {
            addName(first.start, first.end);
        }
        markNameParts(first.start, wordCount > 1 ? first.end : first.start);
        int endIndex = Math.min(runs.size(), firstIndex + MAX_LINKED_RUNS);
        for (int index = firstIndex + 1; index < endIndex && areLinked(runs.get(index - 1), runs.get(index)); index++) {
            addName(first.start, runs.get(index).end);
        }
    }

    private void addName(int start, int end) {
        if (end - start <= Span.MAX_TOKENS) {
            names.add(new TokenRange(start, end));
            markNameParts(start, end);
        }
    }

    /** A preposition follows a common word, and a conjunction stands between two: "Obama and Biden" is no name. */
    private boolean areLinked(Run left, Run right) {
        int gap = right.start - left.end;
        if (left.isPerson || right.isPerson || gap < 1 || gap > 2) {
            return false;
        }
        return switch (getRole(left.end)) {
            case PREPOSITION ->
                (gap == 1 || tokens.hasUpos(left.end + 1, Upos.DET))
                        && (isCommonWord(left.end - 1) || getRole(left.end - 1).isTitle());
            case CONJUNCTION -> gap == 1 && isCommonWord(left.end - 1) && isCommonWord(right.start);
            case JOINER -> gap == 1;
            case NONE, TITLE, AMBIGUOUS_TITLE -> false;
        };
    }

    /** Names are ordered by start, and a run starts at most {@link #MAX_LINKED_RUNS} of them. */
    private boolean isContained(int index) {
        int end = Math.min(names.size(), index + MAX_LINKED_RUNS);
        for (int other = Math.max(0, index - MAX_LINKED_RUNS * MAX_LINKED_RUNS); other < end; other++) {
            if (names.get(other).strictlyContains(names.get(index))) {
                return true;
            }
        }
        return false;
    }

    /** A hyphenated word counts once. */
    private int countWords(Run run) {
        int wordCount = 0;
        for (int token = run.start; token < run.end; token++) {
            wordCount += tokens.getTypeInfo(token).isHyphen ? -1 : 1;
        }
        return wordCount;
    }

    private void markNameParts(int start, int end) {
        Arrays.fill(isNamePart, start - sentenceStart, end - sentenceStart, true);
    }

    private boolean isProperNoun(int token) {
        return token < sentenceEnd && tokens.hasUpos(token, Upos.PROPN) && tokens.getTypeInfo(token).startsWithLetter;
    }

    private boolean isCommonWord(int token) {
        return tokens.getTypeInfo(token).isCommonWord;
    }

    private NameRole getRole(int token) {
        return tokens.getTypeInfo(token).nameRole;
    }
}
