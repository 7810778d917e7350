package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import opennlp.tools.ml.model.AbstractModel;
import opennlp.tools.ml.model.Context;
import opennlp.tools.postag.POSModel;
import opennlp.tools.util.featuregen.AdaptiveFeatureGenerator;
import org.lexstream.io.BadInputException;

/**
 * Viterbi decoding of an OpenNLP maximum-entropy model, with a caller-supplied weight for each token and tag. OpenNLP's
 * own decoder can only exclude tags. The model is log-linear, and each word feature depends on one word of a window, so they are scored once per word, and the
 * features of the two preceding tags once per model. Thread-safe.
 */
final class PosTagger {

    /** The prefixes of the features of the words at the offsets -2 to 2. */
    private static final List<String> WINDOW_PREFIXES = List.of("p2", "p1", "", "n1", "n2");

    private static final int WINDOW_RADIUS = 2;
    private static final String SENTENCE_START_FEATURE = "S=begin";
    private static final String WORD_FEATURE_PREFIX = "w=";

    /**
     * The odds that a word contributes to each tag.
     *
     * @param own for the word itself
     * @param window for the words around it, concatenated for the offsets of the window. Most words contribute none, and
     *     share one array.
     */
    record WordOdds(float[] own, float[] window) {}

    private final List<String> tags;

    /** The tag index that stands for a position before the sentence. */
    private final int startTag;

    private final Map<String, Context> parametersByFeature;
    private final ThreadLocal<AdaptiveFeatureGenerator> featureGenerator;

    /** Unnormalized probabilities from the tag history, indexed by second-last tag, last tag and current tag. */
    private final double[][][] historyOdds;

    /** Unnormalized probabilities from the distance to the start of the sentence, up to one beyond the radius of the window. */
    private final double[][] sentenceStartOdds = new double[WINDOW_RADIUS + 2][];

    /** The window odds of a word that contributes none, and of a position outside the sentence. */
    private final float[] neutralOdds;

    @SuppressWarnings({"unchecked", "ThreadLocalUsage"}) // Each model has its own feature generator.
    PosTagger(String modelLocation) {
        POSModel model = ModelLoader.load(modelLocation, POSModel::new);
        // AbstractModel documents element 1 as the predicate map and element 2 as the outcome names.
        Object[] dataStructures = model.<AbstractModel>getArtifact("pos.model").getDataStructures();
        parametersByFeature = (Map<String, Context>) dataStructures[1];
        tags = List.of((String[]) dataStructures[2]);
        startTag = tags.size();
        featureGenerator = ThreadLocal.withInitial(model.getFactory()::createFeatureGenerators);
        checkFeatures(modelLocation);
        Arrays.setAll(
                sentenceStartOdds,
                distance -> computeOdds(
                        distance > WINDOW_RADIUS
                                ? List.of()
                                : List.of(WINDOW_PREFIXES.get(WINDOW_RADIUS - distance) + SENTENCE_START_FEATURE)));
        neutralOdds = new float[WINDOW_PREFIXES.size() * tags.size()];
        Arrays.fill(neutralOdds, 1);
        historyOdds = new double[startTag + 1][startTag + 1][];
        for (int secondLast = 0; secondLast <= startTag; secondLast++) {
            for (int last = 0; last <= startTag; last++) {
                historyOdds[secondLast][last] = computeOdds(
                        List.of("t=" + getTagName(last), "t2=" + getTagName(secondLast) + "," + getTagName(last)));
            }
        }
    }

    /** Rejects a model that was trained with features of several words, which {@link #scoreWord} cannot represent. */
    private void checkFeatures(String modelLocation) {
        String[] words = {"One", "two", "3", "four", "FIVE"};
        List<String> separateFeatures = new ArrayList<>();
        for (int slot = 0; slot < words.length; slot++) {
            separateFeatures.addAll(groupFeatures(words[slot]).get(slot));
        }
        if (!Set.copyOf(separateFeatures).equals(Set.copyOf(generateFeatures(List.of(words))))) {
            throw new BadInputException(
                    "the model " + modelLocation + " does not use OpenNLP's default part-of-speech features");
        }
    }

    /** Returns the features of the center of {@code window}, inside a sentence. */
    private List<String> generateFeatures(List<String> window) {
        String[] sentence = new String[window.size() + 1];
        sentence[0] = "first";
        for (int slot = 0; slot < window.size(); slot++) {
            sentence[slot + 1] = window.get(slot);
        }
        List<String> features = new ArrayList<>();
        featureGenerator.get().createFeatures(features, sentence, WINDOW_RADIUS + 1, new String[sentence.length]);
        return features;
    }

