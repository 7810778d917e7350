/**
 * Assembles, starts and stops an instance on its data directory.
 * Uses {@code topology}, {@code kafka} and {@code lexicon}.
 */
@NullMarked
package org.lexstream.runtime;

import org.jspecify.annotations.NullMarked;
