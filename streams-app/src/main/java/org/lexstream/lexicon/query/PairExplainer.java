package org.lexstream.lexicon.query;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.codec.EntryMapper;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.distributional.contexts.Channel;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.distributional.weighting.PpmiWeighter;
import org.lexstream.distributional.weighting.Profile;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Reports the contexts that two words share, and the result of reranking for the pair. Thread-safe. */
public final class PairExplainer {
    private static final int MAX_CONTEXTS = 10;

    /** The label of a context kind starts with two characters that encode its channel. */
    private static final int LABEL_PREFIX_LENGTH = 2;

    private static final Comparator<SharedContext> LARGEST_SHARE_FIRST = Comparator.comparingDouble(
                    SharedContext::share)
            .reversed()
            .thenComparing(SharedContext::lemma)
            .thenComparing(SharedContext::kind);

    /**
     * A context of both words, with its weight for each in nats.
     *
     * @param share its term in the cosine of the channel
     */
    public record SharedContext(String kind, String lemma, double weight, double otherWeight, double share) {}

    /**
     * The similarity of two words in one channel.
     *
     * @param weight weight of the channel in the combined similarity
     * @param shared number of shared contexts
     * @param contexts those with the largest shares
     */
    public record ChannelEvidence(
            String channel, double cosine, double weight, int shared, List<SharedContext> contexts) {}

    /**
     * The evidence for a pair.
     *
     * @param rank 1-based rank of {@code other} in the list of {@code entry}; 0 if it is absent
     * @param dictionary null unless definitions of both words entered the ranking
     */
    public record Explanation(
            String entry,
            String other,
            WordClass pos,
            int rank,
            @Nullable Neighbor neighbor,
            List<ChannelEvidence> channels,
            DefinitionComparer.@Nullable DefinitionEvidence dictionary) {}

    private record WeightedContext(long context, long weight) {}

    private final LexiconView view;

    private final Supplier<ConceptSpace> conceptSpace;

    /** Creates an explainer that reports no definitions. */
    public PairExplainer(LexiconView view, Supplier<ConceptSpace> conceptSpace) {
        this.conceptSpace = conceptSpace;
        this.view = view;
    }

    /**
     * Explains the most likely entries of the two texts that have the same word class.
     *
     * @throws BadInputException if there are no such entries
     */
    public Explanation explain(String text, String otherText, @Nullable WordClass pos) {
        List<Entry> otherEntries = requireEntries(otherText, pos);
        for (Entry entry : requireEntries(text, pos)) {
            for (Entry other : otherEntries) {
                if (entry.getPos() == other.getPos()) {
                    return explain(
                            entry,
                            EntryMapper.toWord(other.getLemma(), other.getPos()),
                            compareDefinitions(entry, other));
                }
            }
        }
        throw new BadInputException("'%s' and '%s' have no entries in the same word class, so they cannot be neighbors"
                .formatted(text, otherText));
    }

    /** Explains {@code other} as a neighbor of {@code entry}, whether or not it is in the list, by contexts alone. */
    Explanation explain(Entry entry, Word other) {
        return explain(entry, other, null);
    }

    private Explanation explain(Entry entry, Word other, DefinitionComparer.@Nullable DefinitionEvidence dictionary) {
        Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
        int rank = findRank(entry, other);
        Neighbor neighbor = rank == 0 ? null : entry.getNeighbors().get(rank - 1);
        return new Explanation(
                word.lemma(), other.lemma(), word.pos(), rank, neighbor, compareWords(word, other), dictionary);
    }

    private DefinitionComparer.@Nullable DefinitionEvidence compareDefinitions(Entry entry, Entry other) {
        return view.getSettings().getMethodConfig().rerank().usesDictionary()
                ? new DefinitionComparer(view, conceptSpace.get()).compareEntries(entry, other)
                : null;
    }

    /** Returns the 1-based rank of {@code neighbor} in the list of {@code entry}, or 0 if it is absent. */
    static int findRank(Entry entry, Word neighbor) {
        return entry.getNeighbors().stream().map(Neighbor::getLemma).toList().indexOf(neighbor.lemma()) + 1;
    }

    private List<Entry> requireEntries(String text, @Nullable WordClass pos) {
        LookupResult lookup = new WordLookup(view).findEntries(text, pos);
        if (lookup.reason() != null) {
            throw new BadInputException(lookup.reason());
        }
        return lookup.entries();
    }

    private List<ChannelEvidence> compareWords(Word word, Word other) {
        Optional<Profile> profile = view.findProfile(word);
        Optional<Profile> otherProfile = view.findProfile(other);
        if (profile.isEmpty() || otherProfile.isEmpty()) {
            return List.of();
        }
        return Channel.COMPARED.stream()
                .flatMap(channel -> compareProfiles(channel, profile.get(), otherProfile.get()).stream())
                .toList();
    }

    private Optional<ChannelEvidence> compareProfiles(Channel channel, Profile profile, Profile otherProfile) {
        Map<Long, WeightedContext> vector = readVector(channel, profile);
        Map<Long, WeightedContext> otherVector = readVector(channel, otherProfile);
        if (vector.isEmpty() || otherVector.isEmpty()) {
            return Optional.empty();
        }
        double normProduct = computeNorm(vector) * computeNorm(otherVector);
        Vocabulary vocabulary = profile.readVocabulary();
        List<SharedContext> sharedContexts = new ArrayList<>();
        vector.forEach((hash, component) -> {
            WeightedContext otherComponent = otherVector.get(hash);
            if (otherComponent != null) {
                sharedContexts.add(new SharedContext(
                        vocabulary
                                .getLabel(Vocabulary.getKind(component.context))
                                .substring(LABEL_PREFIX_LENGTH),
                        vocabulary.getLemmas().getText(Vocabulary.getLemma(component.context)),
                        (double) component.weight / PpmiWeighter.SCALE,
                        (double) otherComponent.weight / PpmiWeighter.SCALE,
                        component.weight * otherComponent.weight / normProduct));
            }
        });
        sharedContexts.sort(LARGEST_SHARE_FIRST);
        return Optional.of(new ChannelEvidence(
                channel.name().toLowerCase(Locale.ROOT),
                sharedContexts.stream().mapToDouble(SharedContext::share).sum(),
                view.getSettings().getMethodConfig().search().getChannelWeight(channel),
                sharedContexts.size(),
                sharedContexts.stream().limit(MAX_CONTEXTS).toList()));
    }

    /** Returns the components by context hash, since context ids are local to each profile. */
    private Map<Long, WeightedContext> readVector(Channel channel, Profile profile) {
        Vocabulary vocabulary = profile.readVocabulary();
        Map<Long, WeightedContext> vector = new HashMap<>();
        profile.readVector(
                channel,
                (context, weight) ->
                        vector.put(vocabulary.getContextHash(context), new WeightedContext(context, weight)));
        return vector;
    }

    private static double computeNorm(Map<Long, WeightedContext> vector) {
        long sumOfSquares = vector.values().stream()
                .mapToLong(component -> component.weight * component.weight)
                .sum();
        return Math.sqrt((double) sumOfSquares);
    }
}
