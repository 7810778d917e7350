/**
 * Parses feeds, feed lists and HTML pages to plain text with jsoup, Jackson and Readability4J.
 * Performs no network access: no parser resolves external entities or DTDs.
 */
@NullMarked
package org.lexstream.feeds.format;

import org.jspecify.annotations.NullMarked;
