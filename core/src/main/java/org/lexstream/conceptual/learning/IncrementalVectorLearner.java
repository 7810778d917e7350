package org.lexstream.conceptual.learning;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.DefinedWord.AnalyzedSense;
import org.lexstream.conceptual.learning.Headword.SenseVector;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.dictionary.GlossTerm;
import org.lexstream.io.Hashes;
import org.lexstream.language.GlossGrammar;
import org.lexstream.text.Word;

/**
 * Learns vectors for user definitions on top of the base lexicon, in {@link VectorLearner#ROUND_COUNT} synchronous
 * rounds. The result of each round is retained, so an update recomputes in round n only the edited words and the
 * dependents of words that changed in round n - 1. Not thread-safe.
 *
 * <p>In a gloss, a kernel word or a familiar WordNet word always resolves to its base vector. The most frequent terms
 * therefore propagate no change, which bounds the cost of an update as the dictionary grows.
 */
final class IncrementalVectorLearner {
    private static final int MIN_FIXED_FAMILIARITY = 3;
    /** The weight of a synonym in a signature, on top of its weight as a term. */
    private static final double LISTED_SYNONYM_WEIGHT = 0.5;

    /**
     * The source of a gloss term's vector. {@code familiarity} excludes user senses, so editing those never changes how
     * a term resolves.
     */
    private record TermVectorSource(
            Word word,
            int familiarity,
            ConceptVector baseVector,
            @Nullable DefinedWord definedWord) {
        ConceptVector getVectorAfterRound(int round) {
            return definedWord == null ? baseVector : definedWord.vectorsByRound[round];
        }
    }

    private final HeadwordTable baseHeadwords;
    private final Map<Word, ConceptInventory.KernelEntry> kernel;
    private final GlossGrammar grammar;
    private final VectorLearner learner;
    private final Map<String, DefinedWord> wordsBySenseId = new HashMap<>();
    private final Map<Word, DefinedWord> definedWords = new HashMap<>();
    private final GlossReverseIndex reverseIndex;

    IncrementalVectorLearner(
            HeadwordTable baseHeadwords, ConceptInventory inventory, GlossGrammar grammar, boolean useAntonymy) {
        this.baseHeadwords = baseHeadwords;
        this.grammar = grammar;
        kernel = inventory.kernel();
        learner = new VectorLearner(inventory, useAntonymy);
        reverseIndex = new GlossReverseIndex(grammar);
    }

    /**
     * Applies {@code changes} and passes each recomputed word to {@code listener}, with a null headword if its last
     * sense was deleted.
     */
    void applyChanges(Map<String, @Nullable DictionarySense> changes, BiConsumer<Word, @Nullable Headword> listener) {
        Set<DefinedWord> editedWords = updateSenses(changes);
        Set<DefinedWord> staleWords = new HashSet<>();
        for (DefinedWord word : editedWords) {
            if (word.senses.isEmpty()) {
                definedWords.remove(word.word);
                listener.accept(word.word, null);
                collectDependents(word, staleWords);
            } else {
                staleWords.add(word);
            }
        }
        TermResolver<TermVectorSource> resolver =
                new TermResolver<>(grammar, this::findVectorSource, TermVectorSource::familiarity);
        Set<DefinedWord> wordsToLearn = staleWords;
        for (int round = 1; round < VectorLearner.ROUND_COUNT; round++) {
            Set<DefinedWord> nextRoundWords = new HashSet<>(staleWords);
            for (DefinedWord word : wordsToLearn) {
                ConceptVector vector =
                        learner.computeWordVector(word.vectorsByRound[0], learnSenseVectors(word, round, resolver));
                if (!vector.equals(word.vectorsByRound[round])) {
                    // Equal vectors of consecutive rounds share one instance to save heap.
                    ConceptVector previous = word.vectorsByRound[round - 1];
                    word.vectorsByRound[round] = vector.equals(previous) ? previous : vector;
                    collectDependents(word, nextRoundWords);
                }
            }
            wordsToLearn = nextRoundWords;
        }
        for (DefinedWord word : wordsToLearn) {
            List<SenseVector> senseVectors = learnSenseVectors(word, VectorLearner.ROUND_COUNT, resolver);
            listener.accept(
                    word.word,
                    word.toHeadword(
                            baseHeadwords.find(word.word),
                            learner.computeWordVector(word.vectorsByRound[0], senseVectors),
                            senseVectors));
        }
    }

