package org.lexstream.testing;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.lexstream.cli.Main;

/** The result of a command that ran in this process. */
public record CommandResult(int exitCode, String stdout, String stderr) {
    public static CommandResult run(Object... arguments) {
        StringWriter stdout = new StringWriter();
        StringWriter stderr = new StringWriter();
        int exitCode = Main.run(
                new PrintWriter(stdout),
                new PrintWriter(stderr),
                Stream.of(arguments).map(Object::toString).toArray(String[]::new));
        return new CommandResult(exitCode, stdout.toString(), stderr.toString());
    }

    /** Returns the standard output, and fails the test unless the exit code is 0. */
    public String requireSuccess() {
        if (exitCode != 0) {
            throw new AssertionError("exit status " + exitCode + ": " + stderr);
        }
        return stdout;
    }
}
