package org.lexstream.benchmark.retrieval;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Scorer;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.jspecify.annotations.Nullable;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.TokenType;

/** An in-memory BM25 index of a lexicon's documents, each without a tenth of its sentences, selected by hash. */
final class HeldOutIndex {
    static final String FIELD = "text";

    private static final int SENTENCES_PER_HELD_OUT = 10;
    private static final int MIN_SENTENCE_TOKENS = 12;
    private static final int MAX_RANK = 100;
    private static final int BUFFER_MEGABYTES = 256;

    /** A sentence, and the number of the document that it is missing from. */
    record HeldOutSentence(int documentId, List<Map.Entry<TokenType, Boolean>> tokens) {}

    private final Map<String, Integer> documentFrequencies = new HashMap<>();
    private final Analyzer analyzer;
    private final IndexSearcher searcher;
    private final List<HeldOutSentence> sentences = new ArrayList<>();

    HeldOutIndex(LexiconView view, Analyzer analyzer) throws IOException {
        this.analyzer = analyzer;
        Directory directory = new ByteBuffersDirectory();
        // This merge policy keeps documents in their order, so Lucene's ids are the insertion numbers.
        IndexWriterConfig config = new IndexWriterConfig(analyzer)
                .setMergePolicy(new LogDocMergePolicy())
                .setRAMBufferSizeMB(BUFFER_MEGABYTES);
        try (IndexWriter writer = new IndexWriter(directory, config)) {
            view.forEachDocument((_, document) -> addDocument(document.block(), writer));
            writer.forceMerge(1);
        }
        searcher = new IndexSearcher(DirectoryReader.open(directory));
        searcher.setQueryCache(null);
    }

    private void addDocument(SentenceBlock block, IndexWriter writer) {
        List<Integer> heldOutIndexes = IntStream.range(0, block.size())
                .filter(index -> block.getSentenceLength(index) >= MIN_SENTENCE_TOKENS)
                .boxed()
                .sorted(Comparator.comparingLong(block::getSentenceId))
                .limit(block.size() / SENTENCES_PER_HELD_OUT)
                .toList();
        for (int index : heldOutIndexes) {
            sentences.add(new HeldOutSentence(writer.getDocStats().maxDoc, KeyWordSelector.readTokens(block, index)));
        }
        Document document = new Document();
        String text = IntStream.range(0, block.size())
                .filter(index -> !heldOutIndexes.contains(index))
                .mapToObj(block::joinForms)
                .collect(Collectors.joining("\n"));
        document.add(new TextField(FIELD, text, Field.Store.NO));
        try {
            writer.addDocument(document);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    List<HeldOutSentence> getSentences() {
        return sentences;
    }

    /** Returns the lowest document frequency of the terms of {@code text}; the largest int if it has none. */
    int findLowestDocumentFrequency(String text) {
        try (TokenStream tokens = analyzer.tokenStream(FIELD, text)) {
            CharTermAttribute term = tokens.addAttribute(CharTermAttribute.class);
            int frequency = Integer.MAX_VALUE;
            for (tokens.reset(); tokens.incrementToken(); ) {
                frequency = Math.min(
                        frequency, documentFrequencies.computeIfAbsent(term.toString(), this::readDocumentFrequency));
            }
            tokens.end();
            return frequency;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private int readDocumentFrequency(String term) {
        try {
            return searcher.getIndexReader().docFreq(new Term(FIELD, term));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the score of {@code documentId}, or 0 if it does not match. */
    float computeScore(Query query, int documentId) throws IOException {
        Scorer scorer = searcher.createWeight(searcher.rewrite(query), ScoreMode.COMPLETE, 1)
                .scorer(searcher.getLeafContexts().getFirst());
        return scorer != null && scorer.iterator().advance(documentId) == documentId ? scorer.score() : 0;
    }

    /** Returns 1 over the rank of {@code documentId} in the results of {@code query}, or 0 past rank 100. */
    double computeReciprocalRank(Query query, int documentId) throws IOException {
        float score = computeScore(query, documentId);
        if (score == 0) {
            return 0;
        }
        RankCounter counter = new RankCounter(documentId, score);
        try {
            searcher.createWeight(searcher.rewrite(query), ScoreMode.TOP_SCORES, 1)
                    .bulkScorer(searcher.getLeafContexts().getFirst())
                    .score(counter, null, 0, DocIdSetIterator.NO_MORE_DOCS);
        } catch (CollectionTerminatedException _) {
            return 0;
        }
        return 1.0 / counter.rank;
    }

    /** Counts the documents that precede one, with Lucene's tie-break. It skips those with lower scores. */
    private static final class RankCounter implements LeafCollector {
        private final int documentId;
        private final float score;
        private @Nullable Scorable scorer;
        int rank = 1;

        RankCounter(int documentId, float score) {
            this.documentId = documentId;
            this.score = score;
        }

        @Override
        public void setScorer(Scorable current) throws IOException {
            scorer = current;
            current.setMinCompetitiveScore(score);
        }

        @Override
        public void collect(int otherId) throws IOException {
            float otherScore = Objects.requireNonNull(scorer).score();
            if (otherId != documentId
                    && (otherScore > score || (otherScore == score && otherId < documentId))
                    && ++rank > MAX_RANK) {
                throw new CollectionTerminatedException();
            }
        }
    }
}
