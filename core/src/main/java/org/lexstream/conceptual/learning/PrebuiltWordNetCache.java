package org.lexstream.conceptual.learning;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.vectors.ConceptInventory;

/**
 * The {@link BaseLexiconCache} file for the default settings. The build writes it next to the jars, so that a first
 * start does not have to learn WordNet.
 */
public final class PrebuiltWordNetCache {
    private PrebuiltWordNetCache() {}

    /** Returns the path in the system property {@code lexstream.wordnet}, which the launcher sets, or null if unset. */
    static @Nullable Path findFile() {
        String name = System.getProperty("lexstream.wordnet");
        return name == null ? null : Path.of(name);
    }

    /** Writes the cache to the path {@code args[0]}. */
    public static void main(String[] args) {
        var _ = ConceptSpace.ofWordNet(ConceptInventory.loadBuiltIn("en"), true, Path.of(args[0]));
    }
}
