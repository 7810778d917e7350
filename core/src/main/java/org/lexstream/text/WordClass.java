package org.lexstream.text;

import java.util.List;

/** The parts of speech that have entries. */
public enum WordClass {
    NOUN(0),
    PROPN(1),
    VERB(2),
    ADJ(3),
    ADV(4);

    /** All values in order of code. Codes are dense from 0, so they can index an array of this size. */
    public static final List<WordClass> ALL = List.of(values());

    private final int code;

    WordClass(int code) {
        this.code = code;
    }

    public static WordClass fromCode(int code) {
        return ALL.get(code);
    }

    /** Returns the number that is stored, and hashed into {@link Word#computeId()}. It must never change. */
    public int getCode() {
        return code;
    }
}
