package org.lexstream.curation;

/** What a {@link CurationDecision} does. */
public enum DecisionAction {
    /** Marks a pair as search-safe synonyms, and adds it to the lists. */
    APPROVE("approve"),
    /** Removes a pair from the lists. */
    REJECT("reject"),
    /** Puts the target at the top of the subject's list. */
    PIN("pin"),
    /** Sets the relation of a pair. */
    RELABEL("relabel"),
    /** Removes the subject's entry, and the subject from every list. */
    BLOCK("block"),
    /** Blocks every lemma that the subject, a regular expression, matches entirely. */
    BLOCK_PATTERN("block-pattern"),
    /** Replaces the subject, an incorrect lemma, by the target. */
    CORRECT("correct");

    private final String externalName;

    DecisionAction(String externalName) {
        this.externalName = externalName;
    }

    /** Returns the name that users type. Stored decision keys contain it. */
    public String getExternalName() {
        return externalName;
    }

    /** Returns whether the action applies to a pair of an entry and a neighbor, rather than to a word. */
    public boolean isPairAction() {
        return switch (this) {
            case APPROVE, REJECT, PIN, RELABEL -> true;
            case BLOCK, BLOCK_PATTERN, CORRECT -> false;
        };
    }

    boolean requiresTarget() {
        return isPairAction() || this == CORRECT;
    }
}
