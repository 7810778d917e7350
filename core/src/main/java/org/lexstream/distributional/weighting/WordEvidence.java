package org.lexstream.distributional.weighting;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.ContextExtractor;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.counting.CooccurrenceRow;
import org.lexstream.distributional.counting.PairCounts;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The statistics of one word that the {@link EntryFilter} reads: its pseudo-contexts, adjacent lemmas and forms. */
final class WordEvidence {
    /** The share of a word's occurrences from which an adjacent lemma is fixed. */
    private static final double MIN_FIXED_SHARE = 0.75;

    /** The positions that {@link #hasFixedLemma} supports, by the label of their context kind. */
    private static final Map<String, Integer> OFFSETS = Map.of("p:-2", -2, "p:-1", -1, "p:+1", 1, "p:+2", 2);

    final Word word;
    final long frequency;
    long hyphenPartCount;
    long namePartCount;

    /** The occurrences as a term with content words at both ends. */
    long termCount;

    // A term's boundary lemmas can vary between occurrences, so their frequencies are averaged.
    private long firstFrequencySum;
    private long lastFrequencySum;
    private final Map<Integer, String> fixedLemmas = new HashMap<>();
    private final Map<String, Long> formCounts;

    WordEvidence(CooccurrenceRow row, long frequency, Vocabulary vocabulary, ContextMarginals marginals) {
        this.word = row.getWord();
        this.frequency = frequency;
        this.formCounts = row.getFormCounts();
        PairCounts pairs = row.getPairs();
        for (int i = 0; i < pairs.size(); i++) {
            long context = pairs.getContext(i);
            long count = pairs.getCount(i);
            Channel channel = vocabulary.getChannel(context);
            if (channel == Channel.STRUCTURE) {
                // The marginals date from the last full refresh, so the term's own frequency is a lower bound.
                long lemmaHash = vocabulary.getLemmas().getHash(Vocabulary.getLemma(context));
                long lemmaFrequency = Math.max(frequency, marginals.getLemmaFrequency(lemmaHash, WordClass.ALL));
                addStructure(vocabulary.getLabel(Vocabulary.getKind(context)), count, lemmaFrequency);
            } else if (channel == Channel.POSITION && count >= MIN_FIXED_SHARE * frequency) {
                fixedLemmas.put(
                        OFFSETS.getOrDefault(vocabulary.getLabel(Vocabulary.getKind(context)), 0),
                        vocabulary.getLemmas().getText(Vocabulary.getLemma(context)));
            }
        }
    }

    private void addStructure(String kind, long count, long lemmaFrequency) {
        if (kind.equals(ContextExtractor.HYPHEN_PART_KIND)) {
            hyphenPartCount += count;
        } else if (kind.equals(ContextExtractor.NAME_PART_KIND)) {
            namePartCount += count;
        } else if (kind.equals(ContextExtractor.TERM_FIRST_KIND)) {
            termCount += count;
            firstFrequencySum += count * lemmaFrequency;
        } else if (kind.equals(ContextExtractor.TERM_LAST_KIND)) {
            lastFrequencySum += count * lemmaFrequency;
        }
    }

    /** Returns whether the NPMI of the term's first and last lemma among {@code tokenCount} is at least {@code minNpmi}. */
    boolean hasCohesion(double minNpmi, double tokenCount) {
        double firstFrequency = (double) firstFrequencySum / termCount;
        double lastFrequency = (double) lastFrequencySum / termCount;
        double pmi = StrictMath.log(frequency * tokenCount / (firstFrequency * lastFrequency));
        return pmi >= minNpmi * StrictMath.log(tokenCount / frequency);
    }

    /** Returns whether the lemma at {@code offset}, from -2 to 2, is the same in most occurrences and satisfies {@code predicate}. */
    boolean hasFixedLemma(int offset, Predicate<String> predicate) {
        String lemma = fixedLemmas.get(offset);
        return lemma != null && predicate.test(lemma);
    }

    /** Returns the fraction of the occurrences whose form, in its original case, satisfies {@code predicate}. */
    double computeFormShare(Predicate<String> predicate) {
        long count = 0;
        for (Map.Entry<String, Long> form : formCounts.entrySet()) {
            count += predicate.test(form.getKey()) ? form.getValue() : 0;
        }
        return (double) count / frequency;
    }

    /** Returns the normalized form with the most occurrences in one casing. */
    String findMainForm() {
        return Word.normalize(
                Profile.FormCount.sortByCount(formCounts).getFirst().text());
    }
}
