package org.lexstream.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.message.BinaryMessageEncoder;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.lexstream.avro.Article;
import org.lexstream.avro.Document;
import org.lexstream.avro.Sentence;
import org.lexstream.avro.Token;
import org.lexstream.io.BadInputException;
import org.lexstream.serde.AvroSerde;
import org.lexstream.serde.JsonSerde;
import org.lexstream.text.StoredDocument.RecordVersion;

class SentencesDecoderTest {
    private final Document document = new Document(
            List.of(new Sentence(
                    List.of(
                            new Token("Tariffs", "tariff", "NOUN", "NNS", 2, "nsubj", true),
                            new Token("rise", "rise", "VERB", "VBP", 0, "root", false)),
                    "Tariffs rise")),
            "Daily",
            null,
            LocalDate.of(2020, 3, 31),
            true);
    private final byte[] currentAvro = new AvroSerde<>(Document.class).encode(document);
    private final DocumentDecoder decoder = new DocumentDecoder(new TopicCodec(), "sentences");

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = "staff")
    void avroWithAppendedOptionalFieldDecodesToSameDocument(String author) throws IOException {
        List<Schema.Field> fields = new ArrayList<>();
        document.getSchema().getFields().forEach(field -> fields.add(new Schema.Field(field, field.schema())));
        fields.add(new Schema.Field("author", new Schema.Parser().parse("[\"null\", \"string\"]")));
        Schema newerSchema = Schema.createRecord("Document", null, "org.lexstream.avro", false, fields);
        GenericRecord record = new GenericData.Record(newerSchema);
        document.getSchema().getFields().forEach(field -> record.put(field.pos(), document.get(field.pos())));
        record.put("date", Math.toIntExact(document.getDate().toEpochDay()));
        record.put("author", author);
        byte[] newerAvro = new BinaryMessageEncoder<>(GenericData.get(), newerSchema)
                .encode(record)
                .array();

        assertThat(decodeToStoredBytes(newerAvro)).isEqualTo(decodeToStoredBytes(currentAvro));
    }

    @Test
    void jsonWithUnknownFieldsDecodesToSameDocument() {
        String json =
                new String(new JsonSerde<>(Document.class).encode(document), UTF_8).replace("{", "{\"added\": 1,");

        assertThat(decodeToStoredBytes(json.getBytes(UTF_8))).isEqualTo(decodeToStoredBytes(currentAvro));
    }

    @Test
    void recordOfAnotherTypeIsRejectedByName() {
        byte[] article = new AvroSerde<>(Article.class).encode(new Article("", null, null, null, null, null, false));

        assertThatThrownBy(() -> decodeToStoredBytes(article))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("org.lexstream.avro.Article");
    }

    private byte[] decodeToStoredBytes(byte[] value) {
        List<String> errors = new ArrayList<>();
        DecodedDocument decoded = decoder.decode(value, new RecordVersion(0, 0), errors::add);
        assertThat(errors).isEmpty();
        return decoded.encode();
    }
}
