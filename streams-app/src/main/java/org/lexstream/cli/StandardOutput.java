package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import org.apache.commons.io.output.ProxyOutputStream;

/** Standard output, which reports the cause of its first failed write. A {@link PrintWriter} would discard it. */
final class StandardOutput extends ProxyOutputStream {
    private static final int BUFFER_CHARS = 1 << 16;

    private final PrintWriter err;
    private boolean hasFailed;

    StandardOutput(OutputStream out, PrintWriter err) {
        super(out);
        this.err = err;
    }

    static PrintWriter openWriter(PrintWriter err) {
        OutputStream out = new StandardOutput(new FileOutputStream(FileDescriptor.out), err);
        return new PrintWriter(new BufferedWriter(new OutputStreamWriter(out, UTF_8), BUFFER_CHARS));
    }

    @Override
    protected void handleIOException(IOException failure) throws IOException {
        // A reader such as head closes the pipe on purpose.
        if (!hasFailed && !"Broken pipe".equals(failure.getMessage())) {
            err.println("lexstream: cannot write to standard output: " + failure.getMessage());
        }
        hasFailed = true;
        throw failure;
    }
}
