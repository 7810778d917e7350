/** Collocations, good examples and frequency series, computed from {@code concordance.index}. */
@NullMarked
package org.lexstream.concordance;

import org.jspecify.annotations.NullMarked;
