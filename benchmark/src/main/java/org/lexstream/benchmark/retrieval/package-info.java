/** Measures the effect of search rules on retrieval. Uses Lucene, and reads a lexicon's replica. */
@NullMarked
package org.lexstream.benchmark.retrieval;

import org.jspecify.annotations.NullMarked;
