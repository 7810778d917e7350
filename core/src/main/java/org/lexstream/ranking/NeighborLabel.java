package org.lexstream.ranking;

import org.lexstream.curation.LexicalRelation;

/**
 * The relation of a neighbor to its entry.
 *
 * @param searchSafe whether the pair may be used as a search synonym
 */
public record NeighborLabel(LexicalRelation relation, boolean searchSafe) {
    /** The label of a pair that neither the dictionary nor a maintainer has classified. */
    public static final NeighborLabel RELATED = new NeighborLabel(LexicalRelation.RELATED, false);
}
