/**
 * A rate-limited HTTP client that honors robots.txt and blocks links to private addresses.
 * Uses OkHttp and crawler-commons; independent of feed formats and Kafka.
 */
@NullMarked
package org.lexstream.feeds.http;

import org.jspecify.annotations.NullMarked;
