/**
 * Maps between the public formats (Avro, JSON, CoNLL) and the core types.
 * Uses {@code config} and the core module.
 */
@NullMarked
package org.lexstream.codec;

import org.jspecify.annotations.NullMarked;
