/** The antonymy functions and relation labels (Schwab et al. 2002). Uses {@code learning} and {@code vectors}. */
@NullMarked
package org.lexstream.conceptual.antonymy;

import org.jspecify.annotations.NullMarked;
