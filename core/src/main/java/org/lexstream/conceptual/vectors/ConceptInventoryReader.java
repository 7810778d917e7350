package org.lexstream.conceptual.vectors;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.lexstream.io.BadInputException;
import org.lexstream.io.DelimitedTextReader;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Parses and validates the files of one inventory. Single use. Format: docs/reference/concept-inventory.md. */
final class ConceptInventoryReader {
    static final int MAX_CONCEPTS = 20_000;

    private static final List<String> KERNEL_COLUMNS = List.of("nouns", "verbs", "adjectives", "adverbs");
    private static final List<WordClass> KERNEL_CLASSES =
            List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ, WordClass.ADV);

    private final String directoryName;
    private final ConceptInventory.FileOpener fileOpener;
    private final Map<String, Integer> conceptIndexById = new HashMap<>();
    private long contentHash;

    ConceptInventoryReader(String directoryName, ConceptInventory.FileOpener fileOpener) {
        this.directoryName = directoryName;
        this.fileOpener = fileOpener;
    }

    ConceptInventory read(String language, boolean isKernelRequired) {
        ConceptHierarchy hierarchy = parseHierarchy(readRows("concepts.tsv", true, "id", "parent"), language);
        Map<Word, ConceptInventory.KernelEntry> kernel =
                parseKernel(readRows("kernel-" + language + ".tsv", isKernelRequired, "concept"));
        Map<AntonymType, AntonymList> listsByType = new EnumMap<>(AntonymType.class);
        List<AntonymList.Triple> allTriples = new ArrayList<>();
        for (AntonymType type : AntonymType.values()) {
            String file = "antonyms-" + type.name().toLowerCase(Locale.ROOT) + ".tsv";
            List<AntonymList.Triple> triples = parseTriples(readRows(file, false, "concept", "context", "opposite"));
            listsByType.put(type, new AntonymList(hierarchy.size(), triples));
            allTriples.addAll(triples);
        }
        String version = HexFormat.of().toHexDigits(contentHash);
        return new ConceptInventory(
                language, hierarchy, kernel, listsByType, new AntonymList(hierarchy.size(), allTriples), version);
    }

    private ConceptHierarchy parseHierarchy(List<DelimitedTextReader.Row> rows, String language) {
        Map<String, Integer> nodeIndexById = new HashMap<>();
        Set<String> parentIds = new HashSet<>();
        for (DelimitedTextReader.Row row : rows) {
            if (nodeIndexById.putIfAbsent(row.getRequired("id"), nodeIndexById.size()) != null) {
                throw row.createError("duplicate id " + row.get("id"));
            }
            parentIds.add(row.get("parent"));
            updateContentHash(row.get("id") + '<' + row.get("parent"));
        }
        List<ConceptHierarchy.Leaf> leaves = new ArrayList<>();
        for (DelimitedTextReader.Row row : rows) {
            int[] ancestors = findAncestors(row, rows, nodeIndexById);
            String id = row.get("id");
            if (!parentIds.contains(id)) {
                if (id.startsWith("G_")) {
                    throw row.createError("group " + id + " has no child");
                }
                if (leaves.size() == MAX_CONCEPTS) {
                    throw row.createError("the concept count exceeds the limit of " + MAX_CONCEPTS);
                }
                conceptIndexById.put(id, leaves.size());
                String label = row.get(language).isEmpty() ? id : row.get(language);
                leaves.add(new ConceptHierarchy.Leaf(id, label, ancestors));
            }
        }
        if (leaves.isEmpty()) {
            throw new BadInputException(directoryName + "/concepts.tsv: the file defines no concept");
        }
        return new ConceptHierarchy(leaves, rows.size() + 1);
    }

    /**
     * Returns the node indexes of the ancestors of {@code row}, root first. The implicit root has the index
     * {@code rows.size()}.
     */
    private static int[] findAncestors(
            DelimitedTextReader.Row row, List<DelimitedTextReader.Row> rows, Map<String, Integer> nodeIndexById) {
        List<Integer> ancestors = new ArrayList<>();
        for (DelimitedTextReader.Row child = row;
                !child.get("parent").isEmpty();
                child = rows.get(ancestors.getFirst())) {
            Integer parent = nodeIndexById.get(child.get("parent"));
            if (parent == null) {
                throw child.createError("parent " + child.get("parent") + " is not an id in this file");
            }
            if (ancestors.contains(parent)) {
                throw rows.get(parent).createError(child.get("parent") + " is its own ancestor");
            }
            ancestors.addFirst(parent);
        }
        ancestors.addFirst(rows.size());
        return ancestors.stream().mapToInt(Integer::intValue).toArray();
    }

    /**
     * Builds the kernel vectors. A cell lists its most typical words first, so a word at 1-based {@code rank} in a cell
     * gets the weight 1 + 1 / rank for that concept.
     */
    private Map<Word, ConceptInventory.KernelEntry> parseKernel(List<DelimitedTextReader.Row> rows) {
        Map<Word, Map<Integer, Integer>> conceptRanksByWord = new HashMap<>();
        for (DelimitedTextReader.Row row : rows) {
            int concept = resolveConceptIndex(row, row.getRequired("concept"));
            row.checkOnlyColumns("concept", "nouns", "verbs", "adjectives", "adverbs");
            for (int column = 0; column < KERNEL_COLUMNS.size(); column++) {
                int rank = 0;
                for (String lemma : row.getList(KERNEL_COLUMNS.get(column))) {
                    rank++;
                    Word word = Word.of(lemma, KERNEL_CLASSES.get(column));
                    conceptRanksByWord
                            .computeIfAbsent(word, _ -> new HashMap<>(2))
                            .merge(concept, rank, Math::min);
                    contentHash = Hashes.mix(Hashes.mix(contentHash, word.computeId()), concept);
                }
            }
        }
        VectorAccumulator accumulator = new VectorAccumulator(conceptIndexById.size());
        Map<Word, ConceptInventory.KernelEntry> kernel = HashMap.newHashMap(conceptRanksByWord.size());
        conceptRanksByWord.forEach((word, ranksByConcept) -> {
            ranksByConcept.forEach((concept, rank) -> accumulator.add(concept, 1 + 1.0 / rank));
            kernel.put(
                    word,
                    new ConceptInventory.KernelEntry(
                            accumulator.drainNormalized(), Collections.min(ranksByConcept.values())));
        });
        return kernel;
    }

    private List<AntonymList.Triple> parseTriples(List<DelimitedTextReader.Row> rows) {
        List<AntonymList.Triple> triples = new ArrayList<>();
        Set<List<Object>> seenKeys = new HashSet<>();
        for (DelimitedTextReader.Row row : rows) {
            int concept = resolveConceptIndex(row, row.getRequired("concept"));
            ConceptVector context =
                    row.getRequired("context").equals("*") ? ConceptVector.NULL : parseConceptSum(row, "context");
            if (!seenKeys.add(List.of(concept, context))) {
                throw row.createError(row.get("concept") + " already has a row for the context " + row.get("context"));
            }
            AntonymList.Triple triple = new AntonymList.Triple(concept, context, parseConceptSum(row, "opposite"));
            triples.add(triple);
            updateContentHash(concept + " " + row.getList("context") + row.getList("opposite"));
        }
        return triples;
    }

    private ConceptVector parseConceptSum(DelimitedTextReader.Row row, String column) {
        List<String> ids = row.getList(column);
        if (ids.isEmpty()) {
            throw row.createError("the " + column + " is empty");
        }
        return ConceptVector.of(
                ids.stream().mapToInt(id -> resolveConceptIndex(row, id)).toArray());
    }

    private int resolveConceptIndex(DelimitedTextReader.Row row, String id) {
        Integer conceptIndex = conceptIndexById.get(id);
        if (conceptIndex == null) {
            throw row.createError(id + " is not a concept: expected the id of a leaf in concepts.tsv");
        }
        return conceptIndex;
    }

    private List<DelimitedTextReader.Row> readRows(String name, boolean required, String... columns) {
        String file = directoryName + '/' + name;
        updateContentHash(name);
        List<DelimitedTextReader.Row> rows = new ArrayList<>();
        try (InputStream in = fileOpener.open(name)) {
            if (in != null) {
                DelimitedTextReader.read(in, file, Arrays.asList(columns), rows::add);
            } else if (required) {
                throw new BadInputException(file + ": no such file");
            }
        } catch (IOException e) {
            throw new BadInputException(file + ": " + e.getMessage(), e);
        }
        return rows;
    }

    private void updateContentHash(String content) {
        contentHash = Hashes.mix(contentHash, Hashes.of(content));
    }
}
