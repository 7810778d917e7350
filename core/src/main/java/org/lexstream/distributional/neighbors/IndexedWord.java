package org.lexstream.distributional.neighbors;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.classifier.ContextProfile;
import org.lexstream.distributional.classifier.FeatureVectors;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.weighting.EvidenceSpread;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.Hashes;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The in-memory form of a published {@link Profile}. Ranking reads 150 words for each entry and is bound by cache
 * misses, so a word also holds what would otherwise be looked up by its id. {@link #getContexts} and the getters of
 * the initial neighbors and homographs need the index's lock.
 */
public final class IndexedWord implements ContextProfile {
    private final Word word;
    private final long id;
    private final long lemmaHash;
    private final long frequency;
    private final double logFrequency;
    private final List<Profile.FormCount> forms;
    private final Spelling spelling;
    private final Inflection inflection;
    private final FeatureVectors samples;
    private final int[] samplePointers;
    private final Collocates collocates;
    private final IndexedVector syntax;
    private final IndexedVector position;
    private final IndexedVector bag;
    private final float[] rootRoleShares;

    private volatile @Nullable Object attachment;

    // The following fields are guarded by the lock of the NeighborIndex.

    /** The word's position in its {@link WordClassIndex}. Compaction changes it. */
    int slot;

    /** By class code, the frequency of the indexed word of the same lemma; 0 for none and for the word's own class. */
    final long[] homographFrequencies = new long[WordClass.ALL.size()];

    private InitialNeighbors initialNeighbors = InitialNeighbors.EMPTY;
    private double logDensity;
    private float lastCosine;

    /** {@code decoders} is indexed by channel code. */
    IndexedWord(
            Profile profile, Vocabulary vocabulary, List<IndexedVector.Decoder> decoders, LanguageProfile language) {
        word = profile.word();
        lemmaHash = Hashes.of(word.lemma());
        id = Word.computeId(lemmaHash, word.pos());
        frequency = profile.frequency();
        logFrequency = StrictMath.log((double) frequency);
        forms = profile.forms();
        samplePointers = profile.sentenceReferences().stream()
                .mapToInt(Profile.SentenceReference::pointer)
                .toArray();
        String mostFrequentForm =
                forms.isEmpty() ? word.lemma() : forms.getFirst().text();
        spelling = new Spelling(word.lemma(), mostFrequentForm, language);
        inflection = new Inflection(word.lemma(), forms);
        samples = FeatureVectors.of(profile.windows(), vocabulary);
        collocates = word.pos() == WordClass.PROPN ? Collocates.of(profile, vocabulary) : Collocates.EMPTY;
        syntax = decoders.get(Channel.SYNTAX.getCode()).createVector();
        position = decoders.get(Channel.POSITION.getCode()).createVector();
        bag = decoders.get(Channel.BAG.getCode()).createVector();
        rootRoleShares = syntax.computeRootFamilyShares();
    }

    public Word getWord() {
        return word;
    }

    public long getId() {
        return id;
    }

    public long getFrequency() {
        return frequency;
    }

    public List<Profile.FormCount> getForms() {
        return forms;
    }

    public Spelling getSpelling() {
        return spelling;
    }

    /** Returns the number of occurrences that are independent evidence in a corpus with {@code spread}. */
    public long estimateIndependentCount(EvidenceSpread spread) {
        return spread.estimateIndependentCount(frequency, samplePointers);
    }

    public FeatureVectors getSamples() {
        return samples;
    }

    public long getLemmaHash() {
        return lemmaHash;
    }

    public double getLogFrequency() {
        return logFrequency;
    }

    public Inflection getInflection() {
        return inflection;
    }

    /** Returns the collocates of a proper noun. Those of any other word are empty. */
    public Collocates getCollocates() {
        return collocates;
    }

    /** Returns the frequency of the indexed word that has this lemma and another class {@code pos}, or 0. */
    public long getHomographFrequency(WordClass pos) {
        return homographFrequencies[pos.getCode()];
    }

    /** Returns the word's published initial neighbors, which are empty if it has none. */
    public InitialNeighbors getInitialNeighbors() {
        return initialNeighbors;
    }

    /** Returns the logarithm of the {@linkplain InitialNeighbors#computeDensity density} of its initial neighbors. */
    public double getLogDensity() {
        return logDensity;
    }

    /** Returns the cosine of the last initial neighbor, or 0 if there is none. */
    public float getLastCosine() {
        return lastCosine;
    }

    void setInitialNeighbors(InitialNeighbors neighbors) {
        initialNeighbors = neighbors;
        logDensity = StrictMath.log(neighbors.computeDensity());
        lastCosine = neighbors.size() == 0 ? 0 : neighbors.cosines()[neighbors.size() - 1];
    }

    /** Returns the last value of {@link #setAttachment}, or null. */
    public @Nullable Object getAttachment() {
        return attachment;
    }

    /** Stores an immutable result that a higher layer derived from this word. That layer must check its validity. */
    public void setAttachment(Object value) {
        attachment = value;
    }

    /** Returns the Bhattacharyya coefficient of the two words' squared syntactic weights over the context families. */
    public double computeRoleSimilarity(IndexedWord other) {
        double similarity = 0;
        for (int family = 0; family < rootRoleShares.length; family++) {
            similarity += rootRoleShares[family] * other.rootRoleShares[family];
        }
        return similarity;
    }

    /** Returns ln(1 + the number of contexts in {@code channel}). */
    public double getLogContextCount(Channel channel) {
        return getVector(channel).logSize;
    }

    /** Returns the sum of the weights in {@code channel}, in nats, divided by 1 + their number. */
    public double getMeanWeight(Channel channel) {
        return getVector(channel).meanWeight;
    }

    @Override
    public int[] getContexts(Channel channel) {
        return getVector(channel).contexts;
    }

    @Override
    public short[] getWeights(Channel channel) {
        return getVector(channel).weights;
    }

    @Override
    public byte[] getFamilies(Channel channel) {
        return getVector(channel).families;
    }

    @Override
    public double getInverseNorm(Channel channel) {
        return getVector(channel).inverseNorm;
    }

    IndexedVector getVector(Channel channel) {
        return channel == Channel.SYNTAX ? syntax : channel == Channel.POSITION ? position : bag;
    }
}
