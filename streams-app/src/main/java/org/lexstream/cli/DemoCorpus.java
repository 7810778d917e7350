package org.lexstream.cli;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.lexstream.annotation.AnnotatedSentence;
import org.lexstream.annotation.Annotator;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.WordNet;
import org.lexstream.text.WordClass;

/** WordNet's glosses and examples as a corpus of {@link #DOCUMENT_COUNT} documents. */
final class DemoCorpus {
    static final int DOCUMENT_COUNT = 2_000;

    private final CompletableFuture<Annotator> annotator;
    private final CompletableFuture<List<String>> texts;

    private DemoCorpus(CompletableFuture<Annotator> annotator, CompletableFuture<List<String>> texts) {
        this.annotator = annotator;
        this.texts = texts;
    }

    /** Starts loading WordNet and the English models in the background. */
    static DemoCorpus loadAsync() {
        return new DemoCorpus(
                CompletableFuture.supplyAsync(() -> Annotator.of("en")),
                CompletableFuture.supplyAsync(DemoCorpus::buildTexts));
    }

    /** Annotates the documents from {@code fromIndex}, inclusive, to {@code toIndex}, and returns them by id. */
    Map<String, Document> annotateDocuments(int fromIndex, int toIndex) {
        List<Document> documents = texts.join().subList(fromIndex, toIndex).parallelStream()
                .map(this::annotateText)
                .toList();
        Map<String, Document> documentsById = new LinkedHashMap<>();
        for (int index = fromIndex; index < toIndex; index++) {
            documentsById.put("wordnet-" + index, documents.get(index - fromIndex));
        }
        return documentsById;
    }

    private Document annotateText(String text) {
        List<Sentence> sentences = annotator.join().annotateText(text).stream()
                .map(DemoCorpus::toAvroSentence)
                .toList();
        return new Document(sentences, "WordNet 3.0", null, null, true);
    }

    /** Leaves the sentence's {@code text} field null, since the forms and spaces reproduce it. */
    private static Sentence toAvroSentence(AnnotatedSentence sentence) {
        return new Sentence(
                sentence.tokens().stream()
                        .map(token -> new Token(
                                token.form(), token.lemma(), token.upos().name(), null, null, null, token.spaceAfter()))
                        .toList(),
                null);
    }

    /** Distributes the synsets round-robin, so that any range of documents covers all topics. */
    static List<String> buildTexts() {
        List<StringBuilder> builders =
                Stream.generate(StringBuilder::new).limit(DOCUMENT_COUNT).toList();
        int synsetCount = 0;
        for (WordClass pos : WordNet.CLASSES) {
            for (Synset synset : WordNet.readSynsets(pos)) {
                StringBuilder text = builders.get(synsetCount % DOCUMENT_COUNT);
                text.append(synset.extractDefinition()).append("\n\n");
                synset.extractExamples().forEach(example -> text.append(example).append("\n\n"));
                synsetCount++;
            }
        }
        return builders.stream().map(StringBuilder::toString).toList();
    }
}
