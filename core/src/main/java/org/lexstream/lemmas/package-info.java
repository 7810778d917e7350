/** Repairs a parser's lemmas, and selects the form in which a word is displayed. Uses {@code dictionary} and earlier packages. */
@NullMarked
package org.lexstream.lemmas;

import org.jspecify.annotations.NullMarked;
