/** A positional index of the stored documents, with the collocates of each token. Uses {@code distributional.contexts}. */
@NullMarked
package org.lexstream.concordance.index;

import org.jspecify.annotations.NullMarked;
