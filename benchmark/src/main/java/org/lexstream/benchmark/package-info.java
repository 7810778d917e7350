/** Speed and accuracy measurements. May use every other module; no module uses it. */
@NullMarked
package org.lexstream.benchmark;

import org.jspecify.annotations.NullMarked;
