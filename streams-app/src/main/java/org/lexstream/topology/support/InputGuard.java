package org.lexstream.topology.support;

import java.io.UncheckedIOException;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.lexstream.io.BadInputException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a defect in the code that reads one record from stopping every instance that takes its partition. */
public final class InputGuard {
    private static final Logger LOG = LoggerFactory.getLogger(InputGuard.class);

    private InputGuard() {}

    /**
     * Calls {@code reader}, which must change no state, and converts an unexpected exception to a
     * {@link BadInputException}. A failure of Kafka, a schema registry or the disk is not the record's, and passes.
     */
    public static <T> T callReader(Supplier<T> reader) {
        try {
            return reader.get();
        } catch (BadInputException | KafkaException | UncheckedIOException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            LOG.warn("rejecting a record after an unexpected exception", e);
            throw new BadInputException("the record could not be processed: " + e, e);
        }
    }
}
