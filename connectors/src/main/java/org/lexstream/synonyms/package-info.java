/**
 * Builds Solr-format synonym rules from entries and aliases, and delivers them to search engines, as a Connect sink too.
 * Uses the schemas module; only the sink uses the Connect API.
 */
@NullMarked
package org.lexstream.synonyms;

import org.jspecify.annotations.NullMarked;
