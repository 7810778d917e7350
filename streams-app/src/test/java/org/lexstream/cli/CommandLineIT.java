package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.lexstream.testing.CommandResult;
import org.lexstream.testing.SyntheticCorpus;

/** Runs the commands on one small lexicon with the embedded broker. */
@Timeout(300)
class CommandLineIT {
    @TempDir
    static Path tempDirectory;

    private static CommandResult ingestResult;
    private static String initialStatus;

    private static CommandResult runCommand(Object... arguments) {
        return CommandResult.run(Stream.concat(Stream.of(arguments), Stream.of("--data", tempDirectory.resolve("data")))
                .toArray());
    }

    @BeforeAll
    static void ingestCorpus() throws IOException {
        SyntheticCorpus corpus = new SyntheticCorpus(1);
        Path corpusDirectory =
                Files.createDirectories(tempDirectory.resolve("corpus/later")).getParent();
        String mainText = SyntheticCorpus.toConllu("main", corpus.generateSentences(900))
                + SyntheticCorpus.toConllu("extra", corpus.generateSentencesWith("zorp", 15));
        try (OutputStream out =
                new GZIPOutputStream(Files.newOutputStream(corpusDirectory.resolve("main.conllu.gz")))) {
            out.write(mainText.getBytes(UTF_8));
        }
        String malformedText =
                "1\tbroken\n\n" + SyntheticCorpus.toConllu(null, corpus.generateSentencesWith("blorp", 3));
        Files.writeString(corpusDirectory.resolve("today.conllu"), malformedText);
        String crlfText = ("# date = 2020-03-02\n"
                        + SyntheticCorpus.toConllu(null, corpus.generateSentencesWith("blorp", 4)))
                .strip()
                .replace("\n", "\r\n");
        Files.writeString(corpusDirectory.resolve("later/today.conllu"), "\uFEFF" + crlfText);
        ingestResult = runCommand("ingest", corpusDirectory, "--set", "language=xx");
        initialStatus = runCommand("status", "--json").requireSuccess();
    }

    @Test
    void ingestReportsMalformedSentenceAndAcceptsTheRest() {
        assertThat(ingestResult.exitCode()).isEqualTo(1);
        assertThat(ingestResult.stderr()).contains("today.conllu:1: ", "1 error; all other input was ingested");
        assertThat(ingestResult.stdout()).startsWith("4 documents, ");
        assertThat(initialStatus)
                .contains("\"rejected\":1,", "\"exact\":true", "\"refresh\":\"idle\"", "\"language\":\"xx\"");
    }

    @Test
    void rareWordIsCountedAcrossSameNamedFilesAndMissingEntryIsExplained() {
        assertThat(runCommand("neighbors", "Blorp").requireSuccess())
                .contains("blorp (NOUN) has no list: seen 7 times, needs 11");
        assertThat(runCommand("examples", "Blorp", "--json").requireSuccess())
                .startsWith("{\"entries\":[],\"reason\":\"blorp");
    }

    @Test
    void inflectedFormResolvesToEntryWithSameTopicNeighbors() {
        assertThat(runCommand("neighbors", "Nounaas", "-n", "1").requireSuccess())
                .startsWith("nounaa (NOUN), seen ")
                .containsPattern("\n +1  nouna[b-l] ");
        assertThat(runCommand("explain", "nounaa", "nounab").requireSuccess())
                .contains("of nounaa (NOUN)", "syntax: cosine", "verbaa");
        assertThat(runCommand("examples", "nounaa", "-n", "2").requireSuccess())
                .containsPattern("2020-03-01 .*nounaa")
                .hasLineCount(5);
    }

    @Test
    void withdrawRemovesDocumentFromExport() {
        assertThat(runCommand("withdraw", "extra", "--dry-run").requireSuccess())
                .isEqualTo("extra\n");
        assertThat(runCommand("export").requireSuccess()).contains("\nzorp\tNOUN\t1\t");

        assertThat(runCommand("withdraw", "--to", "2091").stderr()).contains("nothing was withdrawn", "--yes");

        CommandResult result = runCommand("withdraw", "extra", "absent");

        assertThat(result.exitCode()).isEqualTo(1);
        assertThat(result.stderr()).contains("absent: no such document", "1 document withdrawn");
        assertThat(runCommand("export", "--format", "jsonl").requireSuccess())
                .contains("\"lemma\":\"nounaa\"")
                .doesNotContain("zorp");
    }

    @Test
    void curateRecordsDecisionOnLemmasAndUndoesIt() {
        assertThat(runCommand("curate", "approve", "nounbas", "nounbb", "--author", "editor")
                        .requireSuccess())
                .startsWith("approve nounba <-> nounbb\n  search rule: nounba => nounba, nounbb\n");
        assertThat(runCommand("curate", "list", "nounbb").requireSuccess())
                .containsPattern("editor +approve nounba <-> nounbb");
        assertThat(runCommand("export", "--format", "solr").requireSuccess()).contains("nounba => nounba, nounbb");

        assertThat(runCommand("curate", "undo").requireSuccess()).isEqualTo("undone: approve nounba <-> nounbb\n");
        assertThat(runCommand("curate", "list").requireSuccess()).isEmpty();
    }

    @Test
    void invalidSettingIsRejectedWithAllowedValues() {
        CommandResult result = runCommand("refresh", "--set", "partitions=0");

        assertThat(result.exitCode()).isEqualTo(2);
        assertThat(result.stderr())
                .startsWith("lexstream: ")
                .contains("partitions", "'0'", "1 to 128")
                .hasLineCount(1);
        assertThat(runCommand("refresh", "--set", "treshold=3").stderr()).contains("'treshold'", "threshold");
        assertThat(runCommand("refresh", "--set", "preset=paper").stderr()).contains("preset=default", "rebuild");
    }

    @Test
    void queryDoesNotCreateLexicon() {
        Path absentDirectory = tempDirectory.resolve("absent");

        assertThat(CommandResult.run("neighbors", "word", "--data", absentDirectory)
                        .stderr())
                .contains("no lexicon in");
        assertThat(absentDirectory).doesNotExist();
    }
}
