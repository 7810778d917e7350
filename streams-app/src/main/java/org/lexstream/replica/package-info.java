/** Each process's copy of the replicated tables, and the in-memory views of it. Uses {@code protocol}. */
@NullMarked
package org.lexstream.replica;

import org.jspecify.annotations.NullMarked;
