package org.lexstream.senses;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.lexstream.concordance.index.CorpusIndex;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.TokenPattern;
import org.lexstream.distributional.embeddings.ContextMatrix;
import org.lexstream.distributional.embeddings.DenseVectors;
import org.lexstream.distributional.embeddings.SparseVector;
import org.lexstream.distributional.neighbors.IndexedWord;

/**
 * Trains the {@link ContextModel} of one word class, in steps that are short enough to interleave with other work.
 *
 * <ol>
 *   <li>Subspace iteration on the profiles gives each context a vector, which is close to those of the contexts that
 *       occur with the same words.
 *   <li>A {@link DiscriminantAnalysis} of sampled sentences keeps the directions that separate different words, and
 *       shrinks those in which the uses of one word vary.
 * </ol>
 *
 * Equal input gives equal bits. Not thread-safe.
 */
public final class ContextModelTrainer {
    /** The profile of a rarer word is mostly noise. */
    private static final int MIN_FREQUENCY = 30;

    /** A class with fewer words of {@link #MIN_FREQUENCY} gets no model. */
    private static final int MIN_WORDS = 30;

    private static final int MAX_WORDS = 3_000;

    /** The number of words that must have a context for it to get a vector. */
    private static final int MIN_WORDS_PER_CONTEXT = 6;

    /** The number of words at which the vector of a context has half of its full length. */
    private static final float HALF_LENGTH_WORD_COUNT = 5;

    private static final int MAX_INITIAL_DIMENSIONS = 64;
    private static final int MAX_DIMENSIONS = 64;
    private static final int ITERATION_COUNT = 3;
    private static final int MAX_SAMPLED_WORDS = 1_200;
    private static final int SENTENCES_PER_WORD = 20;

    /** More frequent words are sampled only in a small class, since all their postings must be read. */
    private static final int MAX_SAMPLED_FREQUENCY = 3_000;

    /** A content word that makes up this share of all has the weight 0. */
    private static final double UNINFORMATIVE_SHARE = 0.1;

    /** With fewer words each has nearly a dimension of its own, and subtracting it adds a direction to all its uses. */
    private static final int MIN_WORDS_FOR_SELF_INFLUENCE = 300;

    private static final int WORDS_PER_STEP = 20;

    private final SenseInducer inducer;
    private final CorpusIndex corpus;

    private final ArrayDeque<Runnable> steps = new ArrayDeque<>();
    private final List<IndexedWord> words;
    private final Map<Long, SparseVector> contextsByWord = new LinkedHashMap<>();
    private final Map<Long, SentenceSample> samplesByWord = new LinkedHashMap<>();
    private byte[] encodedModel = new byte[0];

    /**
     * Creates a trainer that has yet to run its first step.
     *
     * @param classWords the indexed words of one class, in any order
     */
    public ContextModelTrainer(List<IndexedWord> classWords, CorpusIndex corpus, SenseInducer inducer) {

        this.corpus = corpus;
        this.inducer = inducer;
        words = classWords.stream()
                .filter(word -> word.getFrequency() >= MIN_FREQUENCY && SenseInducer.isEligible(word.getWord()))
                .sorted(Comparator.comparingLong((IndexedWord word) -> -word.getFrequency())
                        .thenComparingLong(IndexedWord::getId))
                .limit(MAX_WORDS)
                .toList();
        if (words.size() >= MIN_WORDS) {
            addSteps(words, word -> contextsByWord.put(word.getId(), inducer.readContexts(word.getId())));
            addSteps(selectSampledWords(), this::readSample);
            steps.add(this::startIteration);
        }
    }

    /** Runs the next step. Returns false if none was left. */
    public boolean runStep() {
        Runnable step = steps.poll();
        if (step != null) {
            step.run();
        }
        return step != null;
    }

    /** Returns the encoded model after the last step; empty if the class has too few frequent words. */
    public byte[] getEncodedModel() {
        return encodedModel;
    }

