package org.lexstream.conceptual.learning;

import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.lexstream.dictionary.Synset;
import org.lexstream.dictionary.UsageLabels;
import org.lexstream.dictionary.WordNet;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** WordNet as a bipartite graph of indexed synsets and words, whose edges are weighted senses. */
final class WordNetGraph {
    /** The synset offsets of the usage domains for disparagement, ethnic slurs and obscenity. */
    private static final Set<Integer> OFFENSIVE_USAGE_OFFSETS = Set.of(6_717_170, 6_718_862, 7_124_340);

    /** The minimum share of a word's tagged occurrences for a sense other than the first to be common. */
    private static final double MIN_COMMON_SENSE_SHARE = 0.25;

    /** A synset, with its senses in member order. */
    record SynsetNode(int index, Synset synset, List<SenseEdge> senses, boolean offensive) {}

    /** A word, with its senses in descending order of frequency. */
    record WordNode(int index, Word word, long id, List<SenseEdge> senses) {
        int computeFamiliarity() {
            return senses.stream().mapToInt(sense -> sense.taggedCount + 1).sum();
        }
    }

    /** One sense of one word. */
    static final class SenseEdge {
        final WordNode wordNode;
        final SynsetNode synsetNode;
        final int memberNumber;
        int senseNumber = Integer.MAX_VALUE;
        int taggedCount;
        float weight;
        boolean common;

        SenseEdge(WordNode wordNode, SynsetNode synsetNode, int memberNumber) {
            this.wordNode = wordNode;
            this.synsetNode = synsetNode;
            this.memberNumber = memberNumber;
        }

        boolean isLowerCase() {
            return synsetNode
                    .synset()
                    .members()
                    .get(memberNumber - 1)
                    .equals(wordNode.word().lemma());
        }
    }

    final List<SynsetNode> synsetNodes = new ArrayList<>();
    final List<WordNode> wordNodes = new ArrayList<>();
    final Map<Word, WordNode> nodesByWord = new HashMap<>(1 << 18);
    private final Int2ObjectOpenHashMap<SynsetNode> nodesByOffset = new Int2ObjectOpenHashMap<>(1 << 17);

    WordNetGraph(List<Synset> synsets) {
        synsets.forEach(this::addSynset);
        for (WordNet.SenseIndexEntry indexEntry : WordNet.readSenseIndex()) {
            for (SenseEdge sense :
                    getSynsetNode(indexEntry.pos(), indexEntry.offset()).senses()) {
                if (sense.wordNode.word().lemma().equals(indexEntry.lemma())) {
                    sense.senseNumber = indexEntry.number();
                    sense.taggedCount = indexEntry.count();
                }
            }
        }
        wordNodes.forEach(wordNode -> assignSenseWeights(wordNode.senses()));
    }

    /** Returns whether any synset spells {@code word} in lower case. */
    boolean hasInLowerCase(Word word) {
        WordNode wordNode = nodesByWord.get(word);
        return wordNode != null && wordNode.senses().stream().anyMatch(SenseEdge::isLowerCase);
    }

    SynsetNode getTarget(Synset.Pointer pointer) {
        return getSynsetNode(pointer.pos(), pointer.offset());
    }

    /** WordNet offsets are unique only within one word class. */
    private static int computeSynsetKey(WordClass pos, int offset) {
        return offset << 3 | pos.getCode();
    }

    private SynsetNode getSynsetNode(WordClass pos, int offset) {
        return Objects.requireNonNull(nodesByOffset.get(computeSynsetKey(pos, offset)));
    }

    /**
     * Adds {@code synset} and its senses. A capitalized noun becomes a proper noun, and also a common noun if it is one
     * word and not an instance ("American"). A symbol ("Eu" for europium) is only a common noun.
     */
    private void addSynset(Synset synset) {
        boolean isInstance = false;
        boolean offensive = UsageLabels.containsOffensivePhrase(synset.extractDefinition());
        for (Synset.Pointer pointer : synset.pointers()) {
            isInstance |= pointer.symbol().equals("@i");
            offensive |= pointer.symbol().equals(";u") && OFFENSIVE_USAGE_OFFSETS.contains(pointer.offset());
        }
        SynsetNode synsetNode = new SynsetNode(
                synsetNodes.size(), synset, new ArrayList<>(synset.members().size()), offensive);
        synsetNodes.add(synsetNode);
        nodesByOffset.put(computeSynsetKey(synset.pos(), synset.offset()), synsetNode);
        for (int i = 0; i < synset.members().size(); i++) {
            String member = synset.members().get(i);
            String lemma = member.toLowerCase(Locale.ROOT);
            boolean isCapitalizedNoun = synset.pos() == WordClass.NOUN && !lemma.equals(member);
            boolean isSymbol = member.length() <= 2
                    && Character.isLowerCase(synset.members().getFirst().charAt(0));
            if (isCapitalizedNoun && !isSymbol) {
                addSense(new Word(lemma, WordClass.PROPN), synsetNode, i + 1);
            }
            if (!isCapitalizedNoun || (!isInstance && lemma.indexOf(' ') < 0)) {
                addSense(new Word(lemma, synset.pos()), synsetNode, i + 1);
            }
        }
    }

    private void addSense(Word word, SynsetNode synsetNode, int memberNumber) {
        WordNode wordNode = nodesByWord.get(word);
        if (wordNode == null) {
            wordNode = new WordNode(wordNodes.size(), word, word.computeId(), new ArrayList<>(1));
            wordNodes.add(wordNode);
            nodesByWord.put(word, wordNode);
        } else if (wordNode.senses().getLast().synsetNode.index() == synsetNode.index()) {
            return;
        }
        SenseEdge sense = new SenseEdge(wordNode, synsetNode, memberNumber);
        wordNode.senses().add(sense);
        synsetNode.senses().add(sense);
    }

    private static void assignSenseWeights(List<SenseEdge> senses) {
        senses.sort(Comparator.comparingInt(sense -> sense.senseNumber));
        int totalCount = senses.stream().mapToInt(sense -> sense.taggedCount).sum();
        for (int rank = 0; rank < senses.size(); rank++) {
            SenseEdge sense = senses.get(rank);
            sense.weight = (float) Math.sqrt(
                    Math.min(1, (sense.taggedCount + 1.0) / (senses.getFirst().taggedCount + 1)) / (rank + 1));
            sense.common =
                    rank == 0 || (sense.taggedCount > 1 && sense.taggedCount >= MIN_COMMON_SENSE_SHARE * totalCount);
        }
    }
}
