package org.lexstream.distributional.contexts;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.io.ByteSource;
import org.lexstream.io.CacheLimits;
import org.lexstream.io.Hashes;
import org.lexstream.io.SymbolTable;
import org.lexstream.language.LanguageProfile;
import org.lexstream.lemmas.LemmaRepairer;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.TokenType;
import org.lexstream.text.Upos;

/**
 * Holds the tokens of many sentences in parallel arrays, at 22 bytes per token, with normalized dependencies. A token
 * is identified by its index in the arrays. Not thread-safe.
 */
public final class TokenBuffer {

    /** Lemma indexes in the {@link Vocabulary}. */
    int[] lemmas = new int[0];

    byte[] uposCodes = new byte[0];
    boolean[] spaceAfter = new boolean[0];

    /** Label indexes of {@link TokenTypeInfo#tag}. */
    int[] tags = new int[0];
    /** The index of each token's governor, or -1. */
    int[] governors = new int[0];
    /** Relation indexes in {@link #dependencies}. */
    int[] relations = new int[0];

    final DependencyNormalizer dependencies;

    private final Vocabulary vocabulary;
    private final LanguageProfile language;
    private final LemmaRepairer lemmaRepairer;

    private final IntArrayList sentenceStarts = IntArrayList.of(0);
    private final List<TokenTypeInfo> typeInfos = new ArrayList<>();
    private SymbolTable typeTable = new SymbolTable();
    /** Indexes in {@link #typeInfos}. */
    private int[] types = new int[0];

    private int size;

    /** Keeps the JIT compiler from eliminating the loads in {@link #prefetch}. */
    @SuppressWarnings("UnusedVariable")
    private int prefetchChecksum;

    public TokenBuffer(Vocabulary vocabulary, LanguageProfile language, LemmaRepairer lemmaRepairer) {
        this.vocabulary = vocabulary;
        this.language = language;
        this.lemmaRepairer = lemmaRepairer;

        this.dependencies = new DependencyNormalizer(vocabulary, this);
    }

    /** Appends the sentences of {@code block} at {@code sentenceIndexes}, in that order. An index may be repeated. */
    public void addSentences(SentenceBlock block, IntList sentenceIndexes) {
        // These tables are indexed by the block's type numbers, and are small enough to stay in the CPU cache.
        int[] typeTranslation = internTypes(block);
        int[] lemmaByType = new int[typeTranslation.length];
        int[] tagByType = new int[typeTranslation.length];
        byte[] uposByType = new byte[typeTranslation.length];
        for (int type = 0; type < typeTranslation.length; type++) {
            TokenTypeInfo info = typeInfos.get(typeTranslation[type]);
            lemmaByType[type] = info.lemma;
            tagByType[type] = info.tag;
            uposByType[type] = (byte) info.upos.getCode();
        }
        int[] labelTranslation = new int[block.getLabelCount()];
        Arrays.setAll(labelTranslation, label -> dependencies.internLabel(block.getLabel(label)));
        for (int i = 0; i < sentenceIndexes.size(); i++) {
            int sentence = sentenceIndexes.getInt(i);
            int start = size;
            ensureCapacity(start + block.getSentenceLength(sentence));
            block.visitTokens(sentence, (type, head, label, hasSpaceAfter) -> {
                int token = size++;
                types[token] = typeTranslation[type];
                lemmas[token] = lemmaByType[type];
                tags[token] = tagByType[type];
                uposCodes[token] = uposByType[type];
                spaceAfter[token] = hasSpaceAfter;
                governors[token] = head == 0 ? -1 : start + head - 1;
                relations[token] = labelTranslation[label];
            });
            dependencies.normalizeSentence(start, size);
            sentenceStarts.add(size);
        }
    }

