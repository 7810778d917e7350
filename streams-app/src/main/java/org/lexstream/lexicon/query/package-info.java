/**
 * Read-only queries on a replica, one class for each capability. Uses {@code replica} and the packages before it, and
 * never a broker.
 */
@NullMarked
package org.lexstream.lexicon.query;

import org.jspecify.annotations.NullMarked;
