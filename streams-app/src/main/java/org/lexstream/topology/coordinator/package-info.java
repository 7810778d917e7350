/** Starts full refreshes and tracks them to their end. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.coordinator;

import org.jspecify.annotations.NullMarked;
