package org.lexstream.ranking.features;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.Arrays;
import java.util.List;
import org.lexstream.conceptual.antonymy.AntonymyScorer;
import org.lexstream.conceptual.learning.LexicalLinks;
import org.lexstream.conceptual.learning.SignatureTable;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.distributional.neighbors.IndexedWord;

/** The inputs of the dictionary's {@link ScoringNetwork} for the candidates of one defined entry. */
public final class DictionaryInputs {
    // The indexes of the candidate inputs. Those of the candidate's EntryDefinition follow.
    private static final int SIGNATURE_COSINE = 0;
    private static final int CONCEPT_COSINE = 1;
    private static final int NAMED_BY_ENTRY = 2;
    private static final int NAMES_ENTRY = 3;
    private static final int SHARED_SENSE = 4;
    private static final int SYNONYM_LINK = 5;
    private static final int ANTONYM_LINK = 6;
    private static final int SAME_POLE = 7;
    private static final int OPPOSITE_POLE = 8;
    private static final int LOG_FREQUENCY = 9;
    private static final int FREQUENCY_EXCESS = 10;
    private static final int CORPUS_COSINE = 11;
    private static final int LOG_DENSITY = 12;
    private static final int IS_ADDED = 13;
    private static final int SPELLING = 14;
    private static final int LENGTH = 15;
    private static final int INFLECTION = 16;
    private static final int CAPITALIZATION = 17;
    private static final int FIRST_DEFINITION_INPUT = 18;

    /** Stands for the log density of a candidate whose neighbors are not published yet. It is about the median. */
    private static final double DEFAULT_LOG_DENSITY = -2.3;

    private final CandidateList list;
    private final IndexedWord entry;
    private final WeightedHeadword definition;
    private final SignatureTable signature;
    private final float[] denseVector;
    private final double[] entryInputs;
    private final double[][] inputs;

    /** Creates inputs of 0 for {@code candidateCount} candidates. {@code entryDefinition} must be defined. */
    DictionaryInputs(CandidateList list, EntryDefinition entryDefinition, int dimensionCount, int candidateCount) {
        this.list = list;
        entry = list.getEntry();
        definition = requireNonNull(entryDefinition.weighted);
        signature = new SignatureTable(definition.signature());
        denseVector = definition.comparisonVector().toDenseArray(dimensionCount);
        DoubleArrayList values = new DoubleArrayList(list.getEntryInputs());
        values.addElements(values.size(), entryDefinition.inputs);
        entryInputs = values.toDoubleArray();
        inputs = new double[FIRST_DEFINITION_INPUT + EntryDefinition.INPUT_COUNT][candidateCount];
    }

    /** Returns the inputs that all candidates share. */
    public double[] getEntryInputs() {
        return entryInputs;
    }

    /** Returns each further input, for each candidate. Those of an undefined candidate are 0. */
    public List<double[]> getCandidateInputs() {
        return Arrays.asList(inputs);
    }

    /** Returns the mean of the square roots of the signature cosine and the conceptual cosine. */
    double getSimilarity(int index) {
        return (inputs[SIGNATURE_COSINE][index] + inputs[CONCEPT_COSINE][index]) / 2;
    }

    /** Computes the inputs of the candidate at {@code index}, which has the defined {@code other}. */
    void addCandidate(int index, DictionaryEvidence.Candidate candidate, EntryDefinition other) {
        WeightedHeadword weighted = requireNonNull(other.weighted);
        compareDefinitions(index, candidate.word(), weighted);
        compareLinks(index, candidate, weighted, other.isUserDefined);
        LexicalLinks links = definition.headword().links();
        inputs[SAME_POLE][index] = links.poles().computeMaxOverlap(other.poles);
        inputs[OPPOSITE_POLE][index] = links.oppositePoles().computeMaxOverlap(other.poles);
        compareUsage(index, candidate.word(), candidate.cosine());
        for (int input = 0; input < other.inputs.length; input++) {
            inputs[FIRST_DEFINITION_INPUT + input][index] = other.inputs[input];
        }
    }

    private void compareDefinitions(int index, IndexedWord word, WeightedHeadword other) {
        inputs[SIGNATURE_COSINE][index] = Math.sqrt(signature.computeCosine(other.signature()));
        inputs[CONCEPT_COSINE][index] = Math.sqrt(other.comparisonVector().dot(denseVector));
        inputs[NAMED_BY_ENTRY][index] = Math.sqrt(signature.getWeight(word.getLemmaHash()));
        inputs[NAMES_ENTRY][index] = Math.sqrt(other.signature().getWeightOf(entry.getLemmaHash()));
    }

    /** WordNet's links are mutual, so the candidate's are read only if the entry has one or a user defines it. */
    private void compareLinks(
            int index, DictionaryEvidence.Candidate candidate, WeightedHeadword other, boolean isUserDefined) {
        LexicalLinks links = definition.headword().links();
        long id = candidate.word().getId();
        float synonymStrength = candidate.isListed() ? 1 : links.synonyms().getStrength(id);
        if (synonymStrength > 0) {
            inputs[SYNONYM_LINK][index] = synonymStrength;
            inputs[SHARED_SENSE][index] =
                    candidate.isListed() ? 1 : Math.sqrt(definition.computeSharedSenseWeight(other));
        }
        if (isUserDefined || links.antonyms().getStrength(id) > 0) {
            inputs[ANTONYM_LINK][index] =
                    AntonymyScorer.getListedAntonymStrength(definition.headword(), other.headword());
        }
    }

    /** The corpus score has read most of these too. They let the network discount what the definitions explain. */
    private void compareUsage(int index, IndexedWord word, float cosine) {
        boolean isAdded = index >= list.size();
        inputs[LOG_FREQUENCY][index] = word.getLogFrequency();
        inputs[FREQUENCY_EXCESS][index] = Math.max(0, word.getLogFrequency() - entry.getLogFrequency());
        inputs[CORPUS_COSINE][index] = EntryDefinition.computeFourthRoot(cosine);
        inputs[LOG_DENSITY][index] = HubnessFeature.getLogDensity(word, DEFAULT_LOG_DENSITY);
        inputs[IS_ADDED][index] = isAdded ? 1 : 0;
        inputs[SPELLING][index] = isAdded
                ? entry.getSpelling().computeSimilarity(word.getSpelling())
                : list.getValues(Evidence.SPELLING)[index];
        inputs[LENGTH][index] = SpellingFeature.getLength(word);
        inputs[INFLECTION][index] = isAdded
                ? entry.getInflection().computeSimilarity(word.getInflection())
                : list.getValues(Evidence.INFLECTION)[index];
        inputs[CAPITALIZATION][index] = Math.sqrt(word.getInflection().getCapitalizedShare());
    }
}
