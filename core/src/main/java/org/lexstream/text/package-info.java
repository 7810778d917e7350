/** Words, tags, token types and the binary formats of sentences and documents. Uses {@code io}. */
@NullMarked
package org.lexstream.text;

import org.jspecify.annotations.NullMarked;
