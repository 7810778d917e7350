package org.lexstream.annotation;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.TextNormalizer;
import org.lexstream.language.LanguageProfile.AnnotationRules;

/** Splits a paragraph into tokens by the conventions of the Universal Dependencies treebanks. Thread-safe. */
final class Tokenizer {
    /** A longer sequence without a space is a URL or encoded data, and is dropped. */
    private static final int MAX_CHUNK_LENGTH = 100;

    /** Matches one token, or in the group {@code run} a sequence that {@link Morphology} splits further. */
    private static final Pattern TOKEN = Pattern.compile("""
            (?:https?://|www\\.) [^\\s<>"]* [\\w/]    # URL
            | [\\w.+-]+ @ [\\w-]+ (?:\\.[\\w-]+)+     # e-mail address
            # domain or file name
            | [\\w-]+ (?:\\.[\\w-]+)* \\.(?:com|org|net|gov|edu|fr|uk|pdf|docx?|xlsx?|html?) \\b (?:/[\\w/.-]*[\\w/])?
            | \\d+ (?:[.,:/]\\d+)+                    # number, time or date
            | \\p{L} (?:\\.\\p{L})+ (?:\\.|\\b)       # acronym with periods
            | [@\\#] \\p{L} \\w+                      # mention or hashtag
            | \\p{Lu}+ & \\p{Lu}+ \\b                 # acronym with an ampersand
            | (?<run> [\\p{L}\\p{N}] [\\p{L}\\p{M}\\p{N}]* (?: ['-] [\\p{L}\\p{M}\\p{N}]+ )* )
            | [.!?]+ | [-*=_~+]+                      # repeated punctuation
            | \\X                                     # any other grapheme cluster
            """, Pattern.COMMENTS);

    private static final int CACHE_SLOTS = 1 << 16;

    /** A sequence without a space, and its tokens. */
    private record CachedChunk(String text, RawToken[] tokens) {}

    /** Direct-mapped by the hash of the text. Threads share it without a lock, since its elements are immutable. */
    private final @Nullable CachedChunk[] cache = new CachedChunk[CACHE_SLOTS];

    private final AnnotationRules rules;
    private final Morphology morphology;

    Tokenizer(AnnotationRules rules, Morphology morphology) {
        this.rules = rules;
        this.morphology = morphology;
    }

    List<RawToken> tokenize(String paragraph) {
        List<RawToken> tokens = new ArrayList<>(paragraph.length() / 4);
        for (int start = 0, end; start < paragraph.length(); start = end + 1) {
            int hash = 0;
            for (end = start; end < paragraph.length() && paragraph.charAt(end) > ' '; end++) {
                hash = 31 * hash + paragraph.charAt(end);
            }
            if (end > start) {
                for (RawToken token : getChunkTokens(paragraph, start, end, hash)) {
                    tokens.add(token);
                }
            }
        }
        return tokens;
    }

    private RawToken[] getChunkTokens(String paragraph, int start, int end, int hash) {
        int slot = HashCommon.mix(hash) & (cache.length - 1);
        CachedChunk cached = cache[slot];
        if (cached == null || cached.text.length() != end - start || !paragraph.startsWith(cached.text, start)) {
            String text = paragraph.substring(start, end);
            cached = new CachedChunk(text, splitChunk(text));
            if (text.length() <= MAX_CHUNK_LENGTH) {
                cache[slot] = cached;
            }
        }
        return cached.tokens;
    }

    /** {@code text} has no ASCII white space, but may have other spaces. */
    private RawToken[] splitChunk(String text) {
        List<RawToken> tokens = new ArrayList<>();
        for (String chunk : TextNormalizer.clean(text).split(" ", -1)) {
            // U+FFFD stands for undecodable bytes, which would split a word in two.
            if (chunk.length() > MAX_CHUNK_LENGTH || chunk.indexOf('\ufffd') >= 0) {
                continue;
            }
            String normalized = TextNormalizer.toAsciiPunctuation(chunk);
            int start = 0;
            while (start < chunk.length()) {
                int end = findTokenEnd(normalized, start);
                tokens.add(new RawToken(chunk.substring(start, end), end == chunk.length()));
                start = end;
            }
        }
        return tokens.toArray(new RawToken[0]);
    }

    /** Returns the exclusive end index of the token at {@code start}. */
    private int findTokenEnd(String chunk, int start) {
        // Most tokens are a word, or the comma or period after it. These paths avoid the regular expression.
        int lastIndex = chunk.length() - 1;
        boolean endsWithSeparator = chunk.charAt(lastIndex) == ',' || chunk.charAt(lastIndex) == '.';
        int letterCount = start == 0 ? countLeadingLetters(chunk) : 0;
        if (letterCount == chunk.length()) {
            return morphology.findFirstTokenLength(chunk);
        } else if (endsWithSeparator && start == lastIndex) {
            return chunk.length();
        } else if (endsWithSeparator && letterCount == lastIndex) {
            return findWordEnd(chunk, 0, lastIndex);
        }
        boolean isJoiner = isWordJoiner(chunk, start);
        Matcher matcher = TOKEN.matcher(chunk);
        matcher.region(isJoiner ? start + 1 : start, chunk.length()).lookingAt();
        if (matcher.start("run") < 0) {
            return isJoiner ? start + 1 : matcher.end();
        }
        return findWordEnd(chunk, start, matcher.end());
    }

    /** Returns the end of the first token in a run of letters and digits, including the period of an abbreviation. */
    private int findWordEnd(String chunk, int start, int runEnd) {
        int end = start + morphology.findFirstTokenLength(chunk.substring(start, runEnd));
        boolean hasPeriod = chunk.startsWith(".", end) && !chunk.startsWith("..", end);
        return hasPeriod && rules.isAbbreviation(chunk.substring(start, end)) ? end + 1 : end;
    }

    /** Returns whether {@code index} holds an apostrophe or hyphen inside a word, where a clitic may start. */
    private static boolean isWordJoiner(String chunk, int index) {
        return index > 0
                && index + 1 < chunk.length()
                && (chunk.charAt(index) == '\'' || chunk.charAt(index) == '-')
                && Character.isLetterOrDigit(chunk.charAt(index - 1))
                && Character.isLetter(chunk.charAt(index + 1));
    }

    private static int countLeadingLetters(String chunk) {
        int count = 0;
        while (count < chunk.length() && Character.isLetter(chunk.charAt(count))) {
            count++;
        }
        return count;
    }
}
