package org.lexstream.replica;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Definition;
import org.lexstream.codec.SenseMapper;
import org.lexstream.codec.TermDeclarations;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.config.Settings;
import org.lexstream.dictionary.DictionarySense;
import org.lexstream.language.LanguageProfile;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;

/** Builds the concept space that a lexicon's settings and replicated definitions call for. */
public final class ConceptSpaces {

    private ConceptSpaces() {}

    /** The inventory of a lexicon. Only one from an earlier release may have its custom files in a directory alone. */
    public static ConceptInventory loadInventory(Settings settings, ReplicaReader replica) {
        return StoredInventory.find(replica, settings.get(Settings.INVENTORY_VERSION))
                .map(stored -> stored.parse(settings.get(Settings.LANGUAGE)))
                .orElseGet(() -> loadLocalInventory(settings));
    }

    /** Throws BadInputException if the custom inventory is invalid. */
    private static ConceptInventory loadLocalInventory(Settings settings) {
        String directory = settings.get(Settings.INVENTORY);
        String language = settings.get(Settings.LANGUAGE);
        return directory.isEmpty()
                ? ConceptInventory.loadBuiltIn(language)
                : ConceptInventory.load(Path.of(directory), language);
    }

    /**
     * A space for a command that has no lexicon.
     *
     * @param cache the directory that keeps what is learned from WordNet, if any
     */
    public static ConceptSpace createBaseSpace(Settings settings, @Nullable Path cache) {
        return createBaseSpace(settings, loadLocalInventory(settings), cache);
    }

    private static ConceptSpace createBaseSpace(Settings settings, ConceptInventory inventory, @Nullable Path cache) {
        boolean antonymy = settings.get(Settings.ANTONYMY);
        if (!LanguageProfile.load(inventory.language()).usesWordNet()) {
            return ConceptSpace.ofKernel(inventory, antonymy);
        }
        String file = antonymy ? "wordnet.cache" : "wordnet-without-antonymy.cache";
        return ConceptSpace.ofWordNet(inventory, antonymy, cache == null ? null : cache.resolve(file));
    }

    /** A space with the definitions that {@code replica} holds. */
    public static ConceptSpace createCurrentSpace(Settings settings, @Nullable Path cache, ReplicaReader replica) {
        ConceptSpace space = createBaseSpace(settings, loadInventory(settings, replica), cache);
        Map<String, byte @Nullable []> definitions = new HashMap<>();
        replica.getTable(Tables.DEFINITIONS.withRawValues()).forEach(definitions::put);
        applyDefinitions(space, definitions);
        return space;
    }

    /** Applies stored definitions by sense id, and returns the words that changed. */
    static Set<Word> applyDefinitions(ConceptSpace space, Map<String, byte @Nullable []> definitions) {
        Map<String, @Nullable DictionarySense> senses = new HashMap<>();
        definitions.forEach((id, value) -> {
            Definition definition = Tables.DEFINITIONS.decodeValue(value);
            senses.put(
                    id,
                    definition == null || TermDeclarations.isDeclaration(definition)
                            ? null
                            : SenseMapper.toSense(definition));
        });
        return space.applyChanges(senses);
    }
}
