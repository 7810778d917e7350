package org.lexstream.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.lexstream.config.SettingException;
import org.lexstream.io.BadInputException;
import org.lexstream.kafka.ServiceException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The entry point. The exit code is 0 on success, 1 on a failure or rejected input, and 2 on a usage error. */
@Command(
        name = "lexstream",
        description = "A thesaurus that keeps itself current from the news.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.ManifestVersionProvider.class,
        scope = ScopeType.INHERIT)
public final class Main {
    /** Lambdas rather than constructor references, which would load the class of every command at startup. */
    private static final List<Subcommand> SUBCOMMANDS = List.of(
            new Subcommand("demo", () -> new DemoCommand()),
            new Subcommand("run", () -> new RunCommand()),
            new Subcommand("ingest", () -> new IngestCommand()),
            new Subcommand("refresh", () -> new RefreshCommand()),
            new Subcommand("withdraw", () -> new WithdrawCommand()),
            new Subcommand("status", () -> new StatusCommand()),
            new Subcommand("watch", () -> new WatchCommand()),
            new Subcommand("neighbors", () -> new NeighborsCommand()),
            new Subcommand("similarity", () -> new SimilarityCommand()),
            new Subcommand("explain", () -> new ExplainCommand()),
            new Subcommand("examples", () -> new ExamplesCommand()),
            new Subcommand("aliases", () -> new AliasesCommand()),
            new Subcommand("senses", () -> new SensesCommand()),
            new Subcommand("disambiguate", () -> new DisambiguateCommand()),
            new Subcommand("expand", () -> new ExpandCommand()),
            new Subcommand("concordance", () -> new ConcordanceCommand()),
            new Subcommand("collocations", () -> new CollocationsCommand()),
            new Subcommand("compare", () -> new CompareCommand()),
            new Subcommand("frequency", () -> new FrequencyCommand()),
            new Subcommand("trends", () -> new TrendsCommand()),
            new Subcommand("rebuild", () -> new RebuildCommand()),
            new Subcommand("curate", () -> new CurateCommand()),
            new Subcommand("concepts", () -> new ConceptsCommand()),
            new Subcommand("antonyms", () -> new AntonymsCommand()),
            new Subcommand("opposition", () -> new OppositionCommand()),
            new Subcommand("export", () -> new ExportCommand()),
            new Subcommand("topics", () -> new TopicsCommand()),
            new Subcommand("evaluate", () -> new EvaluateCommand()));

    private record Subcommand(String name, Supplier<LexiconCommand> factory) {}

    /** Reads the version from the manifest of the jar. */
    static final class ManifestVersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            String version = Main.class.getPackage().getImplementationVersion();
            return new String[] {"lexstream " + Objects.toString(version, "(unpackaged)")};
        }
    }

    private Main() {}

    public static void main(String[] args) {
        // Avro's builders copy a record only if its classes are trusted, and a command may use one before any serde.
        System.getProperties()
                .merge(
                        "org.apache.avro.SERIALIZABLE_PACKAGES",
                        "org.lexstream.avro",
                        (users, own) -> users + "," + own);
        PrintWriter err = new PrintWriter(System.err, true, UTF_8);
        System.exit(run(StandardOutput.openWriter(err), err, args));
    }

    /** Runs one command, flushes {@code out} and returns the exit code. */
    public static int run(PrintWriter out, PrintWriter err, String... args) {
        // Picocli's warnings quote arguments, which may be secrets.
        CommandLine.tracer().setLevel(CommandLine.TraceLevel.OFF);
        CommandLine commandLine = new CommandLine(new Main());
        for (Subcommand subcommand : selectSubcommands(args)) {
            commandLine.addSubcommand(subcommand.name, subcommand.factory.get());
        }
        commandLine
                .setOut(out)
                .setErr(err)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
        commandLine.setExecutionExceptionHandler((failure, _, _) -> reportFailure(failure, err));
        int exitCode = commandLine.execute(args);
        return out.checkError() ? Math.max(1, exitCode) : exitCode;
    }

    /** Returns only the command that {@code args} names, if any: building all models takes longer than a lookup. */
    private static List<Subcommand> selectSubcommands(String[] args) {
        for (Subcommand subcommand : SUBCOMMANDS) {
            if (args.length > 0 && subcommand.name.equals(args[0])) {
                return List.of(subcommand);
            }
        }
        return SUBCOMMANDS;
    }

    /** Prints one line for an expected kind of failure and a stack trace for any other, and returns the exit code. */
    private static int reportFailure(Exception failure, PrintWriter err) {
        Throwable rootCause = Objects.requireNonNullElse(ExceptionUtils.getRootCause(failure), failure);
        if (failure instanceof SettingException || rootCause instanceof ConfigException) {
            err.println("lexstream: " + (failure instanceof SettingException ? failure : rootCause).getMessage());
            return 2;
        }
        switch (failure) {
            case BadInputException _, ServiceException _ -> err.println("lexstream: " + failure.getMessage());
            case IOException _, UncheckedIOException _, KafkaException _ ->
                err.println("lexstream: " + failure + (rootCause.equals(failure) ? "" : ": " + rootCause));
            default -> failure.printStackTrace(err);
        }
        return 1;
    }
}
