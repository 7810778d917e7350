/**
 * The HTTP server, on Javalin: self-describing routes, the access policy, concurrency limits and TLS. It knows no route
 * of the lexicon. Uses {@code config}, and the JSON mapping and exceptions of the packages before it.
 */
@NullMarked
package org.lexstream.http;

import org.jspecify.annotations.NullMarked;
