/** Selects the entries, and weights their counts into profiles. Uses {@code counting} and the packages before it. */
@NullMarked
package org.lexstream.distributional.weighting;

import org.jspecify.annotations.NullMarked;
