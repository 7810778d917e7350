/** Stores documents, and finds the sentences that each version adds and removes. Uses {@code topology.support}. */
@NullMarked
package org.lexstream.topology.documents;

import org.jspecify.annotations.NullMarked;
