/** Deduplicates sentences across documents. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.sentences;

import org.jspecify.annotations.NullMarked;
