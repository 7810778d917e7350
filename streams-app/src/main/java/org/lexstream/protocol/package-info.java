/** What tasks and instances exchange: topics, tables, control messages and refresh phases. Uses {@code codec}. */
@NullMarked
package org.lexstream.protocol;

import org.jspecify.annotations.NullMarked;
