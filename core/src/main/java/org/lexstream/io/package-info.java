/** Byte codecs, hashes, tables and text readers. Uses no other package. */
@NullMarked
package org.lexstream.io;

import org.jspecify.annotations.NullMarked;
