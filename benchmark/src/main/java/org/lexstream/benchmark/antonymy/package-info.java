/** Measures the accuracy of antonym detection. Uses {@code conceptual} and {@code dictionary}. */
@NullMarked
package org.lexstream.benchmark.antonymy;

import org.jspecify.annotations.NullMarked;
