package org.lexstream.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.Dependency;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    /** A package uses only packages on earlier lines. Those on one line do not use each other. */
    private static final List<List<String>> LAYERS =
            """
            avro
            serde
            feeds.format feeds.http
            feeds synonyms
            io
            text
            language
            dictionary
            lemmas
            annotation
            distributional.contexts conceptual.vectors
            distributional.counting conceptual.learning
            distributional.weighting distributional.classifier conceptual.antonymy
            distributional.neighbors
            distributional.embeddings similarity
            distributional.fusion
            curation
            ranking.features
            ranking
            concordance.index
            concordance
            aliases senses trends
            evaluation
            config
            codec
            protocol
            replica
            topology.support
            topology.senses
            topology.articles topology.documents topology.sentences topology.words topology.references topology.entries topology.aliases topology.coordinator
            topology
            kafka
            upgrade
            lexicon.query lexicon.ingest
            lexicon.export lexicon.admin
            lexicon
            runtime
            http
            http.routes
            cli
            """.lines().map(line -> List.of(line.split(" "))).toList();

    private static final String ROOT = "org.lexstream.";
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.lexstream");

    private static int findLayer(JavaClass type) {
        String name = type.getPackageName().substring(ROOT.length());
        return IntStream.range(0, LAYERS.size())
                .filter(index -> LAYERS.get(index).contains(name))
                .findFirst()
                .orElseThrow(() -> new AssertionError("the package " + name + " is not listed in LAYERS"));
    }

    @Test
    void packagesUseOnlyEarlierLayers() {
        List<String> violations = new ArrayList<>();
        for (JavaClass origin : CLASSES) {
            int layer = findLayer(origin);
            for (Dependency dependency : origin.getDirectDependenciesFromSelf()) {
                JavaClass target = dependency.getTargetClass().getBaseComponentType();
                if (target.getPackageName().startsWith(ROOT)
                        && !target.getPackageName().equals(origin.getPackageName())
                        && findLayer(target) >= layer) {
                    violations.add(dependency.getDescription());
                }
            }
        }
        assertThat(CLASSES.size()).isGreaterThan(400);
        assertThat(violations).isEmpty();
    }

    @Test
    void distributionalAndConceptualMethodsAreIndependent() {
        noClasses()
                .that()
                .resideInAPackage("..distributional..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..conceptual..")
                .check(CLASSES);
        noClasses()
                .that()
                .resideInAPackage("..conceptual..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..distributional..")
                .check(CLASSES);
    }
}
