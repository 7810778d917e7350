/** The command line, with one class for each command. Commands query and write through the facades of {@code lexicon}.
 * May use every other package. */
@NullMarked
package org.lexstream.cli;

import org.jspecify.annotations.NullMarked;
