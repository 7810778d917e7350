package org.lexstream.cli;

import java.io.IOException;
import org.jspecify.annotations.Nullable;
import org.lexstream.config.Settings;
import org.lexstream.http.routes.HttpApi;
import org.lexstream.runtime.LexiconInstance;
import org.lexstream.runtime.LexiconLocator;
import org.lexstream.runtime.OpenMode;
import picocli.CommandLine.Option;

/** A command that runs an instance together with the HTTP API and the web page. */
abstract class ServingCommand extends LexiconCommand {
    @Option(
            names = "--port",
            paramLabel = "N",
            description = "HTTP port; 0 for any free port (default: 8080, or any free port if 8080 is in use).")
    @Nullable
    Integer port;

    /** Runs the command. The instance stops when this method returns. */
    abstract void serve(LexiconInstance instance, HttpApi server) throws IOException, InterruptedException;

    /** Called before the instance starts, to validate options or to start loading data. */
    void prepare() throws IOException {}

    @Override
    @SuppressWarnings("ThreadPriorityCheck") // Only latency depends on it.
    final int execute() throws IOException, InterruptedException {
        if (port != null) {
            lexiconOptions.settingOverrides.put(Settings.HTTP_PORT.key(), port.toString());
        }
        prepare();
        LexiconLocator locator = lexiconOptions.createLocator();
        try (HttpApi server = HttpApi.start(locator.userSettings())) {
            // Threads created from here on inherit this priority, so HTTP requests are scheduled before stream threads.
            Thread.currentThread().setPriority(Thread.MIN_PRIORITY);
            try (LexiconInstance instance = shutdownHooks.register(LexiconInstance.start(locator, OpenMode.SERVE))) {
                server.attach(instance);
                serve(instance, server);
                return 0;
            }
        }
    }
}
