/** Measures trend detection on a corpus with shuffled dates and injected shifts. */
@NullMarked
package org.lexstream.benchmark.trends;

import org.jspecify.annotations.NullMarked;
