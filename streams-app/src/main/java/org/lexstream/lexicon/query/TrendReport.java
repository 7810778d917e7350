package org.lexstream.lexicon.query;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.concordance.TimeInterval;
import org.lexstream.text.WordClass;
import org.lexstream.trends.ShiftKind;

/**
 * The new words and the semantic shifts of a period, with their evidence. {@link org.lexstream.trends.TrendResults}
 * defines the figures. The component names are JSON field names.
 *
 * @param reason why the report is empty, if the period has no documents or its baseline has too few
 * @param steps the first days of consecutive intervals; each {@code rates} list has the occurrences per million tokens in
 *     each of them, or null if it has no text
 * @param newWordCount number of new or surging words that pass the filters, before the limit is applied
 */
public record TrendReport(
        String from,
        String to,
        int documents,
        int pastDocuments,
        @Nullable String reason,
        TimeInterval interval,
        List<String> steps,
        int newWordCount,
        int shiftCount,
        List<NewWord> newWords,
        List<Shift> shifts) {
    /** A word that is new or surging. Its casing, neighbors and concepts are those of its entry, if it has one yet. */
    public record NewWord(
            String lemma,
            String display,
            WordClass pos,
            int documents,
            int pastDocuments,
            double expected,
            int sources,
            double score,
            boolean inDictionary,
            @Nullable Example first,
            List<String> neighbors,
            List<String> concepts,
            List<@Nullable Double> rates) {}

    /**
     * The share of one sense among the uses of a word.
     *
     * @param id null for a sense that is too recent or too rare to be published
     * @param shares one for each step; null where the word has no use
     */
    public record SenseShare(
            @Nullable String id,
            String label,
            boolean isNew,
            double pastShare,
            double periodShare,
            List<@Nullable Double> shares) {}

    /**
     * A word whose contexts have changed.
     *
     * @param display the lemma in its commonest casing
     * @param kind null if the word has no senses: a name, an adverb, a term of several words, or a word with few uses
     * @param senses empty unless the word has several
     */
    public record Shift(
            String lemma,
            String display,
            WordClass pos,
            int documents,
            int pastDocuments,
            double distance,
            double significance,
            List<String> contextsGained,
            List<String> contextsLost,
            List<String> neighborsGained,
            List<Example> before,
            List<Example> after,
            List<@Nullable Double> rates,
            @Nullable ShiftKind kind,
            List<SenseShare> senses) {}
}
