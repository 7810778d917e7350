package org.lexstream.curation;

/** The relation of a neighbor to its entry. */
public enum LexicalRelation {
    RELATED("related"),
    SYNONYM("synonym"),
    ANTONYM("antonym");

    private final String externalName;

    LexicalRelation(String externalName) {
        this.externalName = externalName;
    }

    /** Returns the name that users type. */
    public String getExternalName() {
        return externalName;
    }
}
