/**
 * Finds the other names and spellings of one thing: extracts evidence from documents, links names, and groups them.
 * Uses {@code curation}, {@code conceptual.learning}, {@code distributional.neighbors} and the packages before them.
 */
@NullMarked
package org.lexstream.aliases;

import org.jspecify.annotations.NullMarked;
