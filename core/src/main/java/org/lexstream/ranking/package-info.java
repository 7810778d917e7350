/**
 * Turns an indexed word into its published entry (search, rerank, label, curate), and defines the presets. Uses
 * {@code ranking.features}, {@code curation} and the packages before them.
 */
@NullMarked
package org.lexstream.ranking;

import org.jspecify.annotations.NullMarked;
