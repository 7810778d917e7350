/**
 * Induces the senses of a word from its sentences, describes them, and tags further sentences. Uses the corpus index,
 * the profiles, the ranker and the concept space.
 */
@NullMarked
package org.lexstream.senses;

import org.jspecify.annotations.NullMarked;
