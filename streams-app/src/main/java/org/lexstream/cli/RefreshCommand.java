package org.lexstream.cli;

import java.io.IOException;
import java.util.Optional;
import org.lexstream.runtime.LexiconSession;
import org.lexstream.runtime.OpenMode;
import picocli.CommandLine.Command;

/** Runs a full refresh. */
@Command(description = "Count all pending input and make every list exact. Applies changed ranking settings.")
final class RefreshCommand extends LexiconCommand {
    @Override
    int execute() throws IOException, InterruptedException {
        Optional<LexiconSession> refreshed = LexiconSession.openIfRefreshed(lexiconOptions.createLocator());
        if (refreshed.isPresent()) {
            try (LexiconSession session = refreshed.get()) {
                printCounts(session.getReader().getStatus());
                return 0;
            }
        }
        try (LexiconSession session = openForWriting(OpenMode.CONFIGURE);
                ProgressReporter progress = new ProgressReporter(getErr())) {
            session.getClient().reloadInventory();
            progress.runRefresh(session.getAdmin().getRefreshes());
            printCounts(session.getReader().getStatus());
            return 0;
        }
    }
}
