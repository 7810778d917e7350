package org.lexstream.lexicon.query;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lexstream.aliases.AliasLink;
import org.lexstream.aliases.NameSimilarity;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Neighbor;
import org.lexstream.avro.Relation;
import org.lexstream.codec.EntryMapper;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Orders pairs by how likely they are to be synonyms and how often a rule would apply: the weight of the pair's best
 * {@link Hint}, times the closeness of the two words in each other's lists, times the log of the lower frequency.
 */
final class ReviewPriorities {
    private static final int MAX_CORPUS_RANK = 5;

    /** The closeness of a pair that a text equates, if the lists give less. */
    private static final double MIN_NAMED_CLOSENESS = 0.5;

    /** The share of uses in a shared sense that is assumed for synonyms that WordNet does not have. */
    private static final double DEFAULT_SENSE_SHARE = 0.5;

    private static final int MIN_RESPELLED_LENGTH = 4;

    /** Why a pair may be synonyms, beyond being neighbors. */
    enum Hint {
        NAMED(4, "a text introduces one as another name for the other"),
        SIMILAR_NAME(1.5, "names that are written alike"),
        COMMON_SENSE(1, "synonyms in a common sense in the dictionary"),
        DICTIONARY(0.55, "synonyms in the dictionary"),
        SIMILAR_SPELLING(0.4, "written alike"),
        NONE(0.15, "used alike, and not coordinated");

        private final double weight;
        private final String description;

        Hint(double weight, String description) {
            this.weight = weight;
            this.description = description;
        }

        String getDescription() {
            return description;
        }

        boolean suggestsAlias() {
            return this == NAMED || this == SIMILAR_NAME;
        }

        /** Synonyms are coordinated too ("X, or Y"), so coordination does not overrule the stronger hints. */
        boolean outweighsCoordination() {
            return this == NAMED || this == COMMON_SENSE;
        }
    }

    /** A pair, in the direction in which {@code other} is the closer neighbor. */
    record Candidate(Word word, Word other, Hint hint, double priority) {}

    private record Pair(Word word, Word other) {
        Pair toReversed() {
            return new Pair(/* word= */ other, /* other= */ word);
        }
    }

    private final Map<Word, Long> frequencies = new HashMap<>();
    private final Map<Pair, Neighbor> neighbors = new HashMap<>();
    private final Set<Pair> namedPairs = new HashSet<>();

    private final boolean usesWordNet;

    private ReviewPriorities(boolean usesWordNet) {
        this.usesWordNet = usesWordNet;
    }

    /** Scans all entries and alias links, and returns each pair once, in descending order of priority. */
    static List<Candidate> rankCandidates(LexiconView view) {
        ReviewPriorities priorities = new ReviewPriorities(view.getLanguage().usesWordNet());
        view.forEachEntry(priorities::addEntry);
        view.getReplica().getTable(Tables.ALIAS_LINKS).forEach((_, links) -> links.forEach(priorities::addLink));
        return priorities.neighbors.keySet().stream()
                .filter(priorities::isMainDirection)
                .map(priorities::createCandidate)
                .sorted(Comparator.comparingDouble((Candidate candidate) -> -candidate.priority())
                        .thenComparing(Candidate::word)
                        .thenComparing(Candidate::other))
                .toList();
    }

    private void addEntry(Entry entry) {
        Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
        frequencies.put(word, entry.getFrequency());
        entry.getNeighbors().stream()
                .filter(neighbor -> neighbor.getInitialRank() >= 1 && neighbor.getInitialRank() <= MAX_CORPUS_RANK)
                .forEach(neighbor ->
                        neighbors.put(new Pair(word, new Word(neighbor.getLemma(), word.pos())), neighbor));
    }

    /**
     * Adds a link that needs review, in the word class in which its rarer name is most frequent. The names must be mutual
     * neighbors, since "a provision known as the mandate" names a kind.
     */
    private void addLink(AliasLink link) {
        if (link.safety() == AliasLink.Safety.NEEDS_REVIEW) {
            WordClass.ALL.stream()
                    .map(pos -> new Pair(new Word(link.getNameKey(), pos), new Word(link.getOtherKey(), pos)))
                    .filter(pair -> neighbors.containsKey(pair) && neighbors.containsKey(pair.toReversed()))
                    .filter(pair -> !formOneName(pair) && !formOneName(pair.toReversed()))
                    .max(Comparator.comparingLong(this::getLowerFrequency))
                    .ifPresent(pair -> namedPairs.addAll(List.of(pair, pair.toReversed())));
        }
    }

    private boolean formOneName(Pair pair) {
        return frequencies.containsKey(new Word(pair.word.lemma() + ' ' + pair.other.lemma(), WordClass.PROPN));
    }

    private boolean isMainDirection(Pair pair) {
        int order = Double.compare(computeCloseness(pair), computeCloseness(pair.toReversed()));
        return order > 0 || (order == 0 && pair.word.compareTo(pair.other) < 0);
    }

