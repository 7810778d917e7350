package org.lexstream.lexicon.export;

/** The values of {@code export --format}. */
public enum ExportFormat {
    /** One row for each neighbor of each entry. */
    TSV,
    /** One JSON object for each entry. */
    JSONL,
    /** Synonym rules for Solr, Elasticsearch and OpenSearch. */
    SOLR,
    /** Conceptual vectors in the text format of word2vec. */
    WORD2VEC,
    /** Dense vectors from the corpus, in the same format. */
    EMBEDDINGS
}
