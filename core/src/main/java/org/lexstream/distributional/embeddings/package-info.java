/** Dense vectors, computed on request from the profiles and the initial neighbors. Uses the packages that define those. */
@NullMarked
package org.lexstream.distributional.embeddings;

import org.jspecify.annotations.NullMarked;
