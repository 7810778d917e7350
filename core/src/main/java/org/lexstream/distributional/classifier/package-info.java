/**
 * The per-entry classifiers: Ferret's SVM of sentences (section 4), and a classifier of whole profiles. Uses {@code
 * contexts} and the packages before it.
 */
@NullMarked
package org.lexstream.distributional.classifier;

import org.jspecify.annotations.NullMarked;
