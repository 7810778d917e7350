package org.lexstream.ranking.features;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.classifier.FeatureVectors;
import org.lexstream.distributional.classifier.ProfileMatcher;
import org.lexstream.distributional.classifier.Votes;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.text.WordClass;

/**
 * An entry's initial neighbors and the evidence about them. Each feature is computed on first use and cached, so the
 * list can be ranked under several configurations with one training of the classifier. A feature must first be used
 * while the {@link IndexReader} is open. Not thread-safe.
 */
public final class CandidateList {
    private static final double[] LOG_RANKS =
            IntStream.range(0, 512).mapToDouble(StrictMath::log).toArray();

    private final IndexReader reader;
    private final FeatureResources resources;
    private final InitialNeighbors unfilteredNeighbors;
    private final IndexedWord entry;
    private final InitialNeighbors initialNeighbors;
    private final List<IndexedWord> words;
    private final double[] entryInputs;
    private final double[] logFrequencies;
    private final double[] logCosines;
    private final Map<Evidence, double[]> cachedValues = new EnumMap<>(Evidence.class);
    private final Map<Evidence, double[]> cachedScores = new EnumMap<>(Evidence.class);
    private @Nullable Votes votes;

    /** Creates the list from those of {@code initialNeighbors} that are still in the index. */
    public CandidateList(
            IndexReader reader, FeatureResources resources, IndexedWord entry, InitialNeighbors initialNeighbors) {
        this.reader = reader;
        this.resources = resources;
        unfilteredNeighbors = initialNeighbors;
        this.entry = entry;
        words = new ArrayList<>(initialNeighbors.size());
        for (long id : initialNeighbors.wordIds()) {
            IndexedWord word = reader.findWord(id);
            if (word != null) {
                words.add(word);
            }
        }
        this.initialNeighbors = words.size() == initialNeighbors.size()
                ? initialNeighbors
                : initialNeighbors.filter(id -> reader.findWord(id) != null);
        logFrequencies = new double[words.size()];
        for (int i = 0; i < logFrequencies.length; i++) {
            logFrequencies[i] = words.get(i).getLogFrequency();
        }
        logCosines = mapIndexes(i -> StrictMath.log(getCosine(i)));
        WordClass pos = entry.getWord().pos();
        entryInputs = new double[] {
            entry.getLogFrequency(),
            Math.sqrt(this.initialNeighbors.computeDensity()),
            pos == WordClass.VERB ? 1 : 0,
            pos == WordClass.ADJ || pos == WordClass.ADV ? 1 : 0
        };
    }

    public int size() {
        return words.size();
    }

    public IndexedWord getEntry() {
        return entry;
    }

    public IndexedWord getWord(int index) {
        return words.get(index);
    }

    public float getCosine(int index) {
        return initialNeighbors.cosines()[index];
    }

    /** Returns the natural logarithm of each cosine. The array must not be modified. */
    public double[] getLogCosines() {
        return logCosines;
    }

    /** Returns what {@code evidence} adds to each candidate's log cosine. The array must not be modified. */
    public double[] getScores(Evidence evidence) {
        return cachedScores.computeIfAbsent(evidence, this::computeScores);
    }

    /** Caches every feature, after which the list no longer needs the reader. */
    public void computeAllFeatures() {
        for (Evidence evidence : Evidence.values()) {
            cachedScores.computeIfAbsent(evidence, this::computeScores);
        }
    }

    private double[] computeScores(Evidence evidence) {
        ScoringNetwork network = resources.model().networks().get(evidence.name());
        if (network != null) {
            double factor = entry.getWord().pos() == WordClass.PROPN ? evidence.getNameFactor() : 1;
            double[] scores = factor == 0
                    ? new double[size()]
                    : network.computeScores(getEntryInputs(), computeInputs(evidence), size());
            return factor == 1 ? scores : mapIndexes(i -> factor * scores[i]);
        }
        double[] values = getValues(evidence);
        return mapIndexes(i -> evidence.getWeight() * values[i]);
    }

    /** Returns the value of {@code evidence} for each candidate. The array must not be modified. */
    double[] getValues(Evidence evidence) {
        double[] values = cachedValues.get(evidence);
        if (values == null) {
            values = evidence.getFeature().computeValues(this);
            cachedValues.put(evidence, values);
        }
        return values;
    }

    /** Returns the candidate inputs of the {@link ScoringNetwork} of {@code evidence}. The first is the feature's value. */
    public List<double[]> computeInputs(Evidence evidence) {
        List<double[]> inputs = new ArrayList<>();
        inputs.add(getValues(evidence));
        inputs.addAll(evidence.getFeature().computeExtraInputs(this));
        return inputs;
    }

    /** Returns the inputs that every network gets: the entry's log frequency, density of neighbors and word class. */
    public double[] getEntryInputs() {
        return entryInputs;
    }

    /** Returns the votes of the entry's classifier, which is trained on the first call. */
    public Votes getVotes() {
        if (votes == null) {
            votes = resources.scorer().computeVotes(entry.getSamples(), getCandidateSamples());
        }
        return votes;
    }

    /** Returns the accuracy of the entry's classifier, or empty if the list is too short to train one. */
    public OptionalDouble crossValidateClassifier(int foldCount) {
        return resources.scorer().crossValidate(entry.getSamples(), getCandidateSamples(), foldCount);
    }

    /** Applies {@code function} to each candidate index. */
    public double[] mapIndexes(IntToDoubleFunction function) {
        double[] values = new double[size()];
        Arrays.setAll(values, function);
        return values;
    }

    IndexReader getReader() {
        return reader;
    }

    InitialNeighbors getInitialNeighbors() {
        return initialNeighbors;
    }

    /** Returns the candidates. The list must not be modified. */
    List<IndexedWord> getWords() {
        return words;
    }

    /** Returns the initial neighbors as they were passed in, including words that have left the index. */
    InitialNeighbors getUnfilteredNeighbors() {
        return unfilteredNeighbors;
    }

    FeatureResources getResources() {
        return resources;
    }

    ProfileMatcher getMatcher() {
        return resources.matcher();
    }

    double[] getLogFrequencies() {
        return logFrequencies;
    }

    static double computeLogRank(int rank) {
        return rank < LOG_RANKS.length ? LOG_RANKS[rank] : StrictMath.log(rank);
    }

    private List<FeatureVectors> getCandidateSamples() {
        List<FeatureVectors> samples = new ArrayList<>(words.size());
        for (IndexedWord word : words) {
            samples.add(word.getSamples());
        }
        return samples;
    }
}
