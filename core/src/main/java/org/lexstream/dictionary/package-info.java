/** Dictionary senses, gloss parsing and the WordNet 3.0 reader. Uses {@code text} and {@code language}. */
@NullMarked
package org.lexstream.dictionary;

import org.jspecify.annotations.NullMarked;