    /**
     * Stores {@code changes}. Returns the edited words and the words with a term that may now resolve to a new word.
     */
    private Set<DefinedWord> updateSenses(Map<String, @Nullable DictionarySense> changes) {
        Set<DefinedWord> editedWords = new HashSet<>();
        List<DefinedWord> newWords = new ArrayList<>();
        changes.forEach((id, sense) -> {
            DefinedWord previousWord = wordsBySenseId.remove(id);
            if (previousWord != null) {
                markEdited(previousWord, editedWords);
                previousWord.senses.removeIf(existing -> existing.id().equals(id));
            }
            if (sense == null) {
                return;
            }
            DefinedWord word = definedWords.get(sense.word());
            if (word == null) {
                word = new DefinedWord(sense.word(), getBaseVector(sense.word()));
                definedWords.put(sense.word(), word);
                newWords.add(word);
            }
            markEdited(word, editedWords);
            word.addSense(AnalyzedSense.of(id, sense, grammar));
            wordsBySenseId.put(id, word);
        });
        editedWords.forEach(reverseIndex::add);
        for (DefinedWord word : newWords) {
            if (baseHeadwords.find(word.word) == null) {
                collectDependents(word, editedWords);
            }
        }
        return editedWords;
    }

    /** Must precede any change to the senses of {@code word}, since the reverse index is keyed by their terms. */
    private void markEdited(DefinedWord word, Set<DefinedWord> editedWords) {
        if (editedWords.add(word)) {
            reverseIndex.remove(word);
        }
    }

    private void collectDependents(DefinedWord word, Set<DefinedWord> dependents) {
        if (!hasFixedVector(word.word)) {
            reverseIndex.collectDependents(word.word.lemma(), dependents);
        }
    }

    private List<SenseVector> learnSenseVectors(DefinedWord word, int round, TermResolver<TermVectorSource> resolver) {
        ConceptInventory.KernelEntry kernelEntry = kernel.get(word.word);
        List<SenseVector> senseVectors = new ArrayList<>();
        for (AnalyzedSense sense : word.senses) {
            for (GlossTerm term : sense.terms()) {
                TermVectorSource source = resolver.resolveTerm(term, word.word.pos());
                if (source != null) {
                    learner.addTerm(source.getVectorAfterRound(round - 1), term.weight());
                }
            }
            List<SenseVector> kernelVectors =
                    kernelEntry == null ? List.of() : List.of(new SenseVector(kernelEntry.vector(), sense.weight()));
            Signature signature =
                    round == VectorLearner.ROUND_COUNT ? buildSignature(word.word, sense, resolver) : Signature.EMPTY;
            senseVectors.add(new SenseVector(
                    learner.finishSense(kernelVectors), sense.weight(), signature, SenseVector.NO_SYNSET));
        }
        return senseVectors;
    }

    /** Weights terms like {@link WordNetSignatureBuilder}, with a term's familiarity in place of its number of uses. */
    private static Signature buildSignature(Word word, AnalyzedSense sense, TermResolver<TermVectorSource> resolver) {
        Signature.Builder builder = new Signature.Builder().add(Hashes.of(word.lemma()), 1);
        sense.synonyms().forEach(synonym -> builder.add(Hashes.of(synonym), LISTED_SYNONYM_WEIGHT));
        for (GlossTerm term : sense.terms()) {
            if (term.weight() > 0) {
                TermVectorSource source = resolver.resolveTerm(term, word.pos());
                double specificity =
                        WordNetSignatureBuilder.computeSpecificity(source == null ? 0 : source.familiarity());
                builder.add(
                        Hashes.of(source == null ? term.form() : source.word().lemma()),
                        WordNetSignatureBuilder.GLOSS_WEIGHT * term.weight() * specificity);
            }
        }
        return builder.build(Signature.MAX_SENSE_LEMMAS);
    }

    /** Returns the ids of the senses of {@code word}, in the order of its headword's senses. */
    List<String> listSenseIds(Word word) {
        return Stream.ofNullable(definedWords.get(word))
                .flatMap(defined -> defined.senses.stream())
                .map(AnalyzedSense::id)
                .toList();
    }

    private boolean hasFixedVector(Word word) {
        Headword baseHeadword = baseHeadwords.find(word);
        return baseHeadword != null
                && (baseHeadword.familiarity() >= MIN_FIXED_FAMILIARITY || kernel.containsKey(word));
    }

    private ConceptVector getBaseVector(Word word) {
        Headword baseHeadword = baseHeadwords.find(word);
        return baseHeadword == null ? ConceptVector.NULL : baseHeadword.vector();
    }

    private @Nullable TermVectorSource findVectorSource(Word word) {
        Headword baseHeadword = baseHeadwords.find(word);
        DefinedWord definedWord = hasFixedVector(word) ? null : definedWords.get(word);
        if (baseHeadword != null) {
            return new TermVectorSource(word, baseHeadword.familiarity(), baseHeadword.vector(), definedWord);
        }
        return definedWord == null ? null : new TermVectorSource(word, 1, ConceptVector.NULL, definedWord);
    }
}