    private void addSteps(List<IndexedWord> stepWords, Consumer<IndexedWord> action) {
        stepWords.stream()
                .gather(Gatherers.windowFixed(WORDS_PER_STEP))
                .forEachOrdered(batch -> steps.add(() -> batch.forEach(action)));
    }

    private List<IndexedWord> selectSampledWords() {
        return words.stream()
                .sorted(Comparator.comparing((IndexedWord word) -> word.getFrequency() > MAX_SAMPLED_FREQUENCY)
                        .thenComparingLong(IndexedWord::getId))
                .limit(MAX_SAMPLED_WORDS)
                .toList();
    }

    private void readSample(IndexedWord word) {
        SentenceSample sample = corpus.runQuery(snapshot ->
                inducer.readSentences(snapshot.findOccurrences(TokenPattern.ofWord(word.getWord()), RecordFilter.ALL)
                        .sample(SENTENCES_PER_WORD)));
        if (sample.size() > 1) {
            samplesByWord.put(word.getId(), sample);
        }
    }

    private void startIteration() {
        ContextMatrix matrix = new ContextMatrix(List.copyOf(contextsByWord.values()), MIN_WORDS_PER_CONTEXT);
        contextsByWord.keySet().retainAll(samplesByWord.keySet());
        if (matrix.getColumnKeys().length == 0 || samplesByWord.size() < MIN_WORDS / 2) {
            return;
        }
        float[][] wordVectors = DenseVectors.createRandomSigns(
                words.stream().mapToLong(IndexedWord::getId).toArray(),
                Math.min(MAX_INITIAL_DIMENSIONS, words.size() / 2));
        for (int iteration = 0; iteration < ITERATION_COUNT; iteration++) {
            steps.add(() -> {
                matrix.multiplyByGramMatrix(wordVectors);
                DenseVectors.orthonormalizeColumns(wordVectors);
            });
        }
        steps.add(() -> computeContextVectors(matrix, wordVectors));
    }

    /** The rows of the model are the contexts, and then the two views of each word. */
    private void computeContextVectors(ContextMatrix matrix, float[][] wordVectors) {
        int contextCount = matrix.getColumnKeys().length;
        long[] keys = Arrays.copyOf(
                matrix.getColumnKeys(),
                contextCount + (words.size() < MIN_WORDS_FOR_SELF_INFLUENCE ? 0 : 2 * words.size()));
        float[] gains = new float[keys.length];
        float[][] vectors = new float[keys.length][];
        for (int column = 0; column < contextCount; column++) {
            vectors[column] = matrix.projectColumn(column, wordVectors);
            float length = (float) Math.sqrt(DenseVectors.dot(vectors[column], vectors[column]));
            int wordCount = matrix.getColumnSize(column);
            gains[column] = length == 0 ? 0 : wordCount / (wordCount + HALF_LENGTH_WORD_COUNT) / length;
            DenseVectors.scale(vectors[column], gains[column]);
        }
        for (int row = contextCount; row < keys.length; row++) {
            int word = (row - contextCount) / 2;
            ContextSlot slot = (row - contextCount) % 2 == 0 ? ContextSlot.WIDE_TARGET : ContextSlot.LOCAL_TARGET;
            keys[row] = slot.createKey(words.get(word).getId());
            vectors[row] = wordVectors[word];
        }
        steps.add(() -> {
            int[] counts = countContexts(keys);
            float[] weights = computeWeights(keys, counts);
            centerViews(keys, counts, weights, vectors);
            steps.add(() -> projectVectors(keys, weights, gains, vectors));
        });
    }

    /** Returns the number of occurrences of each of {@code keys} in the samples. */
    private int[] countContexts(long[] keys) {
        Long2IntOpenHashMap counts = new Long2IntOpenHashMap();
        for (SentenceSample sample : samplesByWord.values()) {
            for (int sentence = 0; sentence < sample.size(); sentence++) {
                for (int token = sample.getWindowStart(sentence); token < sample.getWindowEnd(sentence); token++) {
                    int offset = token - sample.getTarget(sentence);
                    if (offset != 0 && TokenTable.isContent(sample.getCode(token))) {
                        counts.addTo(ContextSlot.NEARBY.createKey(sample.getLemmaHash(token)), 1);
                    }
                    for (ContextSlot slot : ContextSlot.LOCAL) {
                        if (slot.getOffset() == offset) {
                            counts.addTo(slot.createKey(sample.getLemmaHash(token)), 1);
                        }
                    }
                }
            }
        }
        return Arrays.stream(keys).mapToInt(counts::get).toArray();
    }

