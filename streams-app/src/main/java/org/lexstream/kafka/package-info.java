/** Kafka clients, topic administration and the embedded broker. Uses {@code replica} and the packages before it. */
@NullMarked
package org.lexstream.kafka;

import org.jspecify.annotations.NullMarked;
