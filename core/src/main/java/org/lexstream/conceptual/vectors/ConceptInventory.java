package org.lexstream.conceptual.vectors;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;

/**
 * The initial data of learning for one language: the concepts, the kernel and the antonym lists. Immutable.
 *
 * @param kernel the words whose vectors are specified and not learned (Schwab et al. 2002, section 4.4)
 * @param combinedAntonymList the triples of all antonym types
 * @param version a hash of the parsed content, independent of comments and formatting
 */
public record ConceptInventory(
        String language,
        ConceptHierarchy hierarchy,
        Map<Word, KernelEntry> kernel,
        Map<AntonymType, AntonymList> antonymListsByType,
        AntonymList combinedAntonymList,
        String version) {

    /**
     * The specified vector of a kernel word.
     *
     * @param rank the word's lowest 1-based index in any cell of the kernel file; 1 is a concept's most typical word
     */
    public record KernelEntry(ConceptVector vector, int rank) {}

    /** Provides the files of an inventory. */
    public interface FileOpener {
        /** Opens the file {@code name}, or returns null if it does not exist. */
        @Nullable
        InputStream open(String name) throws IOException;
    }

    /** Loads the bundled inventory. The kernel is empty if there is no kernel file for {@code language}. */
    public static ConceptInventory loadBuiltIn(String language) {
        return new ConceptInventoryReader(
                        "inventory", name -> ConceptInventory.class.getResourceAsStream("inventory/" + name))
                .read(language, false);
    }

    /**
     * Loads a custom inventory from {@code directory}.
     *
     * @throws BadInputException with the file, line number and cause of the first error
     */
    public static ConceptInventory load(Path directory, String language) {
        return load(directory.toString(), language, name -> {
            Path file = directory.resolve(name);
            return Files.exists(file) ? Files.newInputStream(file) : null;
        });
    }

    /** Loads a custom inventory whose files {@code fileOpener} provides. {@code location} names it in errors. */
    public static ConceptInventory load(String location, String language, FileOpener fileOpener) {
        return new ConceptInventoryReader(location, fileOpener).read(language, true);
    }

    /** Returns the antonym list of {@code type}, or the combined list if {@code type} is null. */
    public AntonymList getAntonymList(@Nullable AntonymType type) {
        return type == null ? combinedAntonymList : Objects.requireNonNull(antonymListsByType.get(type));
    }

    /** Returns the number of components of a vector. */
    public int getDimensionCount() {
        return hierarchy.size();
    }
}
