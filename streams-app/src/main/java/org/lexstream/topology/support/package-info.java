/** Collaborators of every processor: tables, output, barriers and scheduling. Uses {@code replica}. */
@NullMarked
package org.lexstream.topology.support;

import org.jspecify.annotations.NullMarked;
