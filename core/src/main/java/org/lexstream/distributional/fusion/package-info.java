/** Methods that merge several rankings into one. Uses no other package of the project. */
@NullMarked
package org.lexstream.distributional.fusion;

import org.jspecify.annotations.NullMarked;
