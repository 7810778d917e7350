/** Ranks entries and publishes them with their vectors. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.entries;

import org.jspecify.annotations.NullMarked;
