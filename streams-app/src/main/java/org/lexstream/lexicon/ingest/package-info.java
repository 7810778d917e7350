/** Reads files into records of the input topics. Uses {@code codec} and the connectors module. */
@NullMarked
package org.lexstream.lexicon.ingest;

import org.jspecify.annotations.NullMarked;
