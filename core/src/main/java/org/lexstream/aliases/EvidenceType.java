package org.lexstream.aliases;

import java.util.List;

/** What one document can show about a name. Codes are stored, and must not change. */
public enum EvidenceType {
    /** An acronym, or a one-word name with no other name word beside it, occurs. */
    USED(0),
    /** The letters of an acronym also occur as a lower-case word. */
    LOWER_CASE(1),
    /** The text defines an acronym by a phrase with exactly its initials. */
    DEFINED(2),
    /** The text defines an acronym by a phrase that has an extra word or supplies an inner letter. */
    DEFINED_LOOSELY(3),
    /** A phrase with the initials of an acronym occurs anywhere in its document. */
    INITIALS(4),
    /** A one-word name is the first or the last word of a longer name in its document. */
    FULL_NAME(5),
    /** "Justice Department" and "Department of Justice" both occur. */
    INVERTED(6),
    /** "X, also known as Y". */
    NAMED(7),
    /** "X (Y)" or "X, or Y". */
    APPOSED(8),
    /** "X and Y", which shows that two names differ. */
    COORDINATED(9);

    private static final List<EvidenceType> ALL = List.of(values());

    private final int code;

    EvidenceType(int code) {
        this.code = code;
    }

    static EvidenceType fromCode(int code) {
        return ALL.get(code);
    }

    /** Returns whether more of it can create a link, rather than only weaken one. */
    public boolean supportsLink() {
        return this != USED && this != LOWER_CASE && this != COORDINATED;
    }

    int getCode() {
        return code;
    }
}
