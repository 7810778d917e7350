package org.lexstream.conceptual.learning;

import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.dictionary.Synset;
import org.lexstream.language.GlossGrammar;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The headwords of the base lexicon and of user definitions. The content is a deterministic function of the inventory
 * and the current definitions, bit for bit, independent of their order and batching.
 *
 * <p>One thread at a time may call {@link #applyChanges} while any number read. A reader may observe a partially
 * applied batch, so anything derived from the words that {@code applyChanges} returns must be recomputed.
 */
public final class ConceptSpace {
    /** The maximum number of neighbors from which {@link #deriveFromNeighbors} derives a vector. */
    public static final int NEIGHBORS_USED = 20;

    /** A distributional neighbor and the cosine of its context profile. */
    public record WeightedNeighbor(Word word, float cosine) {}

    /** A headword and its score for a query. */
    public record Match(Headword headword, double score) {
        /** Orders by descending score, then by descending familiarity, then by word. */
        public static final Comparator<Match> BEST_FIRST = Comparator.comparingDouble((Match match) -> -match.score())
                .thenComparingInt(match -> -match.headword().familiarity())
                .thenComparing(match -> match.headword().word());
    }

    private final ConceptInventory inventory;
    private final GlossGrammar grammar;
    private final HeadwordTable baseHeadwords;
    private final Map<Word, Headword> definedHeadwords = new ConcurrentHashMap<>();
    private final IncrementalVectorLearner incrementalLearner;

    private final Map<Long, Headword> definedHeadwordsById = new ConcurrentHashMap<>();
    private final Map<Word, List<String>> definitionIds = new ConcurrentHashMap<>();
    private final ListedSynonyms listedSynonyms = new ListedSynonyms();
    private final AtomicLong revision = new AtomicLong();
    private final SenseWeighter senseWeighter;

    private ConceptSpace(
            ConceptInventory inventory, GlossGrammar grammar, boolean useAntonymy, HeadwordTable baseHeadwords) {
        this.inventory = inventory;
        this.grammar = grammar;
        this.baseHeadwords = baseHeadwords;
        incrementalLearner = new IncrementalVectorLearner(baseHeadwords, inventory, grammar, useAntonymy);
        senseWeighter = new SenseWeighter(this, inventory.getDimensionCount());
    }

    /**
     * Creates a space whose base lexicon is the kernel.
     *
     * @param useAntonymy whether negated terms and antonyms contribute opposite vectors in learning
     */
    public static ConceptSpace ofKernel(ConceptInventory inventory, boolean useAntonymy) {
        return new ConceptSpace(
                inventory,
                loadGrammar(inventory),
                useAntonymy,
                HeadwordTable.of(BaseLexicon.createKernelHeadwords(inventory.kernel(), _ -> true)));
    }

    /**
     * Creates a space whose base lexicon is the kernel and WordNet. Learning takes seconds on a cache miss.
     *
     * @param cacheFile the file that caches the base lexicon, or null for none
     */
    public static ConceptSpace ofWordNet(ConceptInventory inventory, boolean useAntonymy, @Nullable Path cacheFile) {
        GlossGrammar grammar = loadGrammar(inventory);
        HeadwordTable headwords = BaseLexiconCache.loadOrLearn(
                cacheFile,
                inventory.version() + useAntonymy + grammar.serializeRules(),
                () -> BaseLexicon.learnHeadwords(BaseLexicon.loadSynsets(), inventory, grammar, useAntonymy));
        return new ConceptSpace(inventory, grammar, useAntonymy, headwords);
    }

    /** Creates a space from the kernel and {@code synsets}, uncached. Held-out evaluation passes a modified WordNet. */
    public static ConceptSpace ofSynsets(ConceptInventory inventory, boolean useAntonymy, List<Synset> synsets) {
        GlossGrammar grammar = loadGrammar(inventory);
        return new ConceptSpace(
                inventory,
                grammar,
                useAntonymy,
                HeadwordTable.of(BaseLexicon.learnHeadwords(synsets, inventory, grammar, useAntonymy)));
    }

    /**
     * Inserts or replaces senses by id, and deletes those that map to null.
     *
     * @return the words for which the result of {@link #findHeadword(Word)} or {@link #findListedSynonyms} changed
     */
    public Set<Word> applyChanges(Map<String, @Nullable DictionarySense> changes) {
        Set<Word> changedWords = new HashSet<>();
        incrementalLearner.applyChanges(changes, (word, headword) -> {
            Headword previous;
            if (headword == null) {
                previous = definedHeadwords.remove(word);
                definitionIds.remove(word);
                definedHeadwordsById.remove(word.computeId());
            } else {
                previous = definedHeadwords.put(word, headword);
                definitionIds.put(word, incrementalLearner.listSenseIds(word));
                definedHeadwordsById.put(headword.id(), headword);
            }
            if (!Objects.equals(headword, previous)) {
                changedWords.add(word);
            }
        });
        changedWords.addAll(listedSynonyms.applyChanges(changes));
        revision.incrementAndGet();
        return changedWords;
    }

    private static GlossGrammar loadGrammar(ConceptInventory inventory) {
        return LanguageProfile.load(inventory.language()).glossGrammar();
    }

    public ConceptInventory getInventory() {
        return inventory;
    }

    public GlossGrammar getGrammar() {
        return grammar;
    }

    public @Nullable Headword findHeadword(Word word) {
        Headword headword = definedHeadwords.get(word);
        return headword == null ? baseHeadwords.find(word) : headword;
    }

    /** Returns the headword whose {@link Word#computeId} is {@code wordId}, or null. */
    public @Nullable Headword findHeadword(long wordId) {
        Headword headword = definedHeadwordsById.isEmpty() ? null : definedHeadwordsById.get(wordId);
        return headword == null ? baseHeadwords.find(wordId) : headword;
    }

    /** Returns the ids of the user definitions of {@code word}, which are the first senses of its headword. */
    public List<String> findDefinitionIds(Word word) {
        return definitionIds.getOrDefault(word, List.of());
    }

    public boolean isUserDefined(long wordId) {
        return !definedHeadwordsById.isEmpty() && definedHeadwordsById.containsKey(wordId);
    }

    /** Returns the words that users' definitions list as synonyms of {@code word} or the reverse, possibly repeated. */
    public List<Word> findListedSynonyms(Word word) {
        return listedSynonyms.findSynonyms(word);
    }

    public SenseWeighter getSenseWeighter() {
        return senseWeighter;
    }

    /** Returns the number of completed calls of {@link #applyChanges}. */
    public long getRevision() {
        return revision.get();
    }

    /** Returns a live, unmodifiable view of the words that have a user definition. */
    public Set<Word> getDefinedWords() {
        return Collections.unmodifiableSet(definedHeadwords.keySet());
    }

    /**
     * Derives a vector for an undefined word from its first {@link #NEIGHBORS_USED} distributional neighbors, each
     * weighted by cosine / sqrt(rank). Only dictionary vectors are read, so derived vectors never depend on each other.
     */
    public ConceptVector deriveFromNeighbors(List<WeightedNeighbor> neighbors) {
        VectorAccumulator accumulator = new VectorAccumulator(inventory.getDimensionCount());
        for (int i = 0; i < Math.min(NEIGHBORS_USED, neighbors.size()); i++) {
            Headword neighbor = findHeadword(neighbors.get(i).word());
            if (neighbor != null) {
                accumulator.add(neighbor.vector(), neighbors.get(i).cosine() / Math.sqrt(i + 1.0));
            }
        }
        return accumulator.drainPruned();
    }

    /**
     * Returns the thematic neighborhood (Schwab et al. 2002, section 4.1) of {@code vector} in the class {@code pos},
     * scored by cosine.
     */
    public List<Match> findNeighborhood(ConceptVector vector, WordClass pos, int limit) {
        return new HeadwordSearch(this, vector, pos, limit).findNearest();
    }

    HeadwordTable getBaseHeadwords() {
        return baseHeadwords;
    }

    Collection<Headword> getDefinedHeadwords() {
        return definedHeadwords.values();
    }
}
