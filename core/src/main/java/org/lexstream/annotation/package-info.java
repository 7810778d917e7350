/**
 * Tokenizes, tags and lemmatizes raw text. {@link org.lexstream.annotation.Annotator} is the entry point. Uses
 * {@code io}, {@code text}, {@code language} and {@code dictionary}.
 */
@NullMarked
package org.lexstream.annotation;

import org.jspecify.annotations.NullMarked;
