package org.lexstream.lexicon.admin;

import java.util.function.Consumer;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.RefreshPhase;

/** Requests full refreshes and waits for them. A refresh covers all input sent before its request. Thread-safe. */
public final class RefreshService {
    private final LexiconClient client;
    private final LexiconView view;

    public RefreshService(LexiconClient client, LexiconView view) {
        this.client = client;
        this.view = view;
    }

    /** Requests a full refresh without waiting for it, and returns the request id. */
    public long requestRefresh() {
        return client.requestRefresh();
    }

    /** Requests a full refresh and blocks until the local replica contains its results. */
    public void runRefresh() throws InterruptedException {
        client.awaitPublished(requestRefresh(), () -> {});
    }

    /** Blocks until the input of {@code requestId} is counted, and passes the status of each poll to {@code onPoll}. */
    public void awaitCounted(long requestId, Consumer<LexiconStatus> onPoll) throws InterruptedException {
        client.awaitCounted(requestId, () -> onPoll.accept(LexiconStatus.of(view)));
    }

    /** Blocks until the results of {@code requestId} are published, and passes the running phase to {@code onPoll}. */
    public void awaitPublished(long requestId, Consumer<RefreshPhase> onPoll) throws InterruptedException {
        client.awaitPublished(
                requestId,
                () -> view.findRunningPhase(view.getReplica().getRefreshStatus())
                        .ifPresent(onPoll));
    }
}
