package org.lexstream.annotation;

import org.lexstream.text.Upos;

/**
 * A tagged and lemmatized token.
 *
 * @param lemma not normalized: a proper noun keeps its case
 * @param spaceAfter whether whitespace or the end of the paragraph follows the token
 */
public record AnnotatedToken(String form, String lemma, Upos upos, boolean spaceAfter) {}
