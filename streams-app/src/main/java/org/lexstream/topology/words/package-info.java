/** Counts co-occurrences and publishes profiles. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.words;

import org.jspecify.annotations.NullMarked;
