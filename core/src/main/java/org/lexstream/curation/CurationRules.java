package org.lexstream.curation;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.text.Word;

/** A set of validated decisions, indexed by word. The result is independent of their order. Immutable and thread-safe. */
public final class CurationRules {
    public static final CurationRules EMPTY = new CurationRules(List.of());

    /** Receives the combined effect of the decisions about one neighbor of one entry. */
    public interface OverrideVisitor {
        void visit(Word entry, String neighborLemma, PairOverride override);
    }

    private record PatternBlock(Pattern pattern, CurationDecision decision) {
        boolean matches(Word word) {
            return (decision.pos() == null || decision.pos() == word.pos()) && pattern.matches(word.lemma());
        }
    }

    private final Map<Word, CurationDecision> wordBlocks = new HashMap<>();
    private final List<PatternBlock> patternBlocks = new ArrayList<>();
    private final Map<Word, Optional<CurationDecision>> patternMatchCache = new ConcurrentHashMap<>();
    /** Maps each incorrect lemma to the end of its chain of corrections. */
    private final Map<Word, Word> corrections = new HashMap<>();
    /** The inverse of {@link #corrections}. */
    private final Map<Word, List<Word>> incorrectLemmas = new HashMap<>();

    private final Map<Long, Word> correctionTargetsById = new HashMap<>();
    private final Map<Word, Map<String, PairOverride>> overrides = new HashMap<>();

    public CurationRules(Collection<CurationDecision> decisions) {
        List<CurationDecision> ordered =
                decisions.stream().sorted(CurationDecision.OLDEST_FIRST).toList();
        Map<Word, Word> directCorrections = new TreeMap<>();
        for (CurationDecision decision : ordered) {
            switch (decision.action()) {
                case BLOCK_PATTERN ->
                    patternBlocks.add(new PatternBlock(LemmaPatterns.compile(decision.subject()), decision));
                case BLOCK -> decision.expandSubject().forEach(word -> wordBlocks.put(word, decision));
                case CORRECT ->
                    decision.expandSubject()
                            .forEach(word -> directCorrections.put(word, decision.getTargetWord(word.pos())));
                case APPROVE, REJECT, PIN, RELABEL -> {}
            }
        }
        directCorrections.keySet().forEach(word -> resolveCorrectionChain(word, directCorrections));
        // Pair decisions apply to corrected lemmas, so they are indexed after the corrections.
        ordered.stream().filter(CurationDecision::isPairDecision).forEach(this::addPairDecision);
    }

    /** Follows the corrections from {@code incorrect} to their end. A chain that ends in a cycle has no effect. */
    private void resolveCorrectionChain(Word incorrect, Map<Word, Word> directCorrections) {
        Set<Word> visited = new HashSet<>();
        Word current = incorrect;
        while (directCorrections.containsKey(current)) {
            if (!visited.add(current)) {
                return;
            }
            current = directCorrections.get(current);
        }
        corrections.put(incorrect, current);
        incorrectLemmas.computeIfAbsent(current, _ -> new ArrayList<>()).add(incorrect);
        correctionTargetsById.put(current.computeId(), current);
    }

    private void addPairDecision(CurationDecision decision) {
        for (Word word : decision.expandSubject()) {
            Word subject = getCorrectedWord(word);
            Word target = getCorrectedWord(decision.getTargetWord(word.pos()));
            if (!subject.equals(target)) {
                addOverride(decision, subject, target);
                if (!decision.oneWay()) {
                    addOverride(decision, target, subject);
                }
            }
        }
    }

    private void addOverride(CurationDecision decision, Word entry, Word neighbor) {
        Map<String, PairOverride> byLemma = overrides.computeIfAbsent(entry, _ -> new LinkedHashMap<>());
        byLemma.put(
                neighbor.lemma(),
                byLemma.getOrDefault(neighbor.lemma(), PairOverride.NONE).apply(decision));
    }

