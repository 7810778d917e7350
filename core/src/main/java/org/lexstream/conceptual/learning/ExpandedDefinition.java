package org.lexstream.conceptual.learning;

import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.conceptual.vectors.VectorAccumulator;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * A word's definitions, followed one step further: the definitions of the words that they use. Related words whose own
 * definitions share nothing, such as "kettle" and "stove", mostly overlap at this distance. Immutable.
 *
 * @param signature the weighted sum of those words' signatures, with square roots of its components
 * @param vector the weighted sum of their conceptual vectors
 */
public record ExpandedDefinition(Signature signature, ConceptVector vector) {
    /** The number of lemmas whose definitions are read. */
    private static final int MAX_EXPANDED_LEMMAS = 40;

    public static ExpandedDefinition of(ConceptSpace space, Headword headword) {
        long ownLemmaHash = Hashes.of(headword.word().lemma());
        Signature lemmas = sumSenses(headword, MAX_EXPANDED_LEMMAS);
        Signature.Builder signature = new Signature.Builder();
        VectorAccumulator vector = new VectorAccumulator(space.getInventory().getDimensionCount());
        for (int i = 0; i < lemmas.size(); i++) {
            long lemmaHash = lemmas.getLemmaHashAt(i);
            Headword used = lemmaHash == ownLemmaHash ? headword : findMostFamiliar(space, lemmaHash);
            if (used != null) {
                signature.add(sumSenses(used, Integer.MAX_VALUE), lemmas.getWeightAt(i));
                vector.add(used.vector(), lemmas.getWeightAt(i));
            }
        }
        return new ExpandedDefinition(signature.applySquareRoot().build(Integer.MAX_VALUE), vector.drainNormalized());
    }

    private static Signature sumSenses(Headword headword, int maxSize) {
        Signature.Builder builder = new Signature.Builder();
        headword.senses().forEach(sense -> builder.add(sense.signature(), sense.weight()));
        return builder.build(maxSize);
    }

    private static @Nullable Headword findMostFamiliar(ConceptSpace space, long lemmaHash) {
        return WordClass.ALL.stream()
                .flatMap(pos -> Stream.ofNullable(space.findHeadword(Word.computeId(lemmaHash, pos))))
                .max(Comparator.comparingInt(Headword::familiarity))
                .orElse(null);
    }
}