    /** Returns the features that {@code word} contributes at each offset of the window. */
    private List<List<String>> groupFeatures(String word) {
        List<List<String>> groups = new ArrayList<>(WINDOW_PREFIXES.size());
        WINDOW_PREFIXES.forEach(_ -> groups.add(new ArrayList<>()));
        for (String feature : generateFeatures(Collections.nCopies(WINDOW_PREFIXES.size(), word))) {
            int slot = WINDOW_PREFIXES.indexOf(feature.substring(0, Math.min(2, feature.length())));
            groups.get(slot < 0 ? WINDOW_RADIUS : slot).add(feature);
        }
        return groups;
    }

    WordOdds scoreWord(String word) {
        List<List<String>> groups = groupFeatures(word);
        float[] own = new float[tags.size()];
        copyOdds(computeOdds(groups.get(WINDOW_RADIUS)), own, 0);
        float[] window = null;
        for (int slot = 0; slot < groups.size(); slot++) {
            List<String> features = groups.get(slot);
            if (slot != WINDOW_RADIUS && !Collections.disjoint(parametersByFeature.keySet(), features)) {
                window = window == null ? neutralOdds.clone() : window;
                copyOdds(computeOdds(features), window, slot * tags.size());
            }
        }
        return new WordOdds(own, window == null ? neutralOdds : window);
    }

    private static void copyOdds(double[] odds, float[] target, int start) {
        for (int tag = 0; tag < odds.length; tag++) {
            target[start + tag] = (float) odds[tag];
        }
    }

    /** Returns the script in which most of the model's words are written. */
    Character.UnicodeScript findScript() {
        Map<Character.UnicodeScript, Integer> wordCounts = new EnumMap<>(Character.UnicodeScript.class);
        for (String feature : parametersByFeature.keySet()) {
            if (feature.startsWith(WORD_FEATURE_PREFIX) && feature.length() > WORD_FEATURE_PREFIX.length()) {
                wordCounts.merge(
                        Character.UnicodeScript.of(feature.codePointAt(WORD_FEATURE_PREFIX.length())), 1, Integer::sum);
            }
        }
        return Collections.max(wordCounts.entrySet(), Map.Entry.comparingByValue())
                .getKey();
    }

    private String getTagName(int tag) {
        return tag == startTag ? "" : tags.get(tag);
    }

    /** Returns the model's tags. The tag of a contraction has several parts, as in {@code ADP+DET}. */
    List<String> getTags() {
        return tags;
    }

    /** Returns whether the model has a lexical feature for the lower-case {@code word}. */
    boolean isInModel(String word) {
        return parametersByFeature.containsKey(WORD_FEATURE_PREFIX + word);
    }

    /**
     * Returns the indexes of the best tags, where the probability of tag t for word i is multiplied by
     * {@code tagWeights[i][t]}.
     *
     * @param wordOdds the result of {@link #scoreWord} for each word
     */
    int[] tagSentence(WordOdds[] wordOdds, double[][] tagWeights) {
        double[] odds = new double[tags.size()];
        TagLattice lattice = new TagLattice(historyOdds, wordOdds.length);
        for (int i = 0; i < wordOdds.length; i++) {
            multiplyWindow(wordOdds, i, odds);
            lattice.extend(odds, tagWeights[i]);
        }
        return lattice.findBestTags();
    }

    /** Sets {@code odds} to the product of what the words around {@code index} contribute to each tag. */
    private void multiplyWindow(WordOdds[] wordOdds, int index, double[] odds) {
        float[] secondPrevious = index >= 2 ? wordOdds[index - 2].window : neutralOdds;
        float[] previous = index >= 1 ? wordOdds[index - 1].window : neutralOdds;
        float[] current = wordOdds[index].own;
        float[] next = index + 1 < wordOdds.length ? wordOdds[index + 1].window : neutralOdds;
        float[] secondNext = index + 2 < wordOdds.length ? wordOdds[index + 2].window : neutralOdds;
        double[] startOdds = sentenceStartOdds[Math.min(index, WINDOW_RADIUS + 1)];
        int tagCount = odds.length;
        for (int tag = 0; tag < tagCount; tag++) {
            odds[tag] = startOdds[tag]
                    * secondPrevious[tag]
                    * previous[tagCount + tag]
                    * current[tag]
                    * next[3 * tagCount + tag]
                    * secondNext[4 * tagCount + tag];
        }
    }

    /** Returns, for each tag, the exponential of the summed parameters of {@code features}. */
    private double[] computeOdds(List<String> features) {
        double[] sums = new double[tags.size()];
        for (String feature : features) {
            Context context = parametersByFeature.get(feature);
            if (context != null) {
                int[] outcomes = context.getOutcomes();
                double[] parameters = context.getParameters();
                for (int i = 0; i < outcomes.length; i++) {
                    sums[outcomes[i]] += parameters[i];
                }
            }
        }
        for (int tag = 0; tag < sums.length; tag++) {
            sums[tag] = sums[tag] == 0 ? 1 : StrictMath.exp(sums[tag]);
        }
        return sums;
    }
}
