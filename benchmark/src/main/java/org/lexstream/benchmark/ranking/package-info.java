/** Trains the ranking model and measures the joint ranking on a stored lexicon. May use any package of the product. */
@NullMarked
package org.lexstream.benchmark.ranking;

import org.jspecify.annotations.NullMarked;
