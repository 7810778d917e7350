package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.testing.CommandResult;

/** How commands read standard input and the files that their arguments name. No test needs a lexicon. */
class CommandInputTest {
    private final InputStream originalInput = System.in;

    @TempDir
    Path directory;

    @AfterEach
    void restoreInput() {
        System.setIn(originalInput);
    }

    private CommandResult runWithInput(String command, byte[] input, String... arguments) {
        System.setIn(new ByteArrayInputStream(input));
        List<Object> allArguments = new ArrayList<>(List.of(command, "--data", directory, "--set", "language=fr"));
        allArguments.addAll(List.of(arguments));
        return CommandResult.run(allArguments.toArray());
    }

    @Test
    void shortFirstLineIsAnsweredBeforeMoreInputIsRead() throws IOException {
        List<String> events = new ArrayList<>();
        System.setIn(new ByteArrayInputStream("tax\n".getBytes(UTF_8)) {
            @Override
            public synchronized int read(byte[] buffer, int offset, int length) {
                if (available() == 0) {
                    events.add("blocking read");
                }
                return super.read(buffer, offset, length);
            }
        });
        PrintWriter out = new PrintWriter(new StringWriter());

        StandardInput.forEachLine(out, (_, _) -> events.add("answer"));

        assertThat(events).startsWith("answer");
    }

    @Test
    void pairsMayBeInUtf16() {
        assertThat(runWithInput("opposition", "guerre\tpaix\r\n".getBytes(UTF_16))
                        .requireSuccess())
                .startsWith("guerre\tpaix\t");
    }

    @Test
    void undecodablePairIsReportedWithItsLine() {
        CommandResult result = runWithInput("opposition", "vie\tmort\nvie\tdécès\n".getBytes(ISO_8859_1));

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("line 2 of standard input is not valid UTF-8");
    }

    @Test
    void byteOrderMarkIsNotADocumentId() {
        CommandResult result = runWithInput("withdraw", "\uFEFF\r\n".getBytes(UTF_8), "-", "--dry-run");

        assertThat(result.stderr()).contains("standard input contains no document id");
    }

    @Test
    void directoryInPlaceOfFileIsNamed() {
        assertThat(CommandResult.run("status", "--data", directory, "--config", directory)
                        .stderr())
                .contains(directory + " is not a readable file");
        assertThat(CommandResult.run("curate", "import", directory, "--data", directory)
                        .stderr())
                .contains(directory + " does not exist or is not a readable file");
    }

    @Test
    void malformedEscapeInSettingsFileIsUsageError() throws IOException {
        Path file = Files.writeString(directory.resolve("settings.properties"), "synonyms.file=C:\\users\\rules.txt");

        CommandResult result = CommandResult.run("status", "--data", directory, "--config", file);

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr()).contains(file + " has a malformed Unicode escape");
    }
}
