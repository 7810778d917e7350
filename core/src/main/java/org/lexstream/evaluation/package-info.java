/** Scores thesauri against gold standards, in the tables of Ferret (2015). Uses {@code ranking} and the packages before it. */
@NullMarked
package org.lexstream.evaluation;

import org.jspecify.annotations.NullMarked;
