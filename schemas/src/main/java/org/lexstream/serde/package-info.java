/**
 * Serdes and record keys for the public topics.
 * Uses only Avro, Jackson and the Kafka client, so that subscribers need few dependencies.
 */
@NullMarked
package org.lexstream.serde;

import org.jspecify.annotations.NullMarked;
