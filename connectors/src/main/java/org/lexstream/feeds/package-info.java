/**
 * The Kafka Connect source that polls news feeds and writes articles and feed health.
 * Uses the Connect API, the schemas module and its two subpackages.
 */
@NullMarked
package org.lexstream.feeds;

import org.jspecify.annotations.NullMarked;
