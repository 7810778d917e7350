package org.lexstream.similarity;

import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.antonymy.AntonymyScorer;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.ExpandedDefinition;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;

/**
 * Scores the semantic similarity of two words, from 0 to 1. The score is a weighted sum of evidence from the corpus and
 * from the dictionary. If one source lacks either word, the other is rescaled to the same range. Thread-safe.
 */
public final class SimilarityScorer {
    private static final double NEIGHBOR_WEIGHT = 0.22;
    private static final double TOPIC_WEIGHT = 0.19;
    private static final double CONCEPT_WEIGHT = 0.24;
    private static final double TAXONOMY_WEIGHT = 0.17;
    private static final double SIGNATURE_WEIGHT = 0.27;

    /** The typical ratio of signature score to conceptual score, from which a missing signature score is imputed. */
    private static final double SIGNATURE_IMPUTATION_FACTOR = 0.8;

    /** Antonyms share contexts, concepts and hypernyms, but are not similar in meaning. */
    private static final double LISTED_ANTONYM_PENALTY = 0.12;

    private static final double INFERRED_ANTONYM_PENALTY = 0.07;

    // The linear maps that give a single source the mean and the spread of the sum.
    private static final double CORPUS_ONLY_FACTOR = 2.3;
    private static final double DICTIONARY_ONLY_FACTOR = 1.25;
    private static final double DICTIONARY_ONLY_OFFSET = 0.09;

    /** One word with the evidence about it, which is null for a source that does not know the word. */
    public record Reading(
            Word word,
            @Nullable CorpusEvidence corpus,
            @Nullable DictionaryReading dictionary) {}

    /** The evidence about a defined word. {@code wordNet} is null if only the kernel or a user defines it. */
    public record DictionaryReading(
            Headword headword,
            ExpandedDefinition definition,
            @Nullable WordNetEvidence wordNet) {}

    private final ConceptSpace space;
    private final boolean usesWordNet;

    public SimilarityScorer(ConceptSpace space, LanguageProfile language) {
        this.space = space;
        this.usesWordNet = language.usesWordNet();
    }

    /** Adds the dictionary's evidence on {@code word} to {@code corpus}. Returns empty if there is no evidence at all. */
    public Optional<Reading> createReading(Word word, @Nullable CorpusEvidence corpus) {
        Headword headword = space.findHeadword(word);
        if (headword == null) {
            return corpus == null ? Optional.empty() : Optional.of(new Reading(word, corpus, null));
        }
        boolean isListed = usesWordNet && WordNetIndex.getInstance().containsWord(word.lemma(), word.pos());
        return Optional.of(new Reading(
                word,
                corpus,
                new DictionaryReading(
                        headword,
                        ExpandedDefinition.of(space, headword),
                        isListed ? new WordNetEvidence(word) : null)));
    }

    public double scorePair(Reading first, Reading second) {
        if (first.word.equals(second.word)) {
            return 1;
        }
        OptionalDouble corpusScore = scoreCorpus(first.corpus, second.corpus);
        OptionalDouble dictionaryScore = scoreDictionary(first.dictionary, second.dictionary);
        double score;
        if (dictionaryScore.isEmpty()) {
            score = CORPUS_ONLY_FACTOR * corpusScore.orElse(0);
        } else if (corpusScore.isEmpty()) {
            score = DICTIONARY_ONLY_OFFSET + DICTIONARY_ONLY_FACTOR * dictionaryScore.getAsDouble();
        } else {
            score = corpusScore.getAsDouble() + dictionaryScore.getAsDouble();
        }
        return Math.clamp(score, 0, 1);
    }

    private static OptionalDouble scoreCorpus(@Nullable CorpusEvidence first, @Nullable CorpusEvidence second) {
        if (first == null || second == null) {
            return OptionalDouble.empty();
        }
        return OptionalDouble.of(NEIGHBOR_WEIGHT * Math.sqrt(first.compareNeighbors(second))
                + TOPIC_WEIGHT * Math.sqrt(first.compareTopics(second)));
    }

    private OptionalDouble scoreDictionary(@Nullable DictionaryReading first, @Nullable DictionaryReading second) {
        if (first == null || second == null) {
            return OptionalDouble.empty();
        }
        Headword headword = first.headword;
        Headword other = second.headword;
        double conceptScore = Math.sqrt(first.definition.vector().cosine(second.definition.vector()));
        double signatureScore = Math.sqrt(first.definition.signature().computeCosine(second.definition.signature()));
        double taxonomyScore = AntonymyScorer.getListedSynonymStrength(headword, other);
        if (first.wordNet != null && second.wordNet != null) {
            taxonomyScore = Math.max(taxonomyScore, first.wordNet.compareTaxonomy(second.wordNet));
        } else {
            // A word outside WordNet may have no gloss, in which case its signature holds only its lemma.
            signatureScore = Math.max(signatureScore, SIGNATURE_IMPUTATION_FACTOR * conceptScore);
        }
        return OptionalDouble.of(CONCEPT_WEIGHT * conceptScore
                + TAXONOMY_WEIGHT * taxonomyScore
                + SIGNATURE_WEIGHT * signatureScore
                - computeAntonymPenalty(headword, other));
    }

    private double computeAntonymPenalty(Headword first, Headword second) {
        if (AntonymyScorer.getListedAntonymStrength(first, second) > 0) {
            return LISTED_ANTONYM_PENALTY;
        }
        return INFERRED_ANTONYM_PENALTY * Math.clamp(new AntonymyScorer(space).scorePair(first, second), 0, 1);
    }
}