    private Candidate createCandidate(Pair pair) {
        Hint hint = findHint(pair);
        double closeness = (computeCloseness(pair) + computeCloseness(pair.toReversed())) / 2;
        // The square favors mutual neighbors.
        double likelihood =
                hint.weight * (hint == Hint.NAMED ? Math.max(MIN_NAMED_CLOSENESS, closeness) : closeness * closeness);
        // A rule applies to a form in every class, so "fight" is a poor synonym even for the noun "battle".
        double classShare = hint == Hint.NAMED ? 1 : computeClassShare(pair.word) * computeClassShare(pair.other);
        double senseShare = hint == Hint.COMMON_SENSE || hint == Hint.DICTIONARY ? computeSenseShare(pair) : 1;
        double classWeight = switch (pair.word.pos()) {
            case NOUN, PROPN -> 1;
            case VERB, ADJ -> 0.7;
            case ADV -> 0.3;
        };
        return new Candidate(
                pair.word,
                pair.other,
                hint,
                likelihood
                        * classShare
                        * senseShare
                        * classWeight
                        * StrictMath.log1p((double) getLowerFrequency(pair)));
    }

    /** Returns the geometric mean of the shares of each word's uses that are in senses of the other, by WordNet's counts. */
    private double computeSenseShare(Pair pair) {
        if (!usesWordNet) {
            return DEFAULT_SENSE_SHARE;
        }
        List<WordNetIndex.Sense> senses = WordNetIndex.getInstance().findSenses(pair.word.lemma(), pair.word.pos());
        List<WordNetIndex.Sense> otherSenses =
                WordNetIndex.getInstance().findSenses(pair.other.lemma(), pair.other.pos());
        double product = computeSharedUses(senses, otherSenses)
                * computeSharedUses(/* senses= */ otherSenses, /* otherSenses= */ senses);
        return product == 0 ? DEFAULT_SENSE_SHARE : Math.sqrt(product);
    }

    private static double computeSharedUses(List<WordNetIndex.Sense> senses, List<WordNetIndex.Sense> otherSenses) {
        int sharedCount = 0;
        int totalCount = 0;
        for (WordNetIndex.Sense sense : senses) {
            totalCount += sense.count() + 1;
            sharedCount +=
                    otherSenses.stream().anyMatch(other -> other.offset() == sense.offset()) ? sense.count() + 1 : 0;
        }
        return sharedCount / (double) Math.max(1, totalCount);
    }

    private double computeCloseness(Pair pair) {
        Neighbor neighbor = neighbors.get(pair);
        return neighbor == null ? 0 : 1 / Math.sqrt(neighbor.getInitialRank());
    }

    /** Returns the share of the occurrences of the lemma that are in the class of {@code word}. */
    private double computeClassShare(Word word) {
        long totalFrequency = WordClass.ALL.stream()
                .mapToLong(pos -> frequencies.getOrDefault(new Word(word.lemma(), pos), 0L))
                .sum();
        return frequencies.getOrDefault(word, 0L) / (double) Math.max(1, totalFrequency);
    }

    private long getLowerFrequency(Pair pair) {
        return Math.min(frequencies.getOrDefault(pair.word, 0L), frequencies.getOrDefault(pair.other, 0L));
    }

    private Hint findHint(Pair pair) {
        Neighbor neighbor = requireNonNull(neighbors.get(pair));
        if (namedPairs.contains(pair)) {
            return Hint.NAMED;
        }
        String lemma = pair.word.lemma();
        String otherLemma = pair.other.lemma();
        boolean isMutual = neighbors.containsKey(pair.toReversed());
        if (isMutual && pair.word.pos() == WordClass.PROPN && areSimilarNames(lemma, otherLemma)) {
            return Hint.SIMILAR_NAME;
        }
        if (neighbor.getRelation() == Relation.SYNONYM) {
            return neighbor.getSearchSafe() ? Hint.COMMON_SENSE : Hint.DICTIONARY;
        }
        return isMutual && isRespelling(lemma, otherLemma) ? Hint.SIMILAR_SPELLING : Hint.NONE;
    }

    private static boolean isRespelling(String lemma, String other) {
        return Math.min(lemma.length(), other.length()) >= MIN_RESPELLED_LENGTH
                && NameSimilarity.haveSameConsonants(lemma, other);
    }

    /** Matches a transliteration, an abbreviation, and one surname with two forms of the given names. */
    private boolean areSimilarNames(String name, String other) {
        List<String> words = List.of(name.split("[ -]", -1));
        List<String> otherWords = List.of(other.split("[ -]", -1));
        boolean haveSameSurname = Math.min(words.size(), otherWords.size()) > 1
                && words.getLast().equals(otherWords.getLast())
                && !frequencies.containsKey(new Word(words.getLast(), WordClass.NOUN))
                && name.charAt(0) == other.charAt(0);
        boolean areSingleWords = words.size() == 1 && otherWords.size() == 1;
        return haveSameSurname
                || isRespelling(name, other)
                || (areSingleWords
                        && (NameSimilarity.isClipping(name, other) || NameSimilarity.isClipping(other, name)));
    }
}
