/** Sums the alias evidence of all documents, and publishes the groups. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.aliases;

import org.jspecify.annotations.NullMarked;
