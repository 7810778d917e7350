package org.lexstream.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.CleanupMode;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * By default injects one fault into each stage of a refresh; 11 faults include every kind. {@code -Dfaults=N} sets the
 * number of faults for each seed, and {@code -Dfaults.seeds=1,2} the seeds. {@code -Dfaults.embedded=N} says how many
 * of them go to the embedded broker.
 */
@EnabledOnOs(OS.LINUX)
class FaultToleranceIT {
    private static final int FAULT_COUNT = Integer.getInteger("faults", RefreshWatcher.STAGES.size());
    private static final int EMBEDDED_FAULT_COUNT = Integer.getInteger("faults.embedded", FAULT_COUNT * 3 / 10);

    private static AotCache aotCache;

    @BeforeAll
    static void createAotCache(@TempDir Path directory) throws Exception {
        aotCache = new AotCache(directory);
    }

    static Stream<Long> listSeeds() {
        return Stream.of(System.getProperty("faults.seeds", "1").split(",")).map(Long::valueOf);
    }

    @ParameterizedTest
    @MethodSource("listSeeds")
    void exportAfterFaultsInEveryStageMatchesFaultFreeRun(
            long seed, @TempDir(cleanup = CleanupMode.ON_SUCCESS) Path workDirectory) throws Exception {
        Map<String, Integer> faultCountsByStage = new TreeMap<>();
        if (EMBEDDED_FAULT_COUNT > 0) {
            try (Deployment deployment = new EmbeddedDeployment(workDirectory.resolve("embedded"), seed, aotCache);
                    FaultInjector injector = new FaultInjector(deployment, seed, faultCountsByStage)) {
                injector.run(EMBEDDED_FAULT_COUNT);
            }
        }
        if (FAULT_COUNT > EMBEDDED_FAULT_COUNT) {
            try (Deployment deployment = new ClusterDeployment(workDirectory.resolve("cluster"), seed, aotCache);
                    FaultInjector injector = new FaultInjector(deployment, seed, faultCountsByStage)) {
                injector.run(FAULT_COUNT - EMBEDDED_FAULT_COUNT);
            }
        }
        System.out.println("faults by stage: " + faultCountsByStage);
        assertThat(faultCountsByStage).containsOnlyKeys(RefreshWatcher.STAGES);
    }
}
