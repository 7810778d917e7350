/** Validates and replicates definitions and decisions. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.references;

import org.jspecify.annotations.NullMarked;
