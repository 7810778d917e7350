/**
 * The two facades that the command line and the HTTP routes call: {@code LexiconReader} for queries and {@code
 * LexiconAdmin} for writes. Uses its subpackages and the packages before them.
 */
@NullMarked
package org.lexstream.lexicon;

import org.jspecify.annotations.NullMarked;
