package org.lexstream.http.routes;

import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.AnalyzerWrapper;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.QueryBuilder;

/** Lucene with English stemming and stop words, and a synonym file applied to queries. */
final class LuceneSynonymSearch {
    private LuceneSynonymSearch() {}

    static boolean matchesDocument(Path synonyms, String query, String document) throws IOException, ParseException {
        try (Analyzer english = new EnglishAnalyzer();
                Reader rules = Files.newBufferedReader(synonyms);
                IndexWriter indexWriter = new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(english))) {
            SolrSynonymParser parser = new SolrSynonymParser(true, false, english);
            parser.parse(rules);
            indexWriter.addDocument(List.of(new TextField("text", document, Field.Store.NO)));
            try (DirectoryReader reader = DirectoryReader.open(indexWriter);
                    Analyzer synonymAnalyzer = createSynonymAnalyzer(parser.build())) {
                return new IndexSearcher(reader)
                                .count(new QueryBuilder(synonymAnalyzer).createBooleanQuery("text", query))
                        > 0;
            }
        }
    }

    private static Analyzer createSynonymAnalyzer(SynonymMap rules) {
        Analyzer english = new EnglishAnalyzer();
        return new AnalyzerWrapper(Analyzer.GLOBAL_REUSE_STRATEGY) {
            @Override
            protected Analyzer getWrappedAnalyzer(String field) {
                return english;
            }

            @Override
            protected TokenStreamComponents wrapComponents(String field, TokenStreamComponents components) {
                return new TokenStreamComponents(
                        components.getSource(), new SynonymGraphFilter(components.getTokenStream(), rules, false));
            }
        };
    }
}
