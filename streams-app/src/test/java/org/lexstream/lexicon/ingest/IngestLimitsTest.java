package org.lexstream.lexicon.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Rejection;
import org.lexstream.io.InputLimits;
import org.lexstream.protocol.Topic;

class IngestLimitsTest implements FileIngester.Listener {
    private static final String VALID_DOCUMENT = "# newdoc id = valid\n" + generateSentence(3, "word");

    @TempDir
    Path inputDirectory;

    private final List<String> keys = new ArrayList<>();
    private final List<String> errors = new ArrayList<>();

    @Test
    void sentenceAtTokenLimitIsAccepted() throws IOException {
        ingestInput(generateSentence(InputLimits.MAX_SENTENCE_TOKENS, "word"));
        assertThat(errors).isEmpty();
        assertThat(keys).hasSize(1);
    }

    @Test
    void sentenceOverTokenLimitIsRejectedAlone() throws IOException {
        ingestInput(generateSentence(InputLimits.MAX_SENTENCE_TOKENS + 1, "word") + VALID_DOCUMENT);
        assertThat(errors).singleElement().asString().contains(":2001: the sentence has over 2000 tokens");
        assertThat(keys).containsExactly("valid");
    }

    @Test
    void oversizedTokenDiscardsOnlyItsSentence() throws IOException {
        ingestInput(generateSentence(1, "x".repeat(InputLimits.MAX_TOKEN_BYTES)) + VALID_DOCUMENT);
        assertThat(errors).singleElement().asString().contains(":1: the token has over");
        assertThat(keys).containsExactly("valid");
    }

    @Test
    void documentWithOversizedIdIsLeftOut() throws IOException {
        String longestId = "x".repeat(InputLimits.MAX_NAME_BYTES);
        ingestInput(VALID_DOCUMENT.replace("valid", longestId + "x") + VALID_DOCUMENT.replace("valid", longestId));

        assertThat(errors).singleElement().asString().contains(":1: the id has over 4000 bytes");
        assertThat(keys).containsExactly(longestId);
    }

    @Test
    void carriageReturnOnlyLineEndingsAreReported() throws IOException {
        ingestInput(VALID_DOCUMENT.replace('\n', '\r'));
        assertThat(errors).singleElement().asString().contains("carriage return");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zstd"})
    void excessiveCompressionRatioIsRejected(String compression) throws IOException {
        Path file = inputDirectory.resolve("huge.conllu." + compression);
        try (OutputStream out =
                new CompressorStreamFactory().createCompressorOutputStream(compression, Files.newOutputStream(file))) {
            byte[] megabyte = "x".repeat(1 << 20).getBytes(UTF_8);
            for (int i = 0; i < (InputLimits.MAX_UNCHECKED_DECOMPRESSED_BYTES >> 20) + 2; i++) {
                out.write(megabyte);
            }
        }
        ingestInput(file);
        assertThat(errors).singleElement().asString().contains("exceeds the limit of 64 MB");
    }

    private static String generateSentence(int tokenCount, String form) {
        return IntStream.rangeClosed(1, tokenCount)
                .mapToObj(id -> "%d\t%s\tword\tNOUN\t_\t_\t%d\tdep\t_\t_\n".formatted(id, form, id - 1))
                .collect(Collectors.joining("", "", "\n"));
    }

    private void ingestInput(String conllu) throws IOException {
        ingestInput(Files.writeString(inputDirectory.resolve("news.conllu"), conllu));
    }

    private void ingestInput(Path file) {
        new FileIngester(IngestOptions.DEFAULT, "en", this).ingestFile(file);
    }

    @Override
    public void onRecord(Topic topic, String key, byte[] value) {
        keys.add(key);
    }

    @Override
    public void onRejection(Rejection rejection) {
        errors.add(rejection.getReason());
    }
}
