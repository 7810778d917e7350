package org.lexstream.cli;

import java.io.IOException;
import java.nio.file.Path;
import org.lexstream.config.Settings;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.LexiconRebuilder;
import org.lexstream.runtime.LexiconSession;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Builds a new lexicon from the input topics of an existing one. */
@Command(
        description = "Replay the input of the lexicon into a new one with the given settings. The source lexicon can"
                + " keep serving. A repeated run copies only new input.")
final class RebuildCommand extends LexiconCommand {
    @Option(names = "--to", required = true, paramLabel = "NEW_DIR", description = "Data directory of the new lexicon.")
    Path targetDirectory;

    @Override
    int execute() throws IOException, InterruptedException {
        LexiconLocator locator = lexiconOptions.createLocator();
        // The given settings are those of the new lexicon. Only the connection settings also apply to the source.
        LexiconLocator sourceLocator = new LexiconLocator(
                locator.dataDirectory(),
                locator.bootstrapServers(),
                new Settings(locator.userSettings().getConnectionSettings()));
        try (LexiconSession source = shutdownHooks.register(LexiconSession.openForConsuming(sourceLocator))) {
            DataDirectory.Connection connection = locator.dataDirectory().readConnection();
            boolean isEmbedded = connection != null && connection.bootstrapServers() == null;
            LexiconRebuilder rebuild = new LexiconRebuilder(
                    source.getClient(),
                    isEmbedded,
                    targetDirectory.toAbsolutePath().normalize(),
                    locator.userSettings().getExplicitValues());
            try (LexiconSession target = shutdownHooks.register(rebuild.openTarget())) {
                printCounts(rebuild.run(target.getClient(), getErr()::println));
            }
            getErr().println("To serve the new lexicon: " + rebuild.formatServeCommand());
        }
        return 0;
    }
}
