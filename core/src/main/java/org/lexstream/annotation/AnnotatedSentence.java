package org.lexstream.annotation;

import java.util.List;

/** A sentence of annotated tokens. Its text is the concatenation of their forms and spaces. */
public record AnnotatedSentence(List<AnnotatedToken> tokens) {}
