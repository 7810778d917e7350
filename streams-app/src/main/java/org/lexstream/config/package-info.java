/** The settings and the manifest. Uses the core module. */
@NullMarked
package org.lexstream.config;

import org.jspecify.annotations.NullMarked;
