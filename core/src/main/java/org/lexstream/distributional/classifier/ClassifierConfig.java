package org.lexstream.distributional.classifier;

/**
 * Controls the training of an entry's classifier.
 *
 * @param cost liblinear's regularization parameter C
 * @param tolerance liblinear's stopping tolerance
 */
public record ClassifierConfig(double cost, double tolerance, NegativeSelection negativeSelection) {}
