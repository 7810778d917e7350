/** Detects emerging words and context shifts in the dated documents of the corpus index. Uses {@code concordance.index}. */
@NullMarked
package org.lexstream.trends;

import org.jspecify.annotations.NullMarked;
