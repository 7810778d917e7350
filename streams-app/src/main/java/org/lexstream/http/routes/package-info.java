/**
 * The routes of the HTTP API, one class per subject, and the web page in the resources. Uses {@code http}, the facades
 * of {@code lexicon}, and {@code runtime} for health, metrics, events and rebuilds.
 */
@NullMarked
package org.lexstream.http.routes;

import org.jspecify.annotations.NullMarked;
