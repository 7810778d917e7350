package org.lexstream.replica;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.config.Settings;
import org.lexstream.protocol.Tables;
import org.lexstream.testing.InMemoryReplica;
import org.lexstream.testing.TopologyTestHarness;

class StoredInventoryTest {
    @Test
    void inventoryLoadsFromReplicaWithoutItsDirectory(@TempDir Path directory) throws IOException {
        Files.writeString(
                directory.resolve("concepts.tsv"), "id\tparent\nSEA\t\n" + "# padding\n".repeat(60_000) + "LAND\t\n");
        Files.writeString(directory.resolve("kernel-fr.tsv"), "concept\tnouns\nSEA\tmer\nLAND\tterre\n");
        StoredInventory stored = StoredInventory.readDirectory(directory, "fr");
        InMemoryReplica replica = new InMemoryReplica();
        stored.toRows().forEach((key, chunk) -> replica.put(Tables.INVENTORY_FILES, key, chunk));
        Settings settings = TopologyTestHarness.parseSettings(
                "language=fr",
                "concepts.inventory=" + directory.resolve("absent"),
                "concepts.inventory.version=" + stored.version());

        ConceptInventory inventory = ConceptSpaces.loadInventory(settings, replica);

        assertThat(stored.toRows()).hasSize(3);
        assertThat(inventory.version()).isEqualTo(stored.version());
        assertThat(inventory.getDimensionCount()).isEqualTo(2);
    }
}
