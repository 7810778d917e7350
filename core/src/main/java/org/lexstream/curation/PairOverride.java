package org.lexstream.curation;

import org.jspecify.annotations.Nullable;

/**
 * The combined effect of all decisions about one neighbor of one entry.
 *
 * @param relation the relation to publish, or null to keep the computed one
 * @param hasExplicitClass whether a decision named the word class, in which case the neighbor needs no profile in it
 */
public record PairOverride(
        boolean approved,
        boolean rejected,
        boolean pinned,
        @Nullable LexicalRelation relation,
        boolean hasExplicitClass) {
    static final PairOverride NONE = new PairOverride(false, false, false, null, false);

    /** Returns the effect after a later {@code decision}. */
    PairOverride apply(CurationDecision decision) {
        boolean explicitClass = hasExplicitClass || decision.pos() != null;
        return switch (decision.action()) {
            case APPROVE -> new PairOverride(true, false, pinned, LexicalRelation.SYNONYM, explicitClass);
            case REJECT -> new PairOverride(false, true, false, null, explicitClass);
            case PIN -> new PairOverride(approved, false, true, relation, explicitClass);
            case RELABEL -> {
                boolean staysApproved = approved && decision.relation() == LexicalRelation.SYNONYM;
                yield new PairOverride(staysApproved, rejected, pinned, decision.relation(), explicitClass);
            }
            case BLOCK, BLOCK_PATTERN, CORRECT -> this;
        };
    }

    /** Returns whether a maintainer has said that the two words are not synonyms. */
    public boolean deniesSynonymy() {
        return rejected || (relation != null && relation != LexicalRelation.SYNONYM);
    }

    /** Returns whether the neighbor is listed even if the search does not find it. */
    public boolean addsNeighbor() {
        return approved || pinned;
    }
}
