package org.lexstream.senses;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.lexstream.senses.SenseLineage.Description;

class SenseLineageTest {
    private static final Description PHONE =
            new Description("cell#phone", List.of("phone", "tower"), List.of("device"));
    private static final Description JAIL = new Description("cell#jail", List.of("jail", "inmate"), List.of("room"));

    @Test
    void renamedSenseContinuesTheMostSimilarOneAndNewSenseContinuesNone() {
        Description prison = new Description("cell#prison", List.of("prison", "jail"), List.of("room"));
        Description stem = new Description("cell#stem", List.of("stem", "blood"), List.of("tissue"));
        assertThat(SenseLineage.findPredecessors(List.of(PHONE, JAIL), List.of(stem, prison, PHONE)))
                .containsExactly(null, "cell#jail", "cell#phone");
    }

    @Test
    void earlierSenseIsContinuedOnce() {
        Description whole = new Description("cell", List.of("phone", "tower", "jail"), List.of("device", "room"));
        assertThat(SenseLineage.findPredecessors(List.of(whole), List.of(JAIL, PHONE)))
                .containsExactly(null, "cell");
    }
}
