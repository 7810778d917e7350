/** Annotates raw articles. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.articles;

import org.jspecify.annotations.NullMarked;
