/** The in-memory index of profiles, and the cosine search over it. Uses {@code classifier} and the packages before it. */
@NullMarked
package org.lexstream.distributional.neighbors;

import org.jspecify.annotations.NullMarked;
