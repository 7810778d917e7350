/** Learns conceptual vectors from definitions. Uses {@code vectors} and {@code dictionary}. */
@NullMarked
package org.lexstream.conceptual.learning;

import org.jspecify.annotations.NullMarked;
