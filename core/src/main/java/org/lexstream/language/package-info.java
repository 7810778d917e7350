/** Language-specific rules and word lists, loaded from {@code languages/<code>/}. Uses {@code io} and {@code text}. */
@NullMarked
package org.lexstream.language;

import org.jspecify.annotations.NullMarked;
