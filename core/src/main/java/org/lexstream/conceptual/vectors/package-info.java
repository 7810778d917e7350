/**
 * Conceptual vectors and the inventory of concepts (Schwab et al. 2002).
 * Uses nothing from {@code distributional}.
 */
@NullMarked
package org.lexstream.conceptual.vectors;

import org.jspecify.annotations.NullMarked;
