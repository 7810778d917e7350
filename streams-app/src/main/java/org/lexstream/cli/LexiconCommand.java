package org.lexstream.cli;

import com.google.errorprone.annotations.FormatMethod;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.Plurals;
import org.lexstream.lexicon.LexiconReader;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.runtime.OpenMode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Base class of all commands: the common options, access to the lexicon, and output as text or JSON. */
abstract class LexiconCommand implements Callable<Integer> {
    @Spec
    CommandSpec spec;

    @Mixin
    LexiconOptions lexiconOptions;

    @Option(names = "--json", description = "Print the result as JSON.")
    boolean json;

    final ShutdownHooks shutdownHooks = new ShutdownHooks();

    /** Runs the command and returns its exit code. */
    abstract int execute() throws IOException, InterruptedException;

    @Override
    public final Integer call() throws IOException, InterruptedException {
        try (shutdownHooks) {
            return execute();
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (shutdownHooks.isTriggered()) {
                // A hook closed the lexicon while the command was using it, so the exception is not worth reporting.
                return 1;
            }
            throw e;
        }
    }

    final LexiconSession openForQueries() throws IOException, InterruptedException {
        return LexiconSession.openForQueries(lexiconOptions.createLocator());
    }

    /** Opens a session that is also closed if the process is terminated. */
    final LexiconSession openForWriting(OpenMode mode) throws IOException, InterruptedException {
        return shutdownHooks.register(LexiconSession.openForWriting(lexiconOptions.createLocator(), mode));
    }

    /** Calls {@code parser}, and converts a {@link BadInputException} to a usage error. */
    final <T> T parseArguments(Supplier<T> parser) {
        try {
            return parser.get();
        } catch (BadInputException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    /** Creates an exception that prints {@code message} with the usage help, and gives exit code 2. */
    final ParameterException createUsageError(String message) {
        return new ParameterException(spec.commandLine(), message);
    }

    final void checkLimit(int limit) {
        if (limit < 1) {
            throw createUsageError("--limit must be at least 1, but is " + limit);
        }
    }

    final PrintWriter getOut() {
        return spec.commandLine().getOut();
    }

    final PrintWriter getErr() {
        return spec.commandLine().getErr();
    }

    /** Prints one line of the result, formatted in the root locale. */
    @FormatMethod
    final void printLine(String format, @Nullable Object... values) {
        getOut().println(String.format(Locale.ROOT, format, values));
    }

    /** Prints {@code result} as one line of JSON. */
    final void printJson(Object result) {
        getOut().println(ResultJson.toJson(result));
    }

    /** Prints each of {@code results} with {@code printer}, with a blank line between two. */
    final <T> void printSections(List<T> results, Consumer<T> printer) {
        for (int index = 0; index < results.size(); index++) {
            if (index > 0) {
                getOut().println();
            }
            printer.accept(results.get(index));
        }
    }

    /** Prints the summary line of a command that has changed the lexicon. */
    final void printCounts(LexiconStatus status) {
        if (json) {
            printJson(status);
        } else {
            printLine(
                    "%,d documents, %,d distinct sentences, %,d tokens, %,d entries",
                    status.documents(), status.sentences(), status.tokens(), status.entries());
        }
        getOut().flush();
        if (status.expired() > 0) {
            getErr().println("retention has removed " + Plurals.formatCount(status.expired(), "document") + " so far");
        }
        if (status.strayDates() > 0) {
            getErr().println("dated long after all others, and so not moving the retention window: "
                    + Plurals.formatCount(status.strayDates(), "document"));
        }
    }

    final void warnIfNotExact(LexiconReader reader) {
        if (!reader.getStatus().exact()) {
            getErr().println(
                            "the last full refresh does not cover all input; for exact results, first run: lexstream refresh");
        }
    }
}
