package org.lexstream.runtime;

import java.util.function.Consumer;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.ApplicationRecoverableException;
import org.apache.kafka.common.errors.FencedInstanceIdException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler;
import org.apache.kafka.streams.errors.StreamsUncaughtExceptionHandler.StreamThreadExceptionResponse;
import org.apache.kafka.streams.errors.TaskMigratedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Replaces a stream thread that has lost Kafka or its transaction. Any other failure stops the instance. */
final class StreamsFailureHandler implements StreamsUncaughtExceptionHandler {
    private static final Logger LOG = LoggerFactory.getLogger(StreamsFailureHandler.class);

    private final Consumer<Throwable> onFatalFailure;

    StreamsFailureHandler(Consumer<Throwable> onFatalFailure) {
        this.onFatalFailure = onFatalFailure;
    }

    @Override
    public StreamThreadExceptionResponse handle(Throwable failure) {
        Throwable rootCause = ExceptionUtils.getRootCause(failure);
        if (ExceptionUtils.stream(failure).anyMatch(StreamsFailureHandler::isTransient)) {
            LOG.warn("restarting a stream thread from its last commit: {}", rootCause.toString());
            return StreamThreadExceptionResponse.REPLACE_THREAD;
        }
        if (!(rootCause instanceof ApiException || rootCause instanceof ConfigException)) {
            LOG.error("a stream thread failed", failure);
        }
        onFatalFailure.accept(failure);
        return StreamThreadExceptionResponse.SHUTDOWN_CLIENT;
    }

    private static boolean isTransient(Throwable failure) {
        return switch (failure) {
            case FencedInstanceIdException _ -> false;
            // The broker's response to the commit of a transaction that it has timed out.
            case InvalidTxnStateException _ -> true;
            // Streams handles it, unless the init of a processor has wrapped it.
            case TaskMigratedException _ -> true;
            case RetriableException _,
                    TransactionAbortableException _,
                    OutOfOrderSequenceException _,
                    ApplicationRecoverableException _ -> true;
            default -> false;
        };
    }
}
