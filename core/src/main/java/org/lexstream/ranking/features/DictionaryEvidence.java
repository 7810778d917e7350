package org.lexstream.ranking.features;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.learning.WeightedHeadword;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.distributional.neighbors.InitialNeighbors;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Compares an entry with its candidates by their definitions, whose senses are weighted by the corpus, and adds the
 * candidates that only the dictionary suggests. Indexes below the size of the {@link CandidateList} refer to its words,
 * and the added candidates follow in descending order of cosine. Immutable, and independent of the index once
 * constructed.
 */
public final class DictionaryEvidence {
    /** The name of the network in a {@link RankingModel}, and of the contribution in an explanation. */
    public static final String NAME = "DICTIONARY";

    /**
     * A candidate with its corpus cosine.
     *
     * @param relevance how far the candidate's definitions apply to it; 0 if it or the entry has none
     * @param isListed whether a user's definition lists the pair as synonyms
     */
    public record Candidate(IndexedWord word, float cosine, double relevance, boolean isListed) {}

    private record ScoredWord(IndexedWord word, float cosine) {
        static final Comparator<ScoredWord> CLOSEST_FIRST = Comparator.comparingDouble(
                        (ScoredWord scored) -> -scored.cosine)
                .thenComparing(scored -> scored.word.getWord());
    }

    private final List<Candidate> candidates;
    private final double entryRelevance;
    private final double entryReliability;
    private final double[] scores;
    private final double[] similarities;

    /** Computes the evidence. The reader of {@code list} must be open. */
    public DictionaryEvidence(CandidateList list, ConceptSpace space) {
        this(list, space, _ -> {});
    }

    /** Also passes the network's inputs to {@code inputSink}, unless the entry is undefined. */
    public DictionaryEvidence(CandidateList list, ConceptSpace space, Consumer<DictionaryInputs> inputSink) {
        IndexedWord entry = list.getEntry();
        WordClass pos = entry.getWord().pos();
        EntryDefinition definition = findDefinition(space, entry, pos, list.getUnfilteredNeighbors());
        WeightedHeadword weighted = definition == null ? null : definition.weighted;
        entryRelevance = weighted == null ? 0 : weighted.relevance();
        entryReliability = weighted == null ? 0 : weighted.reliability();

        LongSet listedIds = new LongOpenHashSet();
        space.findListedSynonyms(entry.getWord()).forEach(synonym -> listedIds.add(synonym.computeId()));
        List<ScoredWord> addedWords = findAddedWords(list, space, weighted, listedIds);
        int size = list.size() + addedWords.size();
        candidates = new ArrayList<>(size);
        @Nullable EntryDefinition[] definitions = new EntryDefinition[size];
        for (int i = 0; i < size; i++) {
            IndexedWord word = i < list.size() ? list.getWord(i) : addedWords.get(i - list.size()).word;
            float cosine = i < list.size() ? list.getCosine(i) : addedWords.get(i - list.size()).cosine;
            EntryDefinition other =
                    definition == null ? null : findDefinition(space, word, pos, word.getInitialNeighbors());
            definitions[i] = other;
            double relevance =
                    other == null ? 0 : requireNonNull(other.weighted).relevance();
            candidates.add(new Candidate(word, cosine, relevance, listedIds.contains(word.getId())));
        }

        similarities = new double[size];
        ScoringNetwork network = list.getResources().model().networks().get(NAME);
        if (definition == null) {
            scores = new double[size];
            return;
        }
        DictionaryInputs inputs =
                new DictionaryInputs(list, definition, space.getInventory().getDimensionCount(), size);
        for (int i = 0; i < size; i++) {
            EntryDefinition other = definitions[i];
            if (other != null) {
                inputs.addCandidate(i, candidates.get(i), other);
                similarities[i] = inputs.getSimilarity(i);
            }
        }
        inputSink.accept(inputs);
        scores = network == null
                ? new double[size]
                : network.computeScores(inputs.getEntryInputs(), inputs.getCandidateInputs(), size);
    }