    /** The table is probed in a loop of its own, so that the cache misses overlap. */
    private int[] internTypes(SentenceBlock block) {
        long[] hashes = new long[block.getTypeCount()];
        for (int type = 0; type < hashes.length; type++) {
            ByteSource encoded = block.getType(type);
            hashes[type] = Hashes.of(encoded.array(), encoded.position(), encoded.remaining());
        }
        int[] indexes = new int[hashes.length];
        for (int type = 0; type < hashes.length; type++) {
            indexes[type] = typeTable.find(hashes[type]);
        }
        for (int type = 0; type < hashes.length; type++) {
            if (indexes[type] < 0) {
                indexes[type] = internType(block.getType(type));
            }
        }
        return indexes;
    }

    private int internType(ByteSource encodedType) {
        int index = typeTable.intern(encodedType);
        if (index == typeInfos.size()) {
            TokenType type = lemmaRepairer.repairToken(TokenType.read(encodedType));
            typeInfos.add(new TokenTypeInfo(type, vocabulary, language));
        }
        return index;
    }

    private void ensureCapacity(int tokenCount) {
        if (tokenCount > types.length) {
            types = IntArrays.grow(types, tokenCount);
            lemmas = Arrays.copyOf(lemmas, types.length);
            tags = Arrays.copyOf(tags, types.length);
            uposCodes = Arrays.copyOf(uposCodes, types.length);
            spaceAfter = Arrays.copyOf(spaceAfter, types.length);
            governors = Arrays.copyOf(governors, types.length);
            relations = Arrays.copyOf(relations, types.length);
        }
    }

    /**
     * Loads the tokens around {@code spans[from]} to {@code spans[to - 1]} into the CPU cache. The loads are independent,
     * so their cache misses overlap, which they cannot during extraction.
     */
    public void prefetch(long[] spans, int from, int to) {
        int checksum = 0;
        for (int i = from; i < to; i++) {
            int token = Span.getStart(spans[i]);
            int sentence = Span.getSentence(spans[i]);
            checksum += types[token] + tags[token] + uposCodes[token] + relations[token];
            checksum += lemmas[Math.max(0, token - 4)] + lemmas[Math.min(size - 1, token + 4)];
            checksum +=
                    governors[getSentenceStart(sentence)] + governors[token] + governors[getSentenceEnd(sentence) - 1];
        }
        for (int i = from; i < to; i++) {
            checksum += getTypeInfo(Span.getStart(spans[i])).form.hashCode();
        }
        prefetchChecksum += checksum;
    }

    /** Removes all sentences. The cache of token types is kept unless it exceeds {@link CacheLimits#MAX_TOKEN_TYPES}. */
    public void clear() {
        size = 0;
        sentenceStarts.size(1);
        if (typeInfos.size() > CacheLimits.MAX_TOKEN_TYPES) {
            typeInfos.clear();
            typeTable = new SymbolTable();
        }
    }

    /** Returns the number of tokens. */
    public int size() {
        return size;
    }

    /** Returns the number of cached token types. */
    public int getTypeCount() {
        return typeInfos.size();
    }

    public int getSentenceCount() {
        return sentenceStarts.size() - 1;
    }

    int getSentenceStart(int sentence) {
        return sentenceStarts.getInt(sentence);
    }

    int getSentenceEnd(int sentence) {
        return sentenceStarts.getInt(sentence + 1);
    }

    /** Returns the type of {@code token} as it is stored, before repair. */
    ByteSource getEncodedType(int token) {
        return typeTable.getBytes(types[token]);
    }

    int getType(int token) {
        return types[token];
    }

    TokenTypeInfo getTypeInfo(int token) {
        return typeInfos.get(types[token]);
    }

    /** Returns whether a hyphen and another token before {@code sentenceEnd} follow {@code token} without spaces. */
    boolean isFollowedByInnerHyphen(int token, int sentenceEnd) {
        return token + 2 < sentenceEnd
                && !spaceAfter[token]
                && !spaceAfter[token + 1]
                && getTypeInfo(token + 1).isHyphen;
    }

    boolean hasUpos(int token, Upos upos) {
        return uposCodes[token] == upos.getCode();
    }

    /** Equivalent to {@link Upos#isContent}, without loading the token's type. */
    boolean isContent(int token) {
        return uposCodes[token] <= Upos.ADV.getCode();
    }
}