    private static float[] computeWeights(long[] keys, int[] counts) {
        long totalCount = IntStream.range(0, keys.length)
                .filter(row -> ContextSlot.ofKey(keys[row]) == ContextSlot.NEARBY)
                .mapToLong(row -> counts[row] + 1)
                .sum();
        float[] weights = new float[keys.length];
        for (int row = 0; row < keys.length; row++) {
            weights[row] = ContextSlot.ofKey(keys[row]) == ContextSlot.NEARBY
                    ? (float) Math.max(0, StrictMath.log(UNINFORMATIVE_SHARE * totalCount / (counts[row] + 1)))
                    : 1;
        }
        return weights;
    }

    /** Subtracts the mean context of each view, so that the occurrences of unrelated words have a cosine near 0. */
    private static void centerViews(long[] keys, int[] counts, float[] weights, float[][] vectors) {
        float[][] sums = new float[2][vectors[0].length];
        float[] totals = new float[2];
        for (int row = 0; row < keys.length; row++) {
            DenseVectors.addScaled(sums[getViewIndex(keys[row])], vectors[row], counts[row] * weights[row]);
            totals[getViewIndex(keys[row])] += counts[row] * weights[row];
        }
        for (int row = 0; row < keys.length; row++) {
            int view = getViewIndex(keys[row]);
            if (totals[view] > 0 && !ContextSlot.ofKey(keys[row]).isTarget()) {
                DenseVectors.addScaled(vectors[row], sums[view], -1 / totals[view]);
            }
        }
    }

    /** The wide view comes first in the input of the analysis. */
    private static int getViewIndex(long key) {
        return ContextSlot.ofKey(key).isWide() ? 0 : 1;
    }

    private void projectVectors(long[] keys, float[] weights, float[] gains, float[][] vectors) {
        ContextModel initialModel = new ContextModel(ContextModel.encode(keys, weights, gains, vectors));
        int width = initialModel.getDimensionCount();
        DiscriminantAnalysis analysis = new DiscriminantAnalysis(2 * width);
        samplesByWord.keySet().stream()
                .gather(Gatherers.windowFixed(10 * WORDS_PER_STEP))
                .forEachOrdered(batch -> steps.add(
                        () -> batch.forEach(wordId -> analysis.addClass(concatenateViews(wordId, initialModel)))));
        steps.add(() -> {
            float[][] projection = analysis.computeProjection(Math.min(MAX_DIMENSIONS, width));
            List<float[][]> viewProjections =
                    List.of(Arrays.copyOfRange(projection, 0, width), Arrays.copyOfRange(projection, width, 2 * width));
            Arrays.setAll(
                    vectors, row -> DenseVectors.multiply(vectors[row], viewProjections.get(getViewIndex(keys[row]))));
            encodedModel = ContextModel.encode(keys, weights, gains, vectors);
        });
    }

    private float[][] concatenateViews(long wordId, ContextModel model) {
        SentenceSample sample = requireNonNull(samplesByWord.get(wordId));
        SelfInfluence influence = SelfInfluence.of(wordId, () -> requireNonNull(contextsByWord.get(wordId)), model);
        OccurrenceEncoder encoder = new OccurrenceEncoder(sample, model, influence);
        int width = model.getDimensionCount();
        float[][] rows = new float[sample.size()][];
        for (int sentence = 0; sentence < rows.length; sentence++) {
            rows[sentence] = Arrays.copyOf(encoder.encodeWideView(sentence), 2 * width);
            System.arraycopy(encoder.encodeLocalView(sentence), 0, rows[sentence], width, width);
        }
        return rows;
    }
}
