package org.lexstream.faults;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.lexstream.testing.ChildProcess;

/** One instance with its embedded broker. */
final class EmbeddedDeployment extends Deployment {
    private static final List<String> RECOVERY_MESSAGES =
            List.of("; recovering ", "recovery: resetting", "recovery: replaying");

    private int powerCutCount;

    EmbeddedDeployment(Path workDirectory, long seed, AotCache aotCache) throws IOException, InterruptedException {
        super(workDirectory, seed, aotCache);
    }

    @Override
    void start() throws IOException {
        startInstance("broker.port=" + brokerPort);
    }

    @Override
    List<Fault> listFaults() {
        return List.of(
                new Fault("cut the power", true, this::cutPower),
                new Fault("cut the power, and again during the recovery", true, this::cutPowerTwice),
                // A kill in the middle of an append leaves an incomplete batch, which starts a recovery.
                new Fault("kill the instance", true, this::restartInstance));
    }

    private void restartInstance() throws IOException {
        instances.getFirst().kill();
        instances.getFirst().restart();
    }

    private void cutPower() throws IOException {
        ChildProcess instance = instances.getFirst();
        instance.kill();
        powerCut.dropUnsyncedData(instance.getDataDirectory(), random, powerCutCount++ % 2 == 0);
        instance.restart();
    }

    private void cutPowerTwice() throws IOException, InterruptedException {
        ChildProcess instance = instances.getFirst();
        int logLength = instance.readLog().length();
        cutPower();
        String message = RECOVERY_MESSAGES.get(random.nextInt(RECOVERY_MESSAGES.size()));
        await().atMost(TIMEOUT).pollInterval(Duration.ofMillis(20)).until(() -> {
            instance.assertAlive();
            return instance.readLog().indexOf(message, logLength) >= 0;
        });
        Thread.sleep(random.nextInt(1_500));
        cutPower();
    }
}
