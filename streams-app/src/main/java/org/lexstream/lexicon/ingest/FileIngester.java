package org.lexstream.lexicon.ingest;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Rejection;
import org.lexstream.feeds.format.FeedFormatException;
import org.lexstream.io.BadInputException;
import org.lexstream.lexicon.ingest.IngestReport.NoteKind;
import org.lexstream.protocol.Topic;
import org.lexstream.text.Word;

/**
 * Converts the files and streams of one call to records of the input topics. Invalid input is reported and skipped. Not
 * thread-safe.
 */
public final class FileIngester {
    private static final int MAX_PRINTED_ERRORS = 100;
    private static final int READ_BUFFER_BYTES = 1 << 16;

    /** Receives records, diagnostics and progress on the calling thread. */
    public interface Listener {
        void onRecord(Topic topic, String key, byte[] value);

        /** Called before each document. A {@link BadInputException} ends the file. */
        default void checkTopic(Topic topic) {}

        /** Called before the first record of each document id. */
        default void onNewDocumentId(String id) {}

        /** Receives a one-line message for the user. */
        default void onMessage(String message) {}

        /** Receives a record for the rejected topic that describes skipped input. */
        default void onRejection(Rejection rejection) {}

        /** Receives the total number of file bytes read so far, before decompression. */
        default void onProgress(long bytesRead) {}
    }

    private final IngestOptions options;
    private final String language;
    private final Listener listener;
    private final IngestReport report = new IngestReport();
    private final DocumentRegistry registry = new DocumentRegistry();
    private long completedFileBytes;
    private boolean hasReportedGeneratedId;

    /** {@code language} is that of the lexicon, and selects the entries of a dictionary. */
    public FileIngester(IngestOptions options, String language, Listener listener) {
        this.options = options;
        this.language = language;
        this.listener = listener;
    }

    public IngestReport getReport() {
        return report;
    }

    /** Returns the file and line of the last document with {@code id}, or null if this call did not send one. */
    public @Nullable String findLocation(String id) {
        return registry.findLocation(id);
    }

    public void ingestFile(Path file) {
        try (InputStream in = file.equals(InputFiles.STANDARD_INPUT) ? System.in : Files.newInputStream(file)) {
            ingest(file, Files.isRegularFile(file), in);
        } catch (IOException e) {
            reportError(NoteKind.ABORTED, file, 0, "cannot be read: " + e);
        }
    }

    /** Reads {@code in} as a file called {@code name}. */
    public void ingestStream(String name, InputStream in) throws IOException {
        ingest(Path.of(name), false, in);
    }

    private void ingest(Path file, boolean isRegularFile, InputStream in) throws IOException {
        registry.startFile(file.toString());
        BoundedInputStream rawInput =
                BoundedInputStream.builder().setInputStream(in).get();
        FileSink sink = new FileSink(file, rawInput);
        String name = InputFiles.getUncompressedName(file);
        try (InputStream content = InputFiles.decompress(new BufferedInputStream(rawInput, READ_BUFFER_BYTES))) {
            boolean isCompressed = content instanceof BoundedDecompressionStream;
            InputFile input = new InputFile(
                    name,
                    isRegularFile && !isCompressed ? file : null,
                    new BufferedInputStream(content),
                    options,
                    language);
            InputFormat.select(input).read(input, sink);
            if (sink.isEmpty) {
                throw new BadInputException("the file contains no document");
            }
        } catch (BadInputException | FeedFormatException | UnsupportedTopicException e) {
            String suffix = sink.isEmpty ? "" : "; the rest of the file was not read";
            reportError(NoteKind.ABORTED, file, 0, e.getMessage() + suffix);
        } catch (IOException | UncheckedIOException e) {
            reportError(NoteKind.ABORTED, file, 0, describeReadFailure(e, sink.isEmpty));
        }
        completedFileBytes += rawInput.getCount();
    }

    private static String describeReadFailure(Exception failure, boolean isNothingRead) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        String reason = cause instanceof EOFException
                        || String.valueOf(cause.getMessage()).startsWith("Truncated")
                ? "the file is truncated"
                : "read failed before the end of the file: " + Objects.toString(cause.getMessage(), cause.toString());
        if (failure instanceof TruncatedInputException) {
            return reason + "; " + failure.getMessage();
        }
        return reason + (isNothingRead ? "; nothing was read" : "; the unfinished record and the rest are left out");
    }

    private void reportError(NoteKind kind, Path file, long lineNumber, String reason) {
        String location = DocumentRegistry.formatLocation(file.toString(), lineNumber);
        String message = Word.cleanText(location + ": " + reason);
        report.addNote(kind, location, "", reason);
        listener.onRejection(new Rejection(file.toString(), 0, lineNumber, message, ByteBuffer.allocate(0)));
        if (report.getErrorCount() <= MAX_PRINTED_ERRORS) {
            listener.onMessage(message);
        } else if (report.getErrorCount() == MAX_PRINTED_ERRORS + 1) {
            listener.onMessage("further errors are written only to the rejected topic");
        }
    }

    /** Passes through the readers, which report a {@link BadInputException} for one row and continue. */
    private static final class UnsupportedTopicException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        UnsupportedTopicException(BadInputException cause) {
            super(cause.getMessage(), cause);
        }
    }

    private final class FileSink implements RecordSink {
        private final Path file;
        private final BoundedInputStream rawInput;

        /** Whether the reader has produced neither a record nor an error. */
        private boolean isEmpty = true;

        FileSink(Path file, BoundedInputStream rawInput) {
            this.file = file;
            this.rawInput = rawInput;
        }

        @Override
        public void registerDocument(InputDocument document) {
            try {
                listener.checkTopic(document.topic());
            } catch (BadInputException e) {
                throw new UnsupportedTopicException(e);
            }
            String location = DocumentRegistry.formatLocation(file.toString(), document.lineNumber());
            DocumentRegistry.Registration previous = registry.register(document);
            report.countDocument();
            if (previous == null) {
                listener.onNewDocumentId(document.id());
            } else if (!previous.hasSameContent()) {
                report.addNote(NoteKind.DUPLICATE_ID, location, document.id(), "replaced " + previous.location());
            }
            if (document.dateError() != null) {
                report.addNote(NoteKind.UNREADABLE_DATE, location, document.id(), document.dateError());
            } else if (!document.hasDate()) {
                report.addNote(NoteKind.UNDATED, location, document.id(), "");
            }
        }

        @Override
        public boolean claimPageId(String id, String title) {
            return registry.claimPageId(id, title);
        }

        @Override
        public void sendRecord(Topic topic, String key, byte[] value) {
            isEmpty = false;
            listener.onRecord(topic, key, value);
            listener.onProgress(completedFileBytes + rawInput.getCount());
        }

        @Override
        public void reportError(long lineNumber, String reason) {
            isEmpty = false;
            FileIngester.this.reportError(NoteKind.REJECTED, file, lineNumber, reason);
        }

        @Override
        public void reportWarning(long lineNumber, String message) {
            report.addNote(NoteKind.WARNING, DocumentRegistry.formatLocation(file.toString(), lineNumber), "", message);
        }

        @Override
        public void reportGeneratedId(String id) {
            if (!hasReportedGeneratedId) {
                hasReportedGeneratedId = true;
                reportInfo("a document without an id gets one from its file name and content, such as " + id);
            }
        }

        @Override
        public void reportInfo(String message) {
            listener.onMessage(Word.cleanText(file + ": " + message));
        }
    }
}