    /** Returns the decision that blocks {@code word} by lemma or by pattern. */
    public Optional<CurationDecision> findBlockingDecision(Word word) {
        CurationDecision wordBlock = wordBlocks.get(word);
        if (wordBlock != null || patternBlocks.isEmpty()) {
            return Optional.ofNullable(wordBlock);
        }
        return patternMatchCache.computeIfAbsent(
                word,
                _ -> patternBlocks.stream()
                        .filter(block -> block.matches(word))
                        .map(PatternBlock::decision)
                        .findFirst());
    }

    /** Returns whether {@code word} is blocked, or is corrected to a blocked word. */
    public boolean isBlocked(Word word) {
        return findBlockingDecision(word).isPresent()
                || findBlockingDecision(getCorrectedWord(word)).isPresent();
    }

    /** Returns the word that {@code word} is corrected to, or {@code word} itself. */
    public Word getCorrectedWord(Word word) {
        return corrections.getOrDefault(word, word);
    }

    /** Returns the words that are corrected to {@code word}, sorted. */
    public List<Word> getIncorrectLemmas(Word word) {
        return Collections.unmodifiableList(incorrectLemmas.getOrDefault(word, List.of()));
    }

    /** Returns the ids of the words that others are corrected to. These can have an entry without having a profile. */
    public Set<Long> getCorrectionTargetIds() {
        return Collections.unmodifiableSet(correctionTargetsById.keySet());
    }

    public @Nullable Word findCorrectionTarget(long id) {
        return correctionTargetsById.get(id);
    }

    /** Returns whether a decision exists about {@code word} and {@code otherLemma}, in either direction. */
    public boolean hasPairDecision(Word word, String otherLemma) {
        return getOverrides(word).containsKey(otherLemma)
                || getOverrides(new Word(otherLemma, word.pos())).containsKey(word.lemma());
    }

    /** Returns the overrides of an entry by neighbor lemma, ordered by the first decision about each. */
    public Map<String, PairOverride> getOverrides(Word entry) {
        return Collections.unmodifiableMap(overrides.getOrDefault(entry, Map.of()));
    }

    /** Passes the override of every entry and neighbor to {@code visitor}, in unspecified order. */
    public void forEachOverride(OverrideVisitor visitor) {
        overrides.forEach(
                (entry, byLemma) -> byLemma.forEach((lemma, override) -> visitor.visit(entry, lemma, override)));
    }

    /**
     * Returns the words that {@code previous} blocks or corrects differently, with their old and new corrections.
     *
     * @param indexedWords the words to check in addition to the correction targets and overridden neighbors
     */
    public Set<Word> findChangedWords(CurationRules previous, Collection<Word> indexedWords) {
        Set<Word> words = new HashSet<>(indexedWords);
        collectReferencedWords(words);
        previous.collectReferencedWords(words);
        Set<Word> changed = new HashSet<>();
        for (Word word : words) {
            Word corrected = getCorrectedWord(word);
            Word previousCorrected = previous.getCorrectedWord(word);
            if (isBlocked(word) != previous.isBlocked(word) || !corrected.equals(previousCorrected)) {
                changed.addAll(List.of(word, corrected, previousCorrected));
            }
        }
        return changed;
    }

    private void collectReferencedWords(Set<Word> words) {
        words.addAll(incorrectLemmas.keySet());
        overrides.forEach((entry, byLemma) ->
                byLemma.keySet().forEach(lemma -> words.add(new Word(lemma, entry.pos()))));
    }

    /** Returns the entries whose overrides differ from those in {@code previous}, or refer to one of {@code changedWords}. */
    public Set<Word> findChangedEntries(CurationRules previous, Set<Word> changedWords) {
        return Stream.concat(overrides.keySet().stream(), previous.overrides.keySet().stream())
                .filter(entry -> !hasSameOverrides(previous, entry) || overridesAnyOf(entry, changedWords))
                .collect(Collectors.toSet());
    }

    /** Compares as lists, because the order of the overrides is the order of the pinned neighbors. */
    private boolean hasSameOverrides(CurationRules other, Word entry) {
        return List.copyOf(getOverrides(entry).entrySet())
                .equals(List.copyOf(other.getOverrides(entry).entrySet()));
    }

    private boolean overridesAnyOf(Word entry, Set<Word> words) {
        return getOverrides(entry).keySet().stream().anyMatch(lemma -> words.contains(new Word(lemma, entry.pos())));
    }
}
