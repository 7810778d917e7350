package org.lexstream.concordance.index;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.concordance.index.Relation.Role;
import org.lexstream.distributional.contexts.SentenceAnalyzer;
import org.lexstream.text.Upos;

/**
 * Finds the collocates of each token of a sentence. It follows the dependencies if the sentence has a tree, and
 * otherwise links each content word to the next one, across function words. Not thread-safe.
 */
final class CollocateExtractor {
    /** The number of function words that a positional link may cross. */
    private static final int MAX_GAP_TOKENS = 3;

    /** The number of adjectives that may separate a verb or a preposition from its noun. */
    private static final int MAX_SKIPPED_ADJECTIVES = 2;

    /** Receives the collocates. {@code relation} is an index in {@link #getRelations()}. */
    interface CollocateSink {
        void accept(int token, int relation, int collocate);
    }

    /** What each end of a link is to the other; -1 for an end that gets no collocate. */
    private record RelationPair(int ofSecond, int ofFirst) {}

    private static final RelationPair NO_RELATION = new RelationPair(-1, -1);

    private final SentenceAnalyzer tokens;
    private final List<Relation> relations = new ArrayList<>();
    private final Map<Relation, Integer> relationIndexes = new HashMap<>();
    private final List<RelationPair> pairsByDependency = new ArrayList<>();
    private final Long2ObjectOpenHashMap<RelationPair> pairsByPreposition = new Long2ObjectOpenHashMap<>();
    private int start;
    private int end;

    CollocateExtractor(SentenceAnalyzer tokens) {
        this.tokens = tokens;
        // The index of a relation without a preposition is the ordinal of its role.
        for (Role role : Role.values()) {
            internRelation(Relation.of(role));
        }
    }

    List<Relation> getRelations() {
        return relations;
    }

    void extract(int sentence, CollocateSink sink) {
        start = tokens.getSentenceStart(sentence);
        end = tokens.getSentenceEnd(sentence);
        boolean hasTree = false;
        for (int token = start; token < end; token++) {
            int governor = tokens.getGovernor(token);
            if (governor >= 0) {
                hasTree = true;
                if (tokens.isContent(governor)) {
                    linkDependency(governor, token, sink);
                }
            }
        }
        for (int token = start; !hasTree && token < end; token++) {
            if (tokens.isContent(token)) {
                linkNextWord(token, sink);
            }
        }
    }

    private void linkDependency(int governor, int dependent, CollocateSink sink) {
        while (pairsByDependency.size() <= tokens.getRelation(dependent)) {
            pairsByDependency.add(mapDependency(tokens.getRelationName(pairsByDependency.size())));
        }
        RelationPair pair = pairsByDependency.get(tokens.getRelation(dependent));
        boolean isParticle = pair.ofSecond == Role.PARTICLE.ordinal();
        if (isParticle ? tokens.getUpos(governor) == Upos.VERB : tokens.isContent(dependent)) {
            link(governor, dependent, pair, sink);
        }
    }

    private RelationPair mapDependency(String name) {
        return switch (name) {
            case "obj" -> createPair(Role.OBJECT, Role.OBJECT_OF);
            case "nsubj" -> createPair(Role.SUBJECT, Role.SUBJECT_OF);
            case "amod", "compound", "advmod", "nmod" -> createPair(Role.MODIFIER, Role.MODIFIES);
            case "poss" -> createPair(Role.POSSESSOR, Role.POSSESSOR_OF);
            case "xcomp" -> createPair(Role.COMPLEMENT, Role.COMPLEMENT_OF);
            case "conj" -> createPair(Role.COORDINATION, Role.COORDINATION);
            case "prt" -> new RelationPair(Role.PARTICLE.ordinal(), -1);
            default -> name.startsWith("prep_") ? createPrepositionPair(name.substring("prep_".length())) : NO_RELATION;
        };
    }

