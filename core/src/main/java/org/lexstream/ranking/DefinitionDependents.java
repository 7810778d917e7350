package org.lexstream.ranking;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Collection;
import java.util.EnumSet;
import java.util.Set;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Finds the lists that a changed definition affects directly. A full refresh covers the effects on further words. */
public final class DefinitionDependents {
    private DefinitionDependents() {}

    /** Returns the words that have one of {@code changedWords} as an initial neighbor, or name it in a definition. */
    public static LongSet findAffectedIds(IndexReader reader, ConceptSpace space, Collection<Word> changedWords) {
        LongSet changedIds = new LongOpenHashSet();
        Set<WordClass> classes = EnumSet.noneOf(WordClass.class);
        for (Word word : changedWords) {
            if (reader.findWord(word.computeId()) != null) {
                changedIds.add(word.computeId());
                classes.add(word.pos());
            }
        }
        if (changedIds.isEmpty()) {
            return changedIds;
        }
        LongSet affectedIds = new LongOpenHashSet(reader.findReverseNeighbors(changedIds));
        for (IndexedWord word : reader.getWords()) {
            Headword headword = classes.contains(word.getWord().pos()) ? space.findHeadword(word.getId()) : null;
            if (headword != null && namesAny(headword, changedIds)) {
                affectedIds.add(word.getId());
            }
        }
        changedWords.forEach(
                word -> space.findListedSynonyms(word).forEach(synonym -> affectedIds.add(synonym.computeId())));
        return affectedIds;
    }

    private static boolean namesAny(Headword headword, LongSet wordIds) {
        for (Headword.SenseVector sense : headword.senses()) {
            for (int i = 0; i < sense.signature().size(); i++) {
                if (wordIds.contains(Word.computeId(
                        sense.signature().getLemmaHashAt(i), headword.word().pos()))) {
                    return true;
                }
            }
        }
        return false;
    }
}
