package org.lexstream.lexicon.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TruncatedArchiveTest {
    /** The second document is long enough for several parts. */
    private static final List<Integer> SENTENCE_COUNTS = List.of(5, 9_000, 300);

    private static byte[] compressCorpus(String compression) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Random random = new Random(1);
        try (OutputStream out = new CompressorStreamFactory().createCompressorOutputStream(compression, bytes)) {
            StringBuilder corpus = new StringBuilder();
            for (int sentenceCount : SENTENCE_COUNTS) {
                corpus.append("# newdoc id = d").append(sentenceCount).append('\n');
                random.longs(sentenceCount)
                        .forEach(word ->
                                corpus.append("1\tw" + word + "\tw" + word + "\tNOUN\t_\t_\t0\troot\t_\t_\n\n"));
            }
            out.write(corpus.toString().getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "zstd", "bzip2", "xz"})
    void everyCutIsReportedAndSendsOnlyWholeDocuments(String compression) throws IOException {
        byte[] archive = compressCorpus(compression);
        List<String> allKeys = new IngestFixture().ingest("a.conllu", archive).keys;
        assertThat(allKeys).containsExactly("d5", "d9000", "d9000#2", "d9000#3", "d300");

        for (int length : new int[] {0, 6, 12, 40, archive.length / 3, archive.length * 9 / 10, archive.length - 3}) {
            IngestFixture result = new IngestFixture().ingest("a.conllu", Arrays.copyOf(archive, length));

            assertThat(result.errors)
                    .as("%d bytes", length)
                    .singleElement()
                    .asString()
                    .doesNotEndWith("null");
            assertThat(result.keys).isIn(List.of(), allKeys.subList(0, 1), allKeys.subList(0, 4));
            if (result.keys.size() == 1) {
                assertThat(result.errors.getFirst()).endsWith("the unfinished document d9000 is left out");
            }
        }
    }
}
