package org.lexstream.language;

/** The function of a word in or before a name. {@code languages/default/profile.properties} describes each. */
public enum NameRole {
    NONE,
    TITLE,
    AMBIGUOUS_TITLE,
    PREPOSITION,
    CONJUNCTION,
    JOINER;

    public boolean isTitle() {
        return this == TITLE || this == AMBIGUOUS_TITLE;
    }
}
