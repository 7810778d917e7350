package org.lexstream.lexicon.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.lexstream.avro.Definition;
import org.lexstream.codec.SenseMapper;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.io.Plurals;
import org.lexstream.protocol.Topic;
import org.lexstream.serde.AvroSerde;

/** Validates the senses of one dictionary file and sends them to the definitions topic. */
final class DefinitionRecordSink implements DefinitionSink {
    private final AvroSerde<Definition> serde = new AvroSerde<>(Definition.class);
    private final RecordSink sink;
    private long senseCount;

    DefinitionRecordSink(RecordSink sink) {
        this.sink = sink;
    }

    @Override
    public void accept(long lineNumber, String senseId, Definition definition) {
        try {
            byte[] value = serde.encode(definition);
            InputLimits.checkSize("the definition", value.length, InputLimits.MAX_PART_BYTES, "bytes");
            InputLimits.checkSize(
                    "the word or its id", senseId.getBytes(UTF_8).length, InputLimits.MAX_NAME_BYTES, "bytes");
            var _ = SenseMapper.toSense(
                    definition); // Applies the topology's validation while the line number is known.
            sink.sendRecord(Topic.DEFINITIONS, senseId, value);
            senseCount++;
        } catch (BadInputException e) {
            reject(lineNumber, String.valueOf(e.getMessage()));
        }
    }

    @Override
    public void reject(long lineNumber, String message) {
        sink.reportError(lineNumber, message);
    }

    void reportSenseCount() {
        sink.reportInfo(Plurals.formatCount(senseCount, "definition"));
    }
}