    /**
     * Returns whether the ranking may use the definitions of a word. For a proper noun that requires a user's
     * definition, since the built-in dictionary mostly describes another bearer of the name.
     */
    public static boolean usesDefinitions(ConceptSpace space, long wordId, WordClass pos) {
        return pos != WordClass.PROPN || space.isUserDefined(wordId);
    }

    /** Returns null unless {@code word}, of the class {@code pos}, has definitions that the ranking uses. */
    private static @Nullable EntryDefinition findDefinition(
            ConceptSpace space, IndexedWord word, WordClass pos, InitialNeighbors neighbors) {
        if (!usesDefinitions(space, word.getId(), pos)) {
            return null;
        }
        EntryDefinition definition = EntryDefinition.of(space, word, neighbors);
        return definition.weighted == null ? null : definition;
    }

    /** Returns how far the entry's definitions apply to it, from 0 to 1; 0 if it has none. */
    public double getEntryRelevance() {
        return entryRelevance;
    }

    /** Returns the {@link WeightedHeadword#reliability} of the entry, or 0 if it has no definition. */
    public double getEntryReliability() {
        return entryReliability;
    }

    /** Returns the candidates. The list must not be modified. */
    public List<Candidate> getCandidates() {
        return candidates;
    }

    /** Returns the network's score of a candidate, in units of the log cosine. It is meaningless at a relevance of 0. */
    public double getScore(int index) {
        return scores[index];
    }

    /** Returns the mean of the square roots of the signature cosine and the conceptual cosine, or 0 if undefined. */
    public double getSimilarity(int index) {
        return similarities[index];
    }

    /** Returns the entries outside {@code list} that the entry's signature or {@code listedIds} name, closest first. */
    private static List<ScoredWord> findAddedWords(
            CandidateList list, ConceptSpace space, @Nullable WeightedHeadword definition, LongSet listedIds) {
        if (definition == null && listedIds.isEmpty()) {
            return new ArrayList<>();
        }
        IndexedWord entry = list.getEntry();
        LongSet ids = new LongOpenHashSet(listedIds);
        for (int i = 0; definition != null && i < definition.signature().size(); i++) {
            ids.add(Word.computeId(
                    definition.signature().getLemmaHashAt(i), entry.getWord().pos()));
        }
        for (long id : list.getInitialNeighbors().wordIds()) {
            ids.remove(id);
        }
        List<IndexedWord> words = new ArrayList<>();
        for (long id : ids.toLongArray()) {
            IndexedWord word = list.getReader().findWord(id);
            if (word != null
                    && !entry.getSpelling().isVariantOrCompoundOf(word.getSpelling())
                    && (listedIds.contains(id) || isInoffensiveHeadword(space, id))) {
                words.add(word);
            }
        }
        double[] cosines = computeCosines(list, words);
        List<ScoredWord> added = new ArrayList<>();
        for (int i = 0; i < cosines.length; i++) {
            if (cosines[i] > 0 || listedIds.contains(words.get(i).getId())) {
                added.add(new ScoredWord(words.get(i), (float) cosines[i]));
            }
        }
        added.sort(ScoredWord.CLOSEST_FIRST);
        return added;
    }

    private static boolean isInoffensiveHeadword(ConceptSpace space, long id) {
        Headword headword = space.findHeadword(id);
        return headword != null && !headword.offensive();
    }

    private static double[] computeCosines(CandidateList list, List<IndexedWord> words) {
        double[] cosines = new double[words.size()];
        for (Channel channel : words.isEmpty() ? List.<Channel>of() : Channel.COMPARED) {
            double weight = list.getResources().search().getChannelWeight(channel);
            double[] channelCosines = list.getMatcher().computeCosines(channel, list.getEntry(), words);
            for (int i = 0; i < cosines.length; i++) {
                cosines[i] += weight * channelCosines[i];
            }
        }
        return cosines;
    }
}
