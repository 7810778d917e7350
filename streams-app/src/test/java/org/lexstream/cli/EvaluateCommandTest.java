package org.lexstream.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.testing.CommandResult;

class EvaluateCommandTest {
    private static final String THESAURUS = """
            neighbor\trank\tpos\tentry\tinitial_rank
            banana\t2\tNOUN\tcar\t1
            automobile\t1\tNOUN\tcar\t2
            car\t1\tNOUN\tautomobile\t1
            car\t1\tNOUN\tbanana\t1
            walk\t1\tVERB\trun\t1
            """;

    @TempDir
    Path tempDirectory;

    private CommandResult runEvaluate(String thesaurus, Object... options) throws IOException {
        Path file = Files.writeString(tempDirectory.resolve("t.tsv"), thesaurus);
        return CommandResult.run(Stream.concat(Stream.of("evaluate", "--thesaurus", file), Stream.of(options))
                .toArray());
    }

    @Test
    void fileIsScoredAgainstWordNetBeforeAndAfterReranking() throws IOException {
        String output = runEvaluate(THESAURUS, "--json", "--tables", "measures").requireSuccess();

        JsonNode rows = new ObjectMapper().readTree(output).get(0).get("rows");
        assertThat(rows.findValuesAsText("entries")).containsExactly("2", "2");
        assertThat(rows.findValuesAsText("P@1")).containsExactly("50.0", "100.0");
    }

    @Test
    void customReferenceReplacesWordNet() throws IOException {
        Path reference = Files.writeString(tempDirectory.resolve("r.csv"), "car,banana\n");

        assertThat(runEvaluate(THESAURUS, "--reference", reference).requireSuccess())
                .containsPattern("R +P@1 +100.0 +0.0 +-100.0");
    }

    @Test
    void wordNetSynonymsAreRemovedFromListAndMobyInTheirDifference() throws IOException {
        Path moby = Files.writeString(tempDirectory.resolve("moby.txt"), "car,automobile,banana\nautomobile,car\n");
        String output = runEvaluate(THESAURUS, "--moby", moby, "--json", "--tables", "measures")
                .requireSuccess();
        JsonNode rows = new ObjectMapper().readTree(output).get(0).get("rows");
        JsonNode row = rows.get(rows.size() - 1);
        assertThat(List.of(
                        row.get("reference").asText(),
                        row.get("entries").asText(),
                        row.get("P@1").asText()))
                .containsExactly("M-W", "1", "100.0");
    }

    @Test
    void malformedRowIsRejectedWithLineNumber() throws IOException {
        CommandResult result = runEvaluate(THESAURUS + "bus\tfirst\tNOUN\tcar\t3\n");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("t.tsv:7: ", "rank", "'first'");
    }

    @Test
    void tableThatRequiresLexiconIsRejectedForFile() throws IOException {
        CommandResult result = runEvaluate(THESAURUS, "--tables", "sweep");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr()).contains("require a lexicon");
    }
}
