package org.lexstream.lexicon.query;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.lexstream.config.Settings;
import org.lexstream.curation.CurationDecision;
import org.lexstream.io.Plurals;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Determines which condition for an entry a word fails, and describes it to the user. Thread-safe. */
final class MissingEntryExplainer {
    private final LexiconView view;

    MissingEntryExplainer(LexiconView view) {
        this.view = view;
    }

    /** Returns the reason for the most frequent of {@code candidates}, none of which has an entry. */
    String explainMissingEntry(String text, List<Word> candidates) {
        Word mostFrequent = null;
        long maxFrequency = 0;
        for (Word candidate : candidates) {
            long frequency = view.getFrequency(candidate);
            if (frequency > maxFrequency) {
                mostFrequent = candidate;
                maxFrequency = frequency;
            }
        }
        if (mostFrequent == null) {
            return "'%s' has not been seen as a noun, proper noun, verb, adjective or adverb".formatted(text);
        }
        return "%s (%s) has no list: %s"
                .formatted(mostFrequent.lemma(), mostFrequent.pos(), describeCause(mostFrequent, maxFrequency));
    }

    private String describeCause(Word word, long frequency) {
        Optional<CurationDecision> blockingDecision = view.loadWordRules().findBlockingDecision(word);
        if (blockingDecision.isPresent()) {
            return "a maintainer decided to " + blockingDecision.get().describe();
        }
        String seen = "seen " + Plurals.formatCount(frequency, "time");
        int threshold = view.getSettings().get(Settings.THRESHOLD);
        if (frequency < threshold) {
            long tokenCount = view.getReplica().getRefreshStatus().completedTokens();
            long missingTokenCount = tokenCount * (threshold - frequency) / frequency;
            return seen + ", needs " + threshold
                    + (missingTokenCount == 0
                            ? ""
                            : String.format(
                                    Locale.ROOT,
                                    " (at this rate, about %,d more tokens of text)",
                                    new BigDecimal(missingTokenCount, new MathContext(2)).longValue()));
        }
        if (!Character.isLetter(word.lemma().codePointAt(0))) {
            return seen + ", but an entry must start with a letter";
        }
        if (!view.getReplica().getRefreshStatus().exact()) {
            return seen + "; it may get one at the next full refresh";
        }
        if (view.findProfile(word).isPresent()) {
            return seen + ", but it shares no context of positive weight with another entry of its class";
        }
        if (word.pos() == WordClass.PROPN) {
            return seen
                    + ", but mostly inside longer names, as a capitalized common word, or too rarely for a name of several words";
        }
        if (word.lemma().contains(" ")) {
            return seen
                    + ", but it is too rare for a term, is part of a longer one, or the association (NPMI) of its words is too low";
        }
        return seen
                + ", but mostly in a hyphenated word, as a probable tagging error, or in no context of positive weight";
    }
}
