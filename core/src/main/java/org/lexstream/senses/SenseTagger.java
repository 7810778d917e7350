package org.lexstream.senses;

import de.bwaldvogel.liblinear.Feature;
import de.bwaldvogel.liblinear.FeatureNode;
import de.bwaldvogel.liblinear.Linear;
import de.bwaldvogel.liblinear.Model;
import de.bwaldvogel.liblinear.Parameter;
import de.bwaldvogel.liblinear.Problem;
import de.bwaldvogel.liblinear.SolverType;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.lexstream.distributional.embeddings.DenseVectors;
import org.lexstream.io.ByteSink;
import org.lexstream.io.ByteSource;

/**
 * A linear SVM that assigns an occurrence to one of the senses of its word. Its features are the components of the
 * occurrence's vector, so it generalizes to context words that the sample lacks. Immutable.
 */
public final class SenseTagger {
    static {
        Linear.disableDebugOutput();
    }

    private static final double COST = 0.5;
    private static final double TOLERANCE = 0.5;

    /** Bounds the time of training, and keeps a frequent sense from outweighing a rare one. */
    private static final int MAX_EXAMPLES_PER_SENSE = 120;

    /** Converts the SVM's decision values to log odds. Fitted on pseudo-words. */
    private static final double LOG_ODDS_PER_MARGIN = 1.5;

    /**
     * The sense of one occurrence.
     *
     * @param confidence the estimated probability that {@code senseIndex} is right
     */
    public record Tag(int senseIndex, double confidence) {}

    private final long modelId;

    /** One row for each sense. */
    private final float[][] weights;

    private SenseTagger(long modelId, float[][] weights) {
        this.modelId = modelId;
        this.weights = weights;
    }

    /** Trains on the first sentences of each sense. {@code labels} must have each of at least two senses. */
    static SenseTagger train(ContextModel model, SentenceSample sample, int[] labels, int senseCount) {
        Problem problem = createProblem(model, sample, labels, senseCount);
        // A Parameter holds the solver's random generator, so training is deterministic only with a new one.
        Model svm = Linear.train(problem, new Parameter(SolverType.L2R_L2LOSS_SVC_DUAL, COST, TOLERANCE));
        float[][] weights = new float[senseCount][problem.n];
        int[] svmLabels = svm.getLabels();
        for (int index = 0; index < senseCount; index++) {
            for (int feature = 0; feature < problem.n; feature++) {
                weights[svmLabels[index]][feature] = (float) svm.getDecfunCoef(feature + 1, index);
            }
        }
        return new SenseTagger(model.getId(), weights);
    }

    private static Problem createProblem(ContextModel model, SentenceSample sample, int[] labels, int senseCount) {
        int[] exampleCounts = new int[senseCount];
        int[] rows = IntStream.range(0, labels.length)
                .filter(row -> exampleCounts[labels[row]]++ < MAX_EXAMPLES_PER_SENSE)
                .toArray();
        // Tagging reads no profile, so the features include the influence of the word.
        float[][] vectors = OccurrenceVectors.encode(sample.select(rows), model, SelfInfluence.NONE)
                .sums();
        Problem problem = new Problem();
        problem.l = rows.length;
        problem.n = vectors[0].length;
        problem.bias = -1;
        problem.x = new Feature[problem.l][problem.n];
        problem.y = new double[problem.l];
        for (int example = 0; example < problem.l; example++) {
            problem.y[example] = labels[rows[example]];
            for (int feature = 0; feature < problem.n; feature++) {
                problem.x[example][feature] = new FeatureNode(feature + 1, vectors[example][feature]);
            }
        }
        return problem;
    }

    public static SenseTagger read(byte[] bytes) {
        ByteSource in = new ByteSource(bytes);
        long modelId = in.readLong();
        float[][] weights = new float[in.readVarint()][in.readVarint()];
        for (float[] row : weights) {
            for (int feature = 0; feature < row.length; feature++) {
                row[feature] = Float.intBitsToFloat(in.readInt());
            }
        }
        return new SenseTagger(modelId, weights);
    }

    /** Encodes the tagger as {@code modelId:8 senseCount featureCount weight:4*}. */
    public byte[] encode() {
        ByteSink out =
                new ByteSink().writeLong(modelId).writeVarint(weights.length).writeVarint(weights[0].length);
        for (float[] row : weights) {
            for (float weight : row) {
                out.writeInt(Float.floatToIntBits(weight));
            }
        }
        return out.toArray();
    }

    public int getSenseCount() {
        return weights.length;
    }

    /** Returns the id of the only {@link ContextModel} that this tagger works with. */
    public long getModelId() {
        return modelId;
    }

    /** Returns the tag of each sentence of {@code sample}. {@code model} must be that of {@link #getModelId}. */
    public List<Tag> tagSentences(SentenceSample sample, ContextModel model) {
        return Arrays.stream(OccurrenceVectors.encode(sample, model, SelfInfluence.NONE)
                        .sums())
                .map(this::tagVector)
                .toList();
    }

    Tag tagVector(float[] vector) {
        float[] margins = computeMargins(vector);
        int best = DenseVectors.findMaxIndex(margins);
        double oddsSum = 0;
        for (float margin : margins) {
            oddsSum += StrictMath.exp(LOG_ODDS_PER_MARGIN * (margin - margins[best]));
        }
        return new Tag(best, 1 / oddsSum);
    }

    /** Returns the decision value of each sense. */
    float[] computeMargins(float[] vector) {
        float[] margins = new float[weights.length];
        for (int sense = 0; sense < margins.length; sense++) {
            margins[sense] = DenseVectors.dot(weights[sense], vector);
        }
        return margins;
    }
}
