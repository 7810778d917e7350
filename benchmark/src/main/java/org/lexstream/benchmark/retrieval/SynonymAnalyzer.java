package org.lexstream.benchmark.retrieval;

import java.io.IOException;
import java.io.StringReader;
import java.text.ParseException;
import java.util.HashSet;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.analysis.synonym.SynonymGraphFilter;
import org.apache.lucene.analysis.synonym.SynonymMap;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import org.jspecify.annotations.Nullable;

/** Lucene's English analysis, with an optional synonym filter between the stop filter and the stemmers, as the manual sets it up. */
final class SynonymAnalyzer extends Analyzer {
    private final @Nullable SynonymMap synonyms;
    private final boolean isStemming;

    private SynonymAnalyzer(@Nullable SynonymMap synonyms, boolean isStemming) {
        this.synonyms = synonyms;
        this.isStemming = isStemming;
    }

    /** Creates an analyzer with {@code rules}, which are in Solr's format and may be empty. */
    static SynonymAnalyzer create(String rules) throws IOException, ParseException {
        SolrSynonymParser parser = new SolrSynonymParser(true, true, new SynonymAnalyzer(null, false));
        parser.parse(new StringReader(rules));
        return new SynonymAnalyzer(rules.isBlank() ? null : parser.build(), true);
    }

    /** Returns the parts of {@code text} that a rule of {@code analyzer} matches. */
    static Set<String> findMatchedPhrases(Analyzer analyzer, String text) throws IOException {
        Set<String> phrases = new HashSet<>();
        try (TokenStream tokens = analyzer.tokenStream("", text)) {
            OffsetAttribute offsets = tokens.addAttribute(OffsetAttribute.class);
            TypeAttribute type = tokens.addAttribute(TypeAttribute.class);
            for (tokens.reset(); tokens.incrementToken(); ) {
                if (type.type().equals(SynonymGraphFilter.TYPE_SYNONYM)) {
                    phrases.add(text.substring(offsets.startOffset(), offsets.endOffset()));
                }
            }
            tokens.end();
        }
        return phrases;
    }

    @Override
    protected TokenStreamComponents createComponents(String fieldName) {
        Tokenizer tokenizer = new StandardTokenizer();
        TokenStream tokens = new StopFilter(new LowerCaseFilter(tokenizer), EnglishAnalyzer.ENGLISH_STOP_WORDS_SET);
        if (synonyms != null) {
            tokens = new SynonymGraphFilter(tokens, synonyms, false);
        }
        return new TokenStreamComponents(
                tokenizer, isStemming ? new PorterStemFilter(new EnglishPossessiveFilter(tokens)) : tokens);
    }
}
