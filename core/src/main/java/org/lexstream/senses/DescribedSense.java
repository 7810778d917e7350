package org.lexstream.senses;

import java.util.List;
import java.util.OptionalInt;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.concordance.index.Occurrence;
import org.lexstream.text.Word;

/**
 * What is published of one sense.
 *
 * @param dictionarySense the index of the matching sense among those of the word's {@link Headword}; empty for none
 * @param examples the best first; valid while the query that found them runs
 */
public record DescribedSense(
        String id,
        float share,
        List<Word> collocates,
        List<Word> neighbors,
        ConceptVector vector,
        OptionalInt dictionarySense,
        List<Occurrence> examples) {}
