/**
 * Measures the accuracy of article extraction from HTML pages.
 * Uses the connectors module.
 */
@NullMarked
package org.lexstream.benchmark.extraction;

import org.jspecify.annotations.NullMarked;
