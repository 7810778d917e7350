package org.lexstream.conceptual.vectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConceptVectorTest {
    private static final int DIMENSIONS = 120;

    private final Random random = new Random(2002);

    private interface VectorProperty {
        void check(ConceptVector x, ConceptVector y, ConceptVector z);
    }

    private void checkProperty(VectorProperty property) {
        for (int trial = 0; trial < 300; trial++) {
            property.check(
                    createRandomVector(new VectorAccumulator(DIMENSIONS)),
                    createRandomVector(new VectorAccumulator(DIMENSIONS)),
                    createRandomVector(new VectorAccumulator(DIMENSIONS)));
        }
    }

    private ConceptVector createRandomVector(VectorAccumulator accumulator) {
        for (int i = random.nextInt(150); i >= 0; i--) {
            accumulator.add(random.nextInt(DIMENSIONS), 1 + random.nextInt(20));
        }
        return accumulator.drainNormalized();
    }

    private static void assertVectorsClose(ConceptVector actual, ConceptVector expected) {
        assertThat(actual.toDenseArray(DIMENSIONS)).containsExactly(expected.toDenseArray(DIMENSIONS), within(1e-6f));
    }

    @Test
    void angleIsMetricBoundedByRightAngle() {
        checkProperty((x, y, z) -> {
            assertThat(x.angle(x)).isCloseTo(0, within(1e-3));
            assertThat(x.angle(y)).isEqualTo(y.angle(x)).isBetween(0.0, Math.PI / 2);
            assertThat(x.angle(z)).isLessThanOrEqualTo(x.angle(y) + y.angle(z) + 1e-3);
            assertThat(x.angle(ConceptVector.NULL)).isEqualTo(Math.PI / 2);
        });
    }

    @Test
    void sumIsCommutativeIdempotentAndBisectsOperands() {
        checkProperty((x, y, z) -> {
            assertThat(x.plus(y)).isEqualTo(y.plus(x));
            assertVectorsClose(x.plus(x), x);
            assertVectorsClose(x.plus(ConceptVector.NULL), x);
            assertThat(x.plus(y).dot(x.plus(y).toDenseArray(DIMENSIONS))).isCloseTo(1, within(1e-5f));
            assertThat(x.angle(x.plus(y))).isCloseTo(x.angle(y) / 2, within(1e-3));
        });
        assertThat(ConceptVector.NULL.plus(ConceptVector.NULL).isNull()).isTrue();
    }

    @Test
    void productIsCommutativeIdempotentAndAbsorbedByNullVector() {
        checkProperty((x, y, z) -> {
            assertThat(x.times(y)).isEqualTo(y.times(x));
            assertVectorsClose(x.times(x), x);
            assertThat(x.times(ConceptVector.NULL).isNull()).isTrue();
            ConceptVector product = x.times(y);
            assertThat((double) product.dot(product.toDenseArray(DIMENSIONS))).isCloseTo(x.cosine(y), within(1e-5));
        });
    }

    @Test
    void weakContextualizationReducesAngleToContextAndAddsNoConcept() {
        checkProperty((x, y, z) -> {
            assertThat(x.contextualizeWeakly(y).angle(y)).isLessThanOrEqualTo(x.angle(y) + 1e-3);
            assertThat(x.contextualizeWeakly(y).size()).isEqualTo(x.size());
        });
    }

    @Test
    void pruningRetainsLargestComponents() {
        checkProperty((x, y, z) -> {
            ConceptVector pruned = new VectorAccumulator(DIMENSIONS).add(x, 1).drainPruned();
            List<Float> retainedWeights =
                    pruned.streamConceptsByWeight().mapToObj(x::getWeightOf).toList();
            assertThat(retainedWeights)
                    .containsExactlyInAnyOrderElementsOf(x.streamConceptsByWeight()
                            .limit(VectorAccumulator.MAX_COMPONENTS)
                            .mapToObj(x::getWeightOf)
                            .toList());
        });
    }

    @Test
    void propagatedWeightHalvesWithEachHierarchyEdge() {
        ConceptHierarchy hierarchy = ConceptInventory.loadBuiltIn("en").hierarchy();
        ConceptVector life = hierarchy.propagateWeights(
                ConceptVector.of(hierarchy.findIndex("LIFE").orElseThrow()));

        float[] ratios = new float[4];
        List<String> ids = List.of("LIFE", "DEATH", "BIRD", "TARIFF");
        IntStream.range(0, 4)
                .forEach(i -> ratios[i] =
                        life.getWeightOf(hierarchy.findIndex(ids.get(i)).orElseThrow())
                                / life.getWeightOf(hierarchy.findIndex("LIFE").orElseThrow()));

        assertThat(ratios).containsExactly(new float[] {1, 1 / 4f, 1 / 16f, 1 / 64f}, within(1e-6f));
    }
}
