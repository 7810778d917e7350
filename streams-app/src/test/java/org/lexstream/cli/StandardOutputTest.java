package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.commons.io.output.BrokenOutputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StandardOutputTest {
    @ParameterizedTest
    @CsvSource({
        "No space left on device, 'lexstream: cannot write to standard output: No space left on device'",
        "Broken pipe, ''"
    })
    void reportsTheFirstFailedWriteUnlessThePipeIsClosed(String cause, String expectedMessage) {
        StringWriter err = new StringWriter();
        PrintWriter out = new PrintWriter(
                new StandardOutput(new BrokenOutputStream(new IOException(cause)), new PrintWriter(err, true)),
                true,
                UTF_8);

        out.println("first");
        out.println("second");

        assertThat(out.checkError()).isTrue();
        assertThat(err.toString().strip()).isEqualTo(expectedMessage);
    }
}
