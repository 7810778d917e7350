/**
 * Finds the occurrences of words and terms, and extracts their contexts. Uses {@code lemmas}, {@code dictionary},
 * {@code language}, {@code text} and {@code io}.
 */
@NullMarked
package org.lexstream.distributional.contexts;

import org.jspecify.annotations.NullMarked;
