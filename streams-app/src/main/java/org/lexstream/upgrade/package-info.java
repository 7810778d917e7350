/**
 * Converts the topics of a lexicon in an earlier stored format, so that the topology can replay its input.
 * Uses {@code protocol} and {@code kafka}.
 */
@NullMarked
package org.lexstream.upgrade;

import org.jspecify.annotations.NullMarked;
