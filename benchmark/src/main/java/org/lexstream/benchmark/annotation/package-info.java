/** Measures the accuracy and speed of annotation, and exports its output for other systems. */
@NullMarked
package org.lexstream.benchmark.annotation;

import org.jspecify.annotations.NullMarked;
