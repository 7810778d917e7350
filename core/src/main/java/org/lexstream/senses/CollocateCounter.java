package org.lexstream.senses;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.floats.FloatArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Stream;
import org.lexstream.concordance.index.DictionaryEntry;
import org.lexstream.distributional.embeddings.DenseVectors;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Counts the content words around the occurrences of each sense, to find those that describe it. Not thread-safe. */
final class CollocateCounter {
    private static final int MAX_COLLOCATES = 10;

    /** Shorter lemmas are mostly abbreviations and parts of hyphenated words. */
    private static final int MIN_LEMMA_LENGTH = 3;

    private static final int MAX_LEMMA_LENGTH = 40;

    /** A collocate needs this many records, unless the sample has few. */
    private static final int MIN_RECORDS = 3;

    /** The weight of a lemma that is too rare for the model. */
    private static final float RARE_WORD_WEIGHT = 8;

    private record Candidate(Word word, float score) {}

    private final Set<String> stopWords;

    /** The index of each token code in {@link #codes} plus 1, or 0. It is cleared after each call. */
    private int[] slotsByCode = new int[0];

    private final IntArrayList codes = new IntArrayList();

    /** For each slot, the summed proximity in each sense. */
    private final FloatArrayList proximities = new FloatArrayList();

    /** For each slot, a bit for each record that has the word. Records may share a bit. */
    private final LongArrayList recordBits = new LongArrayList();

    CollocateCounter(Set<String> stopWords) {
        this.stopWords = stopWords;
    }

    /**
     * Returns the typical nouns, verbs and adjectives of each sense, the best first. No lemma is in two lists.
     *
     * @param recordNumbers as for {@link SenseClusterer}
     */
    List<List<Word>> findCollocates(
            SentenceSample sample, int[] labels, int senseCount, int[] recordNumbers, ContextModel model) {
        countWords(sample, labels, senseCount, recordNumbers);
        int minRecordCount =
                Math.min(MIN_RECORDS, Arrays.stream(recordNumbers).max().orElse(0) / MIN_RECORDS);
        int[] sizes = new int[senseCount];
        Arrays.stream(labels).forEach(label -> sizes[label]++);
        List<List<Candidate>> candidates = Stream.<List<Candidate>>generate(ArrayList::new)
                .limit(senseCount)
                .toList();
        float[] rates = new float[senseCount];
        ContextRows rows = sample.getTable().getContextRows(model);
        for (int slot = 0; slot < codes.size(); slot++) {
            int code = codes.getInt(slot);
            slotsByCode[code] = 0;
            if (Long.bitCount(recordBits.getLong(slot)) >= minRecordCount) {
                float rateSum = 0;
                for (int sense = 0; sense < senseCount; sense++) {
                    rates[sense] = proximities.getFloat(slot * senseCount + sense) / sizes[sense];
                    rateSum += rates[sense];
                }
                int sense = DenseVectors.findMaxIndex(rates);
                float purity = rates[sense] / rateSum;
                int row = rows.findRow(ContextSlot.NEARBY, code);
                float weight = row < 0 ? RARE_WORD_WEIGHT : model.getWeight(row);
                DictionaryEntry entry = sample.getTable().getEntry(code);
                WordClass pos = requireNonNull(entry.pos());
                if (SenseInducer.CLASSES.contains(pos)) {
                    candidates
                            .get(sense)
                            .add(new Candidate(
                                    new Word(entry.lemma(), pos), rates[sense] * purity * purity * weight * weight));
                }
            }
        }
        Set<String> usedLemmas = new HashSet<>(Set.of(
                sample.getTable().getEntry(sample.getCode(sample.getTarget(0))).lemma()));
        return candidates.stream().map(list -> selectBest(list, usedLemmas)).toList();
    }

    private void countWords(SentenceSample sample, int[] labels, int senseCount, int[] recordNumbers) {
        slotsByCode = IntArrays.grow(slotsByCode, sample.getTable().getCodeLimit());
        codes.clear();
        proximities.clear();
        recordBits.clear();
        for (int sentence = 0; sentence < sample.size(); sentence++) {
            int target = sample.getTarget(sentence);
            for (int token = sample.getWindowStart(sentence), end = sample.getWindowEnd(sentence);
                    token < end;
                    token++) {
                int code = sample.getCode(token);
                if (TokenTable.isContent(code) && !sample.isNextToHyphen(sentence, token)) {
                    if (slotsByCode[code] == 0) {
                        codes.add(code);
                        slotsByCode[code] = codes.size();
                        recordBits.add(0);
                        for (int sense = 0; sense < senseCount; sense++) {
                            proximities.add(0);
                        }
                    }
                    int slot = slotsByCode[code] - 1;
                    proximities.elements()[slot * senseCount + labels[sentence]] +=
                            SentenceSample.getProximity(token - target);
                    recordBits.elements()[slot] |= 1L << recordNumbers[sentence];
                }
            }
        }
    }

    private List<Word> selectBest(List<Candidate> candidates, Set<String> usedLemmas) {
        PriorityQueue<Candidate> queue = new PriorityQueue<>((first, second) -> first.score == second.score
                ? first.word.compareTo(second.word)
                : Float.compare(second.score, first.score));
        queue.addAll(candidates);
        List<Word> words = new ArrayList<>();
        while (words.size() < MAX_COLLOCATES && !queue.isEmpty()) {
            Word word = queue.remove().word;
            if (isReadable(word.lemma()) && usedLemmas.add(word.lemma())) {
                words.add(word);
            }
        }
        return words;
    }

    private boolean isReadable(String lemma) {
        return lemma.length() >= MIN_LEMMA_LENGTH
                && lemma.length() <= MAX_LEMMA_LENGTH
                && Character.isLetter(lemma.codePointAt(0))
                && !stopWords.contains(lemma);
    }
}
