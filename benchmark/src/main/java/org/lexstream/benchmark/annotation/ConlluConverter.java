package org.lexstream.benchmark.annotation;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.PrintWriter;
import org.lexstream.annotation.Annotator;
import org.lexstream.avro.Article;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.codec.ArticleDocuments;
import org.lexstream.lexicon.ingest.FileIngester;
import org.lexstream.lexicon.ingest.IngestOptions;
import org.lexstream.lexicon.ingest.InputFiles;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;

/**
 * Annotates articles and writes CoNLL-U, so that another system can be run on the same lemmas. Usage:
 * {@code ConlluConverter LANGUAGE < articles.jsonl > out.conllu}.
 */
public final class ConlluConverter {
    private ConlluConverter() {}

    public static void main(String[] args) {
        Annotator annotator = Annotator.of(args[0]);
        PrintWriter out = new PrintWriter(System.out, false, UTF_8);
        AvroSerde<Article> serde = new AvroSerde<>(Article.class);
        AvroSerde<Document> documentSerde = new AvroSerde<>(Document.class);
        new FileIngester(IngestOptions.DEFAULT, args[0], new FileIngester.Listener() {
                    @Override
                    public void onRecord(Topic topic, String key, byte[] value) {
                        for (byte[] part :
                                ArticleDocuments.encodeParts(serde.decode(value), annotator, Integer.MAX_VALUE)) {
                            out.print("# newdoc id = " + key + "\n");
                            documentSerde.decode(part).getSentences().forEach(sentence -> printSentence(sentence, out));
                        }
                    }

                    @Override
                    public void onMessage(String message) {
                        System.err.println(message);
                    }
                })
                .ingestFile(InputFiles.STANDARD_INPUT);
        out.flush();
    }

    private static void printSentence(Sentence sentence, PrintWriter out) {
        int tokenId = 0;
        for (Token token : sentence.getTokens()) {
            tokenId++;
            out.print(tokenId + "\t" + token.getForm() + "\t" + token.getLemma() + "\t" + token.getUpos());
            out.print("\t_\t_\t_\t_\t_\t" + (token.getSpaceAfter() ? "_" : "SpaceAfter=No") + "\n");
        }
        out.print("\n");
    }
}
