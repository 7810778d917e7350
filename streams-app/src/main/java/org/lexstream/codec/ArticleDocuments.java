package org.lexstream.codec;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.lexstream.annotation.AnnotatedSentence;
import org.lexstream.annotation.AnnotatedToken;
import org.lexstream.annotation.Annotator;
import org.lexstream.avro.Article;
import org.lexstream.feeds.format.MarkupText;
import org.lexstream.text.StoredDocument.Provenance;

/** Converts an article into records of the {@code sentences} topic. */
public final class ArticleDocuments {
    /** A token's Avro size is estimated as this overhead plus {@link #BYTES_PER_FORM_CHAR} for its form and lemma. */
    private static final int TOKEN_OVERHEAD_BYTES = 14;

    private static final long BYTES_PER_FORM_CHAR = 3;

    private ArticleDocuments() {}

    /**
     * Annotates the title and text of {@code article}. Returns no Avro documents if it is in another language than the
     * annotator's, and at least one otherwise.
     *
     * @param partBytes the estimated size at which the next sentence starts a new part
     */
    public static List<byte[]> encodeParts(Article article, Annotator annotator, int partBytes) {
        String text = joinTitleAndText(article);
        if (!annotator.isInLanguage(text, article.getLanguage())) {
            return List.of();
        }
        Provenance provenance = new Provenance(article.getSource(), article.getUrl(), article.getDate());
        AvroDocumentWriter writer = new AvroDocumentWriter();
        List<byte[]> parts = new ArrayList<>();
        long estimatedBytes = 0;
        for (AnnotatedSentence sentence : annotator.annotateText(text)) {
            if (estimatedBytes >= partBytes) {
                parts.add(writer.finishRecord(provenance, false));
                estimatedBytes = 0;
            }
            writer.addSentence(sentence);
            for (AnnotatedToken token : sentence.tokens()) {
                estimatedBytes += TOKEN_OVERHEAD_BYTES
                        + BYTES_PER_FORM_CHAR * token.form().length();
            }
        }
        parts.add(writer.finishRecord(provenance, !article.getContinued()));
        return List.copyOf(parts);
    }

    private static String joinTitleAndText(Article article) {
        String text = MarkupText.stripMarkup(article.getText());
        String title =
                MarkupText.stripMarkup(Objects.toString(article.getTitle(), "")).strip();
        return text.stripLeading().startsWith(title) ? text : title + "\n\n" + text;
    }
}
