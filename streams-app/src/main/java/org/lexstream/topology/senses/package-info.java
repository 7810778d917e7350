/** Induces and publishes senses, within the ranking tasks. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.senses;

import org.jspecify.annotations.NullMarked;
