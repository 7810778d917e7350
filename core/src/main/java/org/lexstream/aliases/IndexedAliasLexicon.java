package org.lexstream.aliases;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.text.Word;

/** An {@link AliasLexicon} on the neighbor index. Valid while its {@code reader} is open. Not thread-safe. */
public final class IndexedAliasLexicon implements AliasLexicon {
    /** The queries that the index cannot answer. */
    public record Sources(
            ConceptSpace space, Function<String, List<Word>> wordsByForm, ToLongFunction<Word> frequencies) {}

    private final IndexReader reader;
    private final Sources sources;

    public IndexedAliasLexicon(IndexReader reader, Sources sources) {
        this.reader = reader;
        this.sources = sources;
    }

    public @Nullable Term findTerm(long wordId) {
        IndexedWord word = reader.findWord(wordId);
        return word == null ? null : toTerm(word);
    }

    @Override
    public @Nullable Term findTerm(Word word) {
        return findTerm(word.computeId());
    }

    @Override
    public List<Term> findNeighbors(Word word, int maxCount) {
        return Arrays.stream(reader.getInitialNeighbors(word.computeId()).wordIds())
                .limit(maxCount)
                .boxed()
                .flatMap(id -> Stream.ofNullable(findTerm(id)))
                .toList();
    }

    @Override
    public List<Term> findSameSpellingKey(Word word) {
        IndexedWord indexed = reader.findWord(word.computeId());
        if (indexed == null) {
            return List.of();
        }
        return reader.findBySpellingKey(indexed.getSpelling().getKey()).stream()
                .filter(other -> other.getWord().pos() == word.pos() && other.getId() != indexed.getId())
                .map(IndexedAliasLexicon::toTerm)
                .toList();
    }

    @Override
    public List<Word> findWordsByForm(String form) {
        return sources.wordsByForm().apply(form);
    }

    @Override
    public long getFrequency(Word word) {
        return sources.frequencies().applyAsLong(word);
    }

    @Override
    public @Nullable Headword findHeadword(Word word) {
        return sources.space().findHeadword(word);
    }

    private static Term toTerm(IndexedWord word) {
        return new Term(word.getWord(), word.getFrequency(), word.getForms());
    }
}
