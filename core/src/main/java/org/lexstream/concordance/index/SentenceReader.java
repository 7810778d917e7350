package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.StoredDocument;
import org.lexstream.text.Upos;

/** Reads the sentences of occurrences from the stored documents. Not thread-safe. */
public final class SentenceReader {
    /**
     * A token of the collocate that {@link #findCollocate} looked for.
     *
     * @param link the function words that join it to the word, such as "at the" or "to"; may be empty
     */
    public record CollocateToken(int offset, String form, String lemma, Upos upos, String link) {}

    private final IndexStorage storage;
    private @Nullable SentenceAnalyzer analyzer;
    private @Nullable CollocateExtractor extractor;
    private @Nullable String lastKey;
    private @Nullable StoredDocument lastDocument;

    SentenceReader(IndexStorage storage) {
        this.storage = storage;
    }

    /**
     * Returns the record of {@code occurrence}; empty if its sentence was withdrawn since the query started.
     * Consecutive occurrences in one record cost one read.
     */
    public Optional<StoredDocument> findDocument(Occurrence occurrence) {
        return findDocument(occurrence.toCitation());
    }

    /** Returns the record of {@code citation}; empty if it no longer has that sentence. */
    public Optional<StoredDocument> findDocument(Citation citation) {
        if (!citation.recordKey().equals(lastKey)) {
            lastKey = citation.recordKey();
            lastDocument = storage.findRecord(lastKey);
        }
        return Optional.ofNullable(lastDocument).filter(document -> hasSentence(document.block(), citation));
    }

    private static boolean hasSentence(SentenceBlock block, Citation citation) {
        int sentence = citation.sentenceIndex();
        return sentence < block.size() && SentenceIds.computeId(block, sentence) == citation.sentenceId();
    }

    /** Returns the token with {@code key} that {@code occurrence} has in {@code relation}; empty if it was withdrawn. */
    public Optional<CollocateToken> findCollocate(Occurrence occurrence, Relation relation, long key) {
        StoredDocument document = findDocument(occurrence).orElse(null);
        if (document == null) {
            return Optional.empty();
        }
        if (analyzer == null || extractor == null) {
            analyzer = storage.createAnalyzer();
            extractor = new CollocateExtractor(analyzer);
        }
        SentenceAnalyzer tokens = analyzer;
        List<Relation> relations = extractor.getRelations();
        tokens.load(document.block().select(IntList.of(occurrence.getSentenceIndex())));
        List<CollocateToken> found = new ArrayList<>();
        extractor.extract(0, (token, relationIndex, collocate) -> {
            if (token >= occurrence.getStart()
                    && token < occurrence.getEnd()
                    && relations.get(relationIndex).equals(relation)
                    && IndexKeys.ofToken(tokens, collocate) == key) {
                found.add(new CollocateToken(
                        collocate,
                        tokens.getForm(collocate),
                        tokens.getLemma(collocate),
                        tokens.getUpos(collocate),
                        findLink(tokens, relation, token, collocate)));
            }
        });
        return found.stream().findFirst();
    }

    private static String findLink(SentenceAnalyzer tokens, Relation relation, int word, int collocate) {
        int previous = Math.max(word, collocate) - 1;
        return switch (relation.role()) {
            case PREPOSITION_BEFORE ->
                collocate < word
                                && isPreposition(tokens, collocate + 1, relation)
                                && !tokens.getNormalizedForm(collocate + 1).endsWith("'")
                        ? tokens.getNormalizedForm(collocate + 1)
                        : "";
            case PREPOSITION_AFTER -> {
                boolean hasArticle = collocate > 1
                        && tokens.getLanguage()
                                .termRules()
                                .articles()
                                .contains(tokens.getNormalizedForm(collocate - 1));
                if (collocate > 0 && isPreposition(tokens, collocate - 1, relation)) {
                    yield tokens.getNormalizedForm(collocate - 1);
                }
                yield hasArticle && isPreposition(tokens, collocate - 2, relation)
                        ? tokens.getNormalizedForm(collocate - 2) + " " + tokens.getNormalizedForm(collocate - 1)
                        : "";
            }
            case COMPLEMENT, COMPLEMENT_OF ->
                tokens.getUpos(previous) == Upos.PART && tokens.getUpos(previous + 1) == Upos.VERB
                        ? tokens.getLemma(previous)
                        : "";
            default -> "";
        };
    }

    private static boolean isPreposition(SentenceAnalyzer tokens, int token, Relation relation) {
        return tokens.getLanguage()
                .termRules()
                .getBasePreposition(tokens.getLemma(token))
                .equals(relation.preposition());
    }
}
