package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.testing.CommandResult;

/** Runs the concept commands without a lexicon. In French, only the kernel has vectors. */
class ConceptCommandsTest {
    @TempDir
    Path tempDirectory;

    private CommandResult runCommand(Object... arguments) {
        Stream<Object> commonOptions = Stream.of("--data", tempDirectory.resolve("none"), "--set", "language=fr");
        return CommandResult.run(
                Stream.concat(Stream.of(arguments), commonOptions).toArray());
    }

    @Test
    void conceptsAndAntonymsWorkWithoutCreatingLexicon() {
        assertThat(runCommand("concepts", "guerre").requireSuccess()).contains("guerre (NOUN), from the dictionary");
        assertThat(runCommand("antonyms", "guerre", "-n", "1").requireSuccess()).contains("1  paix");
        assertThat(runCommand("antonyms", "automobile").requireSuccess()).contains("automobile (NOUN) has no antonym");
        assertThat(runCommand("antonyms", "qwzx").requireSuccess()).contains("'qwzx' has no vector");
        assertThat(tempDirectory).isEmptyDirectory();
    }

    @Test
    void oppositionScoresEachPairAndReportsMalformedLine() {
        InputStream originalInput = System.in;
        System.setIn(
                new ByteArrayInputStream("\uFEFFguerre\tpaix\r\n\nvie qwzx\nseul\n\"mort\",décès,0\n".getBytes(UTF_8)));
        CommandResult result;
        try {
            result = runCommand("opposition");
        } finally {
            System.setIn(originalInput);
        }

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stdout().lines())
                .satisfiesExactly(
                        line -> assertThat(line).matches("guerre\tpaix\t[\\d.]+\ttrue"),
                        line -> assertThat(line).isEqualTo("vie\tqwzx\t-3.0000\tfalse"),
                        line -> assertThat(line).matches("mort\tdécès\t-[\\d.]+\tfalse"));
        assertThat(result.stderr()).contains("line 4: expected two words");
    }

    @Test
    void limitBelowOneIsUsageError() {
        CommandResult result = runCommand("concepts", "vie", "-n", "0");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr()).startsWith("--limit must be at least 1, but is 0");
    }

    @Test
    void missingInventoryIsRejected() {
        CommandResult result = runCommand("concepts", "vie", "--set", "concepts.inventory=" + tempDirectory);

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("concepts.tsv");
    }
}
