/** The whole flow in one file. Uses its subpackages, one for each processor. */
@NullMarked
package org.lexstream.topology;

import org.jspecify.annotations.NullMarked;
