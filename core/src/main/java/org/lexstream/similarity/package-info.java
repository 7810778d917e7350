/** The similarity of any two words, from the corpus and the dictionary. Uses {@code distributional} and {@code conceptual}. */
@NullMarked
package org.lexstream.similarity;

import org.jspecify.annotations.NullMarked;
