/** Maintains signed co-occurrence counts and sentence reservoirs in tables. Uses {@code contexts} and the packages before it. */
@NullMarked
package org.lexstream.distributional.counting;

import org.jspecify.annotations.NullMarked;
