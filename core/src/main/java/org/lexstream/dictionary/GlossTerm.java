package org.lexstream.dictionary;

/**
 * A content word of a definition.
 *
 * @param form the normalized surface form
 * @param weight its contribution to the sense; negative in the scope of a negation
 * @param leading whether it is the first term of a clause, and so probably has the class of the defined word
 */
public record GlossTerm(String form, float weight, boolean leading) {}
