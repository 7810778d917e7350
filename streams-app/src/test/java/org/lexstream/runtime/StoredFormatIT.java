package org.lexstream.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.StoredLexicon;

/**
 * Opens a lexicon that was stored in format 2. It holds the documents of {@code kept.conllu} and {@code
 * withdrawn.conllu}, a pin and a definition. A change that fails this test needs a new format, with an upgrade.
 */
class StoredFormatIT {
    @Test
    void storedLexiconAnswersAndContinuesLikeFreshOne(@TempDir Path directory) throws Exception {
        StoredLexicon.unpackArchive(2, directory);
        Path stored = directory.resolve("data");
        assertThat(runCommand(stored, "export")).isEqualTo(Files.readString(directory.resolve("export.tsv")));

        runCommand(stored, "withdraw", "doc-30", "--no-wait");
        runCommand(stored, "ingest", directory.resolve("later.conllu"));

        Path fresh = directory.resolve("fresh");
        runCommand(fresh, "ingest", directory.resolve("kept.conllu"), directory.resolve("later.conllu"));
        runCommand(fresh, "curate", "pin", "nounaa", "nounbb");
        runCommand(fresh, "curate", "define", "nounab", "a tax on imports", "--pos", "noun");
        runCommand(fresh, "refresh");
        assertThat(runCommand(stored, "export")).isEqualTo(runCommand(fresh, "export"));
        assertThat(runCommand(stored, "collocations", "nounaa")).isEqualTo(runCommand(fresh, "collocations", "nounaa"));
    }

    private static String runCommand(Path dataDirectory, Object... arguments) {
        return CommandResult.run(Stream.concat(Stream.of(arguments), Stream.of("--data", dataDirectory))
                        .toArray())
                .requireSuccess();
    }
}
