/** Maintainers' decisions and the rules that they add up to. Uses {@code text} and {@code io}. */
@NullMarked
package org.lexstream.curation;

import org.jspecify.annotations.NullMarked;
