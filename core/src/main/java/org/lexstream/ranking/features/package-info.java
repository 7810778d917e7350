/**
 * The evidence that reranking uses: one class for each kind, registered in {@code Evidence}. Uses {@code distributional},
 * {@code conceptual} and the packages before them.
 */
@NullMarked
package org.lexstream.ranking.features;

import org.jspecify.annotations.NullMarked;
