package org.lexstream.conceptual.vectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

class ConceptInventoryTest {
    @TempDir
    Path directory;

    @BeforeEach
    void writeMinimalInventory() throws IOException {
        writeFile("concepts.tsv", "# mine\nid\tparent\ten\nG_ALL\t\tall\nHOT\tG_ALL\theat\nCOLD\tG_ALL\tcold\n");
        writeFile("kernel-en.tsv", "concept\tnouns\tverbs\tadjectives\nHOT\theat, fire\nCOLD\t\t\tcold\n");
        writeFile("antonyms-scalar.tsv", "concept\tcontext\topposite\nHOT\t*\tCOLD\n");
    }

    private void writeFile(String name, String content) throws IOException {
        Files.writeString(directory.resolve(name), content);
    }

    @ParameterizedTest
    @ValueSource(strings = {"en", "fr"})
    void everyBuiltInConceptHasUniqueLabelAndKernelWords(String language) {
        ConceptInventory inventory = ConceptInventory.loadBuiltIn(language);
        Set<Integer> coveredConcepts = inventory.kernel().values().stream()
                .flatMap(kernelEntry ->
                        kernelEntry.vector().streamConceptsByWeight().boxed())
                .collect(Collectors.toSet());

        assertThat(inventory.getDimensionCount()).isGreaterThanOrEqualTo(850);
        assertThat(coveredConcepts).hasSize(inventory.getDimensionCount());
        assertThat(coveredConcepts.stream().map(inventory.hierarchy()::getLabel))
                .doesNotHaveDuplicates()
                .noneMatch(label -> inventory.hierarchy().findIndex(label).isPresent());
    }

    @Test
    void oppositeOfBuiltInConceptIsOpposable() {
        ConceptInventory inventory = ConceptInventory.loadBuiltIn("en");
        for (AntonymType type : AntonymType.values()) {
            AntonymList antonymList = inventory.getAntonymList(type);
            List<Integer> opposable = IntStream.range(0, inventory.getDimensionCount())
                    .filter(antonymList::isOpposable)
                    .boxed()
                    .toList();

            assertThat(opposable).hasSizeGreaterThan(100);
            assertThat(opposable)
                    .allMatch(concept -> antonymList
                            .antiC(concept, ConceptVector.NULL)
                            .streamConceptsByWeight()
                            .anyMatch(inventory.combinedAntonymList()::isOpposable));
        }
    }

    @Test
    void loadsInventoryFromDirectory() {
        ConceptInventory inventory = ConceptInventory.load(directory, "en");

        assertThat(inventory.kernel().get(new Word("fire", WordClass.NOUN)))
                .isEqualTo(new ConceptInventory.KernelEntry(ConceptVector.of(0), 2));
        assertThat(inventory.combinedAntonymList().antiC(0, ConceptVector.NULL)).isEqualTo(ConceptVector.of(1));
        assertThat(inventory.getAntonymList(AntonymType.DUAL).antiC(0, ConceptVector.NULL))
                .isEqualTo(ConceptVector.of(0));
    }

    @Test
    void versionDependsOnContentAndNotOnFormatting() throws IOException {
        String version = ConceptInventory.load(directory, "en").version();

        writeFile("antonyms-scalar.tsv", "\uFEFFMy list\r\nOpposite;Concept;Context\r\n;;\r\n\"COLD\"; HOT ;*\r\n");
        assertThat(ConceptInventory.load(directory, "en").version()).isEqualTo(version);

        writeFile("antonyms-scalar.tsv", "concept\tcontext\topposite\nCOLD\t*\tHOT\n");
        assertThat(ConceptInventory.load(directory, "en").version()).isNotEqualTo(version);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            concepts.tsv        | 'HOT\tG_ALL'       | line 6: duplicate id HOT
            concepts.tsv        | 'WET\tG_NONE'      | line 6: parent G_NONE is not an id
            concepts.tsv        | 'LOOP\tLOOP'       | line 6: LOOP is its own ancestor
            concepts.tsv        | 'G_EMPTY\tG_ALL'   | line 6: group G_EMPTY has no child
            kernel-en.tsv       | 'G_ALL\tthing'     | line 4: G_ALL is not a concept
            kernel-en.tsv       | 'HOT\t\t\t\thotly' | line 4: "hotly" is in none of the columns
            antonyms-scalar.tsv | 'COLD\t*\tWARM'    | line 3: WARM is not a concept
            antonyms-scalar.tsv | 'COLD\t*'          | line 3: the opposite is empty
            antonyms-scalar.tsv | 'HOT\t*\tHOT'      | line 3: HOT already has a row
            """)
    void rejectsInvalidRowWithLineNumberAndCause(String file, String line, String message) throws IOException {
        writeFile(file, Files.readString(directory.resolve(file)) + line + "\n");

        assertThatThrownBy(() -> ConceptInventory.load(directory, "en"))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(file + ", " + message);
    }

    @Test
    void rejectsDirectoryWithoutKernelForLanguage() {
        assertThatThrownBy(() -> ConceptInventory.load(directory, "fr"))
                .hasMessageEndingWith("kernel-fr.tsv: no such file");
    }
}
