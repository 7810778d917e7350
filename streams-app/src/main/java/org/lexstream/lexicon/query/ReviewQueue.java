package org.lexstream.lexicon.query;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Relation;
import org.lexstream.codec.DecisionMapper;
import org.lexstream.curation.CurationRules;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.lexicon.query.ReviewPriorities.Candidate;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * The pairs that a maintainer should review first: likely synonyms and aliases that have no search rule and no
 * decision. Words that the corpus coordinates ("Tuesday and Wednesday") are siblings, and are left out. Thread-safe.
 *
 * <p>The order requires a scan of all entries, and is cached until the next full refresh. Each pair is checked against
 * the current entries, rules and decisions when it is returned.
 */
public final class ReviewQueue {
    private static final int MAX_CONTEXTS = 6;
    private static final int MAX_CONTEXTS_PER_CHANNEL = 3;

    /**
     * A pair with its evidence.
     *
     * @param rank 1-based rank of {@code other} in the list of {@code word}
     * @param otherRank the same for {@code word} in the list of {@code other}; 0 if it is absent
     * @param contexts lemmas of the shared contexts that contribute most to the cosine
     * @param examples one sentence for each word
     * @param reason why the pair may be synonyms
     */
    public record Item(
            String word,
            String other,
            WordClass pos,
            long frequency,
            long otherFrequency,
            int rank,
            int otherRank,
            float confidence,
            Neighbor neighbor,
            List<String> contexts,
            List<Example> examples,
            String reason) {}

    private final LexiconView view;
    private final PairExplainer explainer;
    private List<Candidate> candidates = List.of();
    private long rankedRound = -1;

    public ReviewQueue(LexiconView view, PairExplainer explainer) {
        this.view = view;
        this.explainer = explainer;
    }

    /**
     * Returns up to {@code limit} pairs after the first {@code offset}.
     *
     * @param pos null for all word classes, but of the proper nouns only likely aliases
     */
    public List<Item> getItems(@Nullable WordClass pos, int offset, int limit) {
        CurationRules rules = DecisionMapper.toRules(view.findDecisions(""));
        return getCandidates().stream()
                .filter(pair -> pos == null
                        ? pair.word().pos() != WordClass.PROPN || pair.hint().suggestsAlias()
                        : pair.word().pos() == pos)
                .filter(pair -> !rules.hasPairDecision(pair.word(), pair.other().lemma()))
                .filter(this::needsReview)
                .skip(offset)
                .limit(limit)
                .flatMap(pair -> createItem(pair).stream())
                .toList();
    }

    private synchronized List<Candidate> getCandidates() {
        long round = view.getReplica().getRefreshStatus().publishedRound();
        if (round != rankedRound) {
            candidates = ReviewPriorities.rankCandidates(view);
            rankedRound = round;
        }
        return candidates;
    }

    private boolean needsReview(Candidate pair) {
        Optional<Entry> entry = view.findEntry(pair.word());
        String lemma = pair.word().lemma();
        String otherLemma = pair.other().lemma();
        RuleFinder rules = new RuleFinder(view);
        return entry.isPresent()
                && view.getReplica().getTable(Tables.ENTRIES).contains(pair.other())
                && findNeighbor(entry.get(), pair.other())
                        .filter(neighbor -> neighbor.getRelation() != Relation.ANTONYM)
                        .isPresent()
                && !new AliasFinder(view).areAliases(lemma, otherLemma)
                && rules.findObstacle(lemma, otherLemma).isEmpty()
                && !rules.findSynonyms(lemma).contains(otherLemma)
                && (pair.hint().outweighsCoordination()
                        || !(isCoordinated(pair.word(), pair.other()) || isCoordinated(pair.other(), pair.word())));
    }

    /**
     * Returns whether the profile of {@code word} has the last word of {@code conjunct} as a conjunct or, in a corpus
     * with no parse trees, two tokens away.
     */
    private boolean isCoordinated(Word word, Word conjunct) {
        Profile profile = view.findProfile(word).orElse(null);
        if (profile == null) {
            return false;
        }
        String lastWord = conjunct.lemma().substring(conjunct.lemma().lastIndexOf(' ') + 1);
        boolean isParsed = profile.vectors().get(Channel.SYNTAX.getCode()).hasRemaining();
        Set<String> kinds = isParsed ? Set.of("s:conj") : Set.of("p:-2", "p:+2");
        Vocabulary vocabulary = profile.readVocabulary();
        LongList contexts = new LongArrayList();
        profile.readVector(isParsed ? Channel.SYNTAX : Channel.POSITION, (context, _) -> contexts.add(context));
        return contexts.longStream()
                .anyMatch(context -> kinds.contains(vocabulary.getLabel(Vocabulary.getKind(context)))
                        && vocabulary
                                .getLemmas()
                                .getText(Vocabulary.getLemma(context))
                                .equals(lastWord));
    }

    private static Optional<Neighbor> findNeighbor(Entry entry, Word other) {
        return entry.getNeighbors().stream()
                .filter(neighbor -> neighbor.getLemma().equals(other.lemma()))
                .findFirst();
    }

    /** Returns empty if the pair has just left the lists. */
    private Optional<Item> createItem(Candidate pair) {
        return view.findEntry(pair.word())
                .flatMap(entry -> view.findEntry(pair.other())
                        .flatMap(otherEntry -> findNeighbor(entry, pair.other())
                                .map(neighbor -> new Item(
                                        pair.word().lemma(),
                                        pair.other().lemma(),
                                        pair.word().pos(),
                                        entry.getFrequency(),
                                        otherEntry.getFrequency(),
                                        PairExplainer.findRank(entry, pair.other()),
                                        PairExplainer.findRank(otherEntry, pair.word()),
                                        entry.getConfidence(),
                                        neighbor,
                                        findSharedContexts(entry, pair.other()),
                                        findExamples(pair),
                                        pair.hint().getDescription()))));
    }

    private List<String> findSharedContexts(Entry entry, Word other) {
        return explainer.explain(entry, other).channels().stream()
                .flatMap(channel -> channel.contexts().stream().limit(MAX_CONTEXTS_PER_CHANNEL))
                .map(PairExplainer.SharedContext::lemma)
                .distinct()
                .limit(MAX_CONTEXTS)
                .toList();
    }

    private List<Example> findExamples(Candidate pair) {
        ExampleFinder finder = new ExampleFinder(view);
        return Stream.of(pair.word(), pair.other())
                .flatMap(word -> finder.findExamples(word, 1).stream())
                .toList();
    }
}
