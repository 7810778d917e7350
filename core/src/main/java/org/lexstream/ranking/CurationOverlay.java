package org.lexstream.ranking;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.curation.CurationRules;
import org.lexstream.curation.LexicalRelation;
import org.lexstream.curation.PairOverride;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.distributional.weighting.ProfileBuilder;
import org.lexstream.io.InputLimits;
import org.lexstream.text.Word;

/** Applies {@link CurationRules} to ranked and labeled entries. Valid while {@code reader} is open. */
record CurationOverlay(CurationRules rules, IndexReader reader) {
    /** Returns the word to publish under {@code id}, or null if it is unknown, blocked or an incorrect lemma. */
    @Nullable
    Word findPublishedWord(long id) {
        IndexedWord indexed = reader.findWord(id);
        Word word = indexed == null ? rules.findCorrectionTarget(id) : indexed.getWord();
        if (word == null
                || rules.isBlocked(word)
                || !rules.getCorrectedWord(word).equals(word)) {
            return null;
        }
        return word;
    }

    /**
     * Returns the indexed word that supplies the neighbors of {@code word}: the word itself, or else its most frequent
     * incorrect lemma. Returns null if none of them has a profile.
     */
    @Nullable
    IndexedWord findSourceWord(Word word) {
        IndexedWord indexed = reader.findWord(word.computeId());
        if (indexed != null) {
            return indexed;
        }
        return findIncorrectLemmas(word)
                .max(Comparator.comparingLong(IndexedWord::getFrequency))
                .orElse(null);
    }

    /** Returns the curated entry of {@code word}, given the entry of its {@linkplain #findSourceWord source word}. */
    RankedEntry applyRules(Word word, RankedEntry source) {
        List<Profile.FormCount> forms = rules.getIncorrectLemmas(word).isEmpty() ? source.forms() : mergeForms(word);
        List<RankedNeighbor> neighbors = hasRules(word, source.neighbors())
                ? applyOverrides(word, applyWordRules(word, source.neighbors()))
                : source.neighbors();
        return new RankedEntry(word, source.frequency(), forms, source.confidence(), neighbors);
    }

    /** Returns whether any decision affects the list of {@code entry}. Most lists are published as they are. */
    private boolean hasRules(Word entry, List<RankedNeighbor> neighbors) {
        for (RankedNeighbor neighbor : neighbors) {
            Word word = neighbor.word();
            if (rules.isBlocked(word) || !rules.getCorrectedWord(word).equals(word)) {
                return true;
            }
        }
        return !rules.getOverrides(entry).isEmpty()
                || !rules.getIncorrectLemmas(entry).isEmpty();
    }

    /** Returns the corrected neighbors of {@code entry} that are neither blocked nor rejected. */
    Stream<Word> filterNeighbors(RankedEntry entry) {
        Word word = rules.getCorrectedWord(entry.word());
        Map<String, PairOverride> overrides = rules.getOverrides(word);
        return applyWordRules(word, entry.neighbors()).keySet().stream().filter(neighbor -> {
            PairOverride override = overrides.get(neighbor.lemma());
            return override == null || !override.rejected();
        });
    }

    /** Drops blocked neighbors, and merges the others under their correct lemma at the best of their ranks. */
    private SequencedMap<Word, RankedNeighbor> applyWordRules(Word entry, List<RankedNeighbor> neighbors) {
        SequencedMap<Word, RankedNeighbor> merged = new LinkedHashMap<>();
        for (RankedNeighbor neighbor : neighbors) {
            Word corrected = rules.getCorrectedWord(neighbor.word());
            if (rules.isBlocked(neighbor.word()) || corrected.equals(entry)) {
                continue;
            }
            if (corrected.equals(neighbor.word())) {
                merged.merge(corrected, neighbor, (better, correct) -> better.withLabel(correct.label()));
            } else {
                // The dictionary label of an incorrect lemma describes a different word.
                merged.putIfAbsent(corrected, neighbor.withWord(corrected).withLabel(NeighborLabel.RELATED));
            }
        }
        return merged;
    }

    /** Applies the pair decisions. Pinned neighbors come first with the top score, and added ones last with the lowest. */
    private List<RankedNeighbor> applyOverrides(Word entry, SequencedMap<Word, RankedNeighbor> neighbors) {
        float topScore =
                neighbors.isEmpty() ? 1 : neighbors.firstEntry().getValue().score();
        float minScore = neighbors.values().stream().map(RankedNeighbor::score).reduce(topScore, Math::min);
        List<RankedNeighbor> result = new ArrayList<>();
        rules.getOverrides(entry).forEach((lemma, override) -> {
            Word word = new Word(lemma, entry.pos());
            if (shouldAddNeighbor(word, override)) {
                neighbors.putIfAbsent(word, RankedNeighbor.createCurated(word, minScore));
            }
            RankedNeighbor neighbor = neighbors.get(word);
            if (neighbor == null) {
                return;
            }
            if (override.rejected()) {
                neighbors.remove(word);
            } else if (override.pinned()) {
                neighbors.remove(word);
                result.add(applyLabel(neighbor, override)
                        .withReview(ReviewStatus.PINNED)
                        .withScore(topScore));
            } else {
                ReviewStatus review = override.approved() ? ReviewStatus.APPROVED : ReviewStatus.NONE;
                neighbors.put(word, applyLabel(neighbor, override).withReview(review));
            }
        });
        result.addAll(neighbors.values());
        return result.subList(0, Math.min(result.size(), InputLimits.MAX_LIST_LENGTH));
    }

    private boolean shouldAddNeighbor(Word word, PairOverride override) {
        return override.addsNeighbor()
                && !rules.isBlocked(word)
                && (override.hasExplicitClass() || findSourceWord(word) != null);
    }

    private static RankedNeighbor applyLabel(RankedNeighbor neighbor, PairOverride override) {
        LexicalRelation relation = override.relation();
        if (relation == null) {
            return neighbor;
        }
        boolean searchSafe = override.approved()
                || (relation == LexicalRelation.SYNONYM && neighbor.label().searchSafe());
        return neighbor.withLabel(new NeighborLabel(relation, searchSafe));
    }

    /** Sums the form counts of {@code word} and of its incorrect lemmas. */
    private List<Profile.FormCount> mergeForms(Word word) {
        Map<String, Long> counts = new HashMap<>();
        Stream.concat(Stream.ofNullable(reader.findWord(word.computeId())), findIncorrectLemmas(word))
                .flatMap(indexed -> indexed.getForms().stream())
                .forEach(form -> counts.merge(form.text(), form.count(), Long::sum));
        return Profile.FormCount.sortByCount(counts).stream()
                .limit(ProfileBuilder.MAX_FORMS)
                .toList();
    }

    private Stream<IndexedWord> findIncorrectLemmas(Word word) {
        return rules.getIncorrectLemmas(word).stream()
                .map(incorrect -> reader.findWord(incorrect.computeId()))
                .filter(Objects::nonNull);
    }
}
