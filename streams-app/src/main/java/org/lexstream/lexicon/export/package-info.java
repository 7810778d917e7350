/**
 * Writes a whole lexicon in each export format. Uses {@code lexicon.query} and the packages before it.
 */
@NullMarked
package org.lexstream.lexicon.export;

import org.jspecify.annotations.NullMarked;
