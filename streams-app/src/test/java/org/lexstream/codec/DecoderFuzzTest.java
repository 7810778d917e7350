package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import org.apache.avro.specific.SpecificRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Article;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Document;
import org.lexstream.io.BadInputException;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.JsonSerde;
import org.lexstream.testing.ByteMutator;
import org.lexstream.testing.SyntheticCorpus;
import org.lexstream.text.StoredDocument.RecordVersion;

/**
 * Mutates valid records at random. A decoder must accept the result or throw {@link BadInputException}: any other
 * exception, or an allocation sized by a corrupt length, would block the stream at that record. {@code -Dfuzz=N} sets
 * the number of cases per test.
 */
class DecoderFuzzTest {
    private static final int CASE_COUNT = Integer.getInteger("fuzz", 3_000);
    private static final long MAX_ALLOCATED_BYTES = 32 << 20;
    private static final ThreadMXBean THREAD_BEAN = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    private final TopicCodec topicCodec = new TopicCodec();

    @ParameterizedTest
    @ValueSource(strings = {"avro", "json", "conllu"})
    void corruptedDocumentIsDecodedOrRejected(String encoding) {
        List<SyntheticCorpus.GeneratedSentence> sentences = new SyntheticCorpus(1).generateSentences(2);
        Document document = SyntheticCorpus.createDocument(sentences);
        document.getSentences().getFirst().setText("Some text.");
        byte[] validValue = switch (encoding) {
            case "avro" -> new AvroSerde<>(Document.class).encode(document);
            case "json" -> new JsonSerde<>(Document.class).encode(document);
            default -> ("# text = Some text.\n" + SyntheticCorpus.toConllu("id", sentences)).getBytes(UTF_8);
        };
        DocumentDecoder decoder = new DocumentDecoder(topicCodec, "sentences");
        RecordVersion version = new RecordVersion(0, 0);
        byte[] expected = decoder.decode(validValue, version, _ -> {}).encode();
        fuzzDecoder(
                validValue,
                value -> DecodedDocument.decode(
                        decoder.decode(value, version, _ -> {}).encode()));
        assertThat(decoder.decode(validValue, version, _ -> {}).encode())
                .as("invalid records do not change the decoder's state")
                .isEqualTo(expected);
    }

    @Test
    void corruptedArticleIsDecodedOrRejected() {
        fuzzDecoder(Article.class, """
                {"text":"Prices rose.","title":"Prices","date":"2020-03-31"}""");
    }

    @Test
    void corruptedDefinitionIsDecodedOrRejected() {
        fuzzDecoder(Definition.class, """
                {"lemma":"hot","pos":"ADJ","gloss":"warm","synonyms":["a","b"],"antonyms":["cold"],"number":2}""");
    }

    @Test
    void corruptedDecisionIsDecodedOrRejected() {
        fuzzDecoder(Decision.class, """
                {"action":"PIN","subject":"hot","pos":"ADJ","target":"warm","decidedAt":"2020-03-31T08:00:00Z"}""");
    }

    private <T extends SpecificRecord> void fuzzDecoder(Class<T> type, String json) {
        Consumer<byte[]> reader =
                value -> topicCodec.getAvroSerde(type).encode(topicCodec.decode("topic", type, value));
        fuzzDecoder(json.getBytes(UTF_8), reader);
        fuzzDecoder(
                topicCodec.getAvroSerde(type).encode(topicCodec.decode("topic", type, json.getBytes(UTF_8))), reader);
    }

    private static void fuzzDecoder(byte[] validValue, Consumer<byte[]> reader) {
        reader.accept(validValue);
        Random random = new Random(validValue.length);
        int rejectedCount = 0;
        for (int i = 0; i < CASE_COUNT; i++) {
            byte[] value = validValue;
            for (int mutationCount = 1 + random.nextInt(3); mutationCount > 0; mutationCount--) {
                value = ByteMutator.mutateBytes(value, random);
            }
            long allocatedBefore = THREAD_BEAN.getCurrentThreadAllocatedBytes();
            try {
                reader.accept(value);
            } catch (BadInputException e) {
                assertThat(e.getMessage()).isNotBlank().doesNotEndWith(": null");
                rejectedCount++;
            } catch (RuntimeException | OutOfMemoryError e) {
                throw new AssertionError(HexFormat.of().formatHex(value), e);
            }
            assertThat(THREAD_BEAN.getCurrentThreadAllocatedBytes() - allocatedBefore)
                    .as("bytes allocated for %s", HexFormat.of().formatHex(value))
                    .isLessThan(MAX_ALLOCATED_BYTES);
        }
        assertThat(rejectedCount).isBetween(1, CASE_COUNT - 1);
    }
}
