package org.lexstream.http.page;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.avro.Document;
import org.lexstream.avro.Token;
import org.lexstream.testing.DatedCorpus;
import org.lexstream.testing.SyntheticCorpus;

/** The dated synthetic corpus, with some of its words replaced by the real ones that the browser tests look up. */
final class PageCorpus {
    /** Entries admit no angle brackets, but a browser would decode these references if they were inserted as HTML. */
    static final String LEMMA_WITH_MARKUP = "x&ltb&gt'c";

    private static final LocalDate TREND_PERIOD_START = LocalDate.of(2020, 12, 1);

    /** The noun "bank" replaces nouns of two topics, which gives it two senses. */
    private static final Map<String, String> LEMMAS = Map.ofEntries(
            Map.entry("nounaa", "tariff"),
            Map.entry("nounab", "sanction"),
            Map.entry("nounba", "attorney"),
            Map.entry("nounbb", "lawyer"),
            Map.entry("nounca", "worker"),
            Map.entry("nounda", "increase"),
            Map.entry("nounea", "bank"),
            Map.entry("nounfa", "bank"),
            Map.entry("verbaa", "impose"),
            Map.entry("verbba", "wound"),
            Map.entry("verbbb", "injure"),
            Map.entry("verbca", "wind"),
            Map.entry("verbab", "sanction"),
            Map.entry("noundb", "decrease"),
            Map.entry("nouncb", "orbán"));

    private PageCorpus() {}

    static Map<String, Document> createDocuments() {
        Map<String, Document> documents = new LinkedHashMap<>(DatedCorpus.createDocuments());
        documents.keySet().removeIf(id -> id.startsWith("doc-2019-06") || id.startsWith("doc-2019-07"));
        SyntheticCorpus corpus = new SyntheticCorpus(7);
        for (int index = 0; index < 80; index++) {
            boolean isInPeriod = index >= 60;
            LocalDate date = isInPeriod
                    ? TREND_PERIOD_START.plusDays(index - 60)
                    : LocalDate.of(2020, 1, 1).plusDays(5L * index);
            List<SyntheticCorpus.GeneratedSentence> sentences = new ArrayList<>(corpus.generateSentences(12));
            // The noun "virus" moves to another topic in the last month. A shift needs two sources.
            sentences.addAll(corpus.generateSentencesWith("virus", isInPeriod ? 3 : 2, 3));
            documents.put("daily-" + index, createDocument(sentences, index % 2 == 0 ? "The Daily" : "The Post", date));
        }
        documents.values().forEach(document -> replaceLemmas(document, LEMMAS));
        Document withMarkup = createDocument(
                corpus.generateSentencesWith(LEMMA_WITH_MARKUP, 20), "<u>Times</u>", LocalDate.of(2020, 4, 2));
        withMarkup.setUrl("javascript:alert(1)");
        documents.put("<b>markup</b>", withMarkup);
        return documents;
    }

    static Document createDocument(List<SyntheticCorpus.GeneratedSentence> sentences, String source, LocalDate date) {
        Document document = SyntheticCorpus.createDocument(sentences);
        document.setSource(source);
        document.setDate(date);
        return document;
    }

    private static void replaceLemmas(Document document, Map<String, String> replacements) {
        document.getSentences().stream()
                .flatMap(sentence -> sentence.getTokens().stream())
                .forEach(token -> replaceLemma(token, replacements));
    }

    private static void replaceLemma(Token token, Map<String, String> replacements) {
        String lemma = replacements.get(token.getLemma());
        if (lemma != null) {
            token.setLemma(lemma);
            token.setForm(
                    switch (token.getXpos()) {
                        case "NNS" -> lemma + "s";
                        case "VBD" -> lemma.equals("wind") ? "wound" : lemma.replaceFirst("e?$", "ed");
                        default -> lemma;
                    });
        }
    }
}
