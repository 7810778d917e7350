package org.lexstream.aliases;

import java.util.List;

/**
 * The names of one thing, or the effect of one decision on a pair.
 *
 * @param nonSynonyms names that a maintainer has declared not to be synonyms of the single name in {@code names}
 */
public record AliasCluster(List<Name> names, List<AliasLink> links, List<String> nonSynonyms) {
    /**
     * One name.
     *
     * @param text in lower case
     * @param display as it is most often written
     * @param expandable whether a query for this name may also retrieve the other names
     */
    public record Name(String text, String display, boolean expandable) {}
}
