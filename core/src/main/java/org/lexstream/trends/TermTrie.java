package org.lexstream.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Finds {@link Term}s in sentences of {@link LemmaTable} codes. */
final class TermTrie {
    /** Receives a word or a term with its {@link LemmaTable} code, at the tokens up to {@code end}, exclusive. */
    interface WordVisitor {
        void visitWord(int code, int start, int end);
    }

    private static final int ROOT = 0;
    private static final int NO_TERM = -1;

    /** Maps {@code node << 32 | lemmaId} to the next node. The default of 0 is no child. */
    private final Long2IntOpenHashMap children = new Long2IntOpenHashMap();

    private final IntArrayList codesByNode = IntArrayList.of(NO_TERM);

    /** The children of the root by lemma id, which every token looks up. */
    private final int[] rootChildren;

    private final int hyphenId;

    /** If several of {@code terms} match the same tokens, the first is found. */
    TermTrie(List<Term> terms, LemmaTable lemmas) {
        for (Term term : terms) {
            int code = LemmaTable.encodeToken(
                    lemmas.internTerm(term.word().lemma()), term.word().pos().getCode());
            term.sequences().forEach(sequence -> addSequence(ROOT, sequence, code, lemmas));
        }
        hyphenId = lemmas.internIfAdmitted("-");
        rootChildren = new int[lemmas.size()];
        Arrays.setAll(rootChildren, lemmaId -> children.get(packEdge(ROOT, lemmaId)));
    }

    private void addSequence(int node, List<Set<String>> sequence, int code, LemmaTable lemmas) {
        if (sequence.isEmpty()) {
            if (codesByNode.getInt(node) == NO_TERM) {
                codesByNode.set(node, code);
            }
            return;
        }
        for (String lemma : sequence.getFirst()) {
            int lemmaId = lemmas.internIfAdmitted(lemma);
            if (lemmaId != LemmaTable.RARE_LEMMA) {
                if (children.putIfAbsent(packEdge(node, lemmaId), codesByNode.size()) == ROOT) {
                    codesByNode.add(NO_TERM);
                }
                addSequence(children.get(packEdge(node, lemmaId)), sequence.subList(1, sequence.size()), code, lemmas);
            }
        }
    }

    private static long packEdge(int node, int lemmaId) {
        return (long) node << Integer.SIZE | lemmaId;
    }

    private boolean isHyphenAt(IntArrayList sentence, int token) {
        return token >= 0
                && token < sentence.size()
                && hyphenId != LemmaTable.RARE_LEMMA
                && LemmaTable.getLemmaId(sentence.getInt(token)) == hyphenId;
    }

    /** Visits each token of a sentence, and each term that is not part of a longer hyphenated word. */
    void visitWords(IntArrayList sentence, WordVisitor visitor) {
        int[] codes = sentence.elements();
        for (int start = 0; start < sentence.size(); start++) {
            visitor.visitWord(codes[start], start, start + 1);
            int firstLemmaId = LemmaTable.getLemmaId(codes[start]);
            int node = firstLemmaId < rootChildren.length ? rootChildren[firstLemmaId] : ROOT;
            for (int end = start + 2; node != ROOT && end <= sentence.size(); end++) {
                node = children.get(packEdge(node, LemmaTable.getLemmaId(codes[end - 1])));
                if (codesByNode.getInt(node) != NO_TERM
                        && !isHyphenAt(sentence, start - 1)
                        && !isHyphenAt(sentence, end)) {
                    visitor.visitWord(codesByNode.getInt(node), start, end);
                }
            }
        }
    }
}
