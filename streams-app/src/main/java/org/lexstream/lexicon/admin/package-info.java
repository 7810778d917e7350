/**
 * Operations that need a broker: ingestion, curation, withdrawal, refresh requests and change events. Uses the other
 * {@code lexicon} subpackages and the packages before them.
 */
@NullMarked
package org.lexstream.lexicon.admin;

import org.jspecify.annotations.NullMarked;
