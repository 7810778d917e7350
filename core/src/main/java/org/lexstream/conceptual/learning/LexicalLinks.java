package org.lexstream.conceptual.learning;

/**
 * The dictionary relations of one word. The relation between two words is a function of their two instances alone, so a
 * definition changes only the links of its own word.
 *
 * <p>A <em>pole</em> is one side of an antonym pair: a WordNet synset or a user-defined word.
 *
 * @param synonyms word ids, with strength 1 if the shared sense is common and inoffensive
 * @param antonyms word ids
 * @param poles the poles that the word belongs to or is linked to: {@code scorching} has the pole {@code hot}
 * @param oppositePoles the antonyms of those poles
 */
public record LexicalLinks(
        WeightedIdSet synonyms, WeightedIdSet antonyms, WeightedIdSet poles, WeightedIdSet oppositePoles) {
    public static final LexicalLinks NONE =
            new LexicalLinks(WeightedIdSet.EMPTY, WeightedIdSet.EMPTY, WeightedIdSet.EMPTY, WeightedIdSet.EMPTY);

    /** The strength of a synonym in a sense that is rare or offensive. */
    static final float RESTRICTED_SYNONYM_STRENGTH = 0.5f;

    /** Returns whether the word with {@code id} is among the synonyms or the antonyms. */
    public boolean isListed(long id) {
        return synonyms.getStrength(id) > 0 || antonyms.getStrength(id) > 0;
    }

    /**
     * Returns the strength of a link in a sense of weight {@code senseWeight}. A rare sense is still strong evidence.
     */
    static float computeStrength(float senseWeight) {
        return 0.6f + 0.4f * senseWeight;
    }
}
