package org.lexstream.language;

import java.util.Set;

/**
 * The lower-case words by which a text introduces another name for what it has just named.
 *
 * @param namingWords as "known" in "X, also known as Y"
 * @param alternativeWords as "or" in "X, or Y", which is weaker evidence
 */
public record AliasCues(Set<String> namingWords, Set<String> alternativeWords) {}