    private void linkNextWord(int first, CollocateSink sink) {
        boolean hasPreposition = false;
        boolean isCoordinated = false;
        int second = first + 1;
        for (; second < end && !tokens.isContent(second); second++) {
            Upos upos = tokens.getUpos(second);
            if (second - first > MAX_GAP_TOKENS) {
                return;
            } else if (upos == Upos.ADP && second == first + 1) {
                hasPreposition = true;
            } else if (upos == Upos.CCONJ && second == first + 1) {
                isCoordinated = true;
            } else if (upos != Upos.DET && upos != Upos.AUX && upos != Upos.PART && upos != Upos.NUM) {
                return;
            }
        }
        if (second == end) {
            return;
        }
        if (isCoordinated) {
            if (tokens.getUpos(first) == tokens.getUpos(second)) {
                link(first, second, createPair(Role.COORDINATION, Role.COORDINATION), sink);
            }
        } else if (hasPreposition) {
            RelationPair pair = pairsByPreposition.computeIfAbsent(
                    tokens.getLemmaHash(first + 1), _ -> createPrepositionPair(tokens.getLemma(first + 1)));
            link(first, skipAdjectives(second), pair, sink);
        } else if (!isAdverbBesideNoun(first, second)
                && (second == first + 1 || tokens.getUpos(first) == Upos.VERB || !isNoun(skipAdjectives(second)))) {
            // A determiner between two nouns starts a new phrase.
            int target = tokens.getUpos(first) == Upos.VERB ? skipAdjectives(second) : second;
            link(first, target, createPair(selectPosition(target, false), selectPosition(first, true)), sink);
        }
    }

    /** Returns the noun that the adjectives from {@code token} on precede, or else {@code token}. */
    private int skipAdjectives(int token) {
        int next = token;
        while (next + 1 < end && next - token < MAX_SKIPPED_ADJECTIVES && tokens.getUpos(next) == Upos.ADJ) {
            next++;
        }
        return isNoun(next) ? next : token;
    }

    /** Such an adverb belongs to a verb nearby. */
    private boolean isAdverbBesideNoun(int first, int second) {
        return (isNoun(first) && tokens.getUpos(second) == Upos.ADV)
                || (tokens.getUpos(first) == Upos.ADV && isNoun(second));
    }

    private boolean isNoun(int token) {
        return tokens.getUpos(token) == Upos.NOUN || tokens.getUpos(token) == Upos.PROPN;
    }

    private Role selectPosition(int collocate, boolean isBefore) {
        return switch (tokens.getUpos(collocate).toWordClass()) {
            case NOUN, PROPN -> isBefore ? Role.NOUN_BEFORE : Role.NOUN_AFTER;
            case VERB -> isBefore ? Role.VERB_BEFORE : Role.VERB_AFTER;
            case ADJ -> isBefore ? Role.ADJECTIVE_BEFORE : Role.ADJECTIVE_AFTER;
            case ADV -> isBefore ? Role.ADVERB_BEFORE : Role.ADVERB_AFTER;
        };
    }

    private void link(int first, int second, RelationPair pair, CollocateSink sink) {
        if (pair.ofSecond >= 0 && isWholeWord(second)) {
            sink.accept(first, pair.ofSecond, second);
        }
        if (pair.ofFirst >= 0 && isWholeWord(first)) {
            sink.accept(second, pair.ofFirst, first);
        }
    }

    /** Excludes symbols and the parts of a hyphenated word, which would give "term plan" for "long-term plan". */
    private boolean isWholeWord(int token) {
        boolean followsHyphen = token > start && !tokens.hasSpaceAfter(token - 1) && tokens.isHyphen(token - 1);
        boolean precedesHyphen = token + 1 < end && !tokens.hasSpaceAfter(token) && tokens.isHyphen(token + 1);
        return tokens.startsWithLetter(token) && !followsHyphen && !precedesHyphen;
    }

    private static RelationPair createPair(Role ofSecond, Role ofFirst) {
        return new RelationPair(ofSecond.ordinal(), ofFirst.ordinal());
    }

    private RelationPair createPrepositionPair(String lemma) {
        String preposition = tokens.getLanguage().termRules().getBasePreposition(lemma);
        return new RelationPair(
                internRelation(new Relation(Role.PREPOSITION_AFTER, preposition)),
                internRelation(new Relation(Role.PREPOSITION_BEFORE, preposition)));
    }

    private int internRelation(Relation relation) {
        return relationIndexes.computeIfAbsent(relation, _ -> {
            relations.add(relation);
            return relations.size() - 1;
        });
    }
}
