package org.lexstream.trends;

import java.util.List;
import org.lexstream.concordance.index.Citation;
import org.lexstream.text.Word;

/**
 * The trends of one period. Statistics are per lemma, over all classes; each {@code word} has its most frequent class.
 *
 * @param pastCoverage the estimated share of a new document's words that occur in the past
 */
public record TrendResults(
        TrendPeriod period,
        int documentCount,
        int pastDocumentCount,
        double pastCoverage,

        List<EmergingWord> emergingWords,
        List<Shift> shifts) {
    /**
     * A word that is new, or whose document frequency is far above the value that its past predicts.
     *
     * @param documentCount the document frequency in the period; a copied sentence counts for its first document
     * @param pastDocumentCount the same before the period; 0 if {@code firstCitation} is in the period
     * @param expectedDocumentCount the document frequency predicted from the past rate
     * @param sourceCount the number of distinct sources among the sampled documents; 0 if any source is unknown
     * @param score the Poisson deviance residual of the document frequency without duplicated text
     */
    public record EmergingWord(
            Word word,
            int documentCount,
            int pastDocumentCount,
            double expectedDocumentCount,
            int sourceCount,
            double score,
            Citation firstCitation) {}

    /**
     * A word whose contexts in the period differ from those in the past.
     *
     * @param distance the cosine distance between the two mean context vectors, from 0 to 1
     * @param significance the z-score of the difference, relative to a random permutation of the documents
     * @param pastCitations sentences with the contexts that decreased most
     * @param periodCitations sentences with the contexts that increased most
     */
    public record Shift(
            Word word,
            int documentCount,
            int pastDocumentCount,
            double distance,
            double significance,
            List<String> contextsGained,
            List<String> contextsLost,
            List<String> neighborsGained,
            List<Citation> pastCitations,
            List<Citation> periodCitations) {
        Shift withNeighborsGained(List<String> neighbors) {
            return new Shift(
                    word,
                    documentCount,
                    pastDocumentCount,
                    distance,
                    significance,
                    contextsGained,
                    contextsLost,
                    neighbors,
                    pastCitations,
                    periodCitations);
        }
    }
}
