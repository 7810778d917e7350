package org.lexstream.annotation;

import org.lexstream.text.Upos;

/**
 * A tag and lemma that a dictionary allows for a form.
 *
 * @param weight the frequency relative to the other analyses of the form, on any positive scale
 */
record MorphologicalAnalysis(Upos upos, String lemma, double weight) {}
