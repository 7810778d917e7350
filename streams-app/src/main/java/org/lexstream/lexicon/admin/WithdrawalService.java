package org.lexstream.lexicon.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Locale;
import org.lexstream.io.InputLimits;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.query.DocumentFilter;
import org.lexstream.lexicon.query.DocumentFinder;
import org.lexstream.lexicon.query.DocumentSelection;
import org.lexstream.lexicon.query.LexiconStatus;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.SelectionToken;
import org.lexstream.protocol.Topic;

/** Removes documents from a lexicon by writing tombstones to the input topics. Thread-safe. */
public final class WithdrawalService {
    /** Up to this many documents that are named by id never need a confirmation. */
    private static final int MAX_UNCONFIRMED_IDS = 10;

    /**
     * A withdrawal that has not been carried out.
     *
     * @param totalCount the documents and skipped articles in the lexicon
     * @param needsConfirmation whether the selection is more than half of them
     */
    public record Plan(DocumentSelection selection, long totalCount, boolean needsConfirmation) {
        public String describe() {
            return String.format(
                    Locale.ROOT,
                    "this would withdraw %,d of the lexicon's %,d documents",
                    selection.documents().size(),
                    totalCount);
        }
    }

    private final LexiconClient client;
    private final DocumentFinder finder;

    public WithdrawalService(LexiconClient client, DocumentFinder finder) {
        this.client = client;
        this.finder = finder;
    }

    /** Selects the documents that match {@code filter}, among all that Kafka held when the call began. */
    public Plan planWithdrawal(DocumentFilter filter) throws InterruptedException {
        client.awaitInputCounted();
        DocumentSelection selection = finder.selectDocuments(filter);
        long totalCount = countDocuments();
        int selectedCount = selection.documents().size();
        boolean isShortIdList = !filter.ids().isEmpty() && selectedCount <= MAX_UNCONFIRMED_IDS;
        return new Plan(selection, totalCount, 2L * selectedCount > totalCount && !isShortIdList);
    }

    /**
     * Selects the documents that a preview of {@code filter} showed, and none that arrived since.
     *
     * @throws ConflictException if they are not those of {@code token}
     */
    public Plan planPreviewedWithdrawal(DocumentFilter filter, SelectionToken token) throws InterruptedException {
        client.awaitInputCounted();
        DocumentSelection selection = finder.selectDocuments(filter, token.lastTimestamp());
        if (selection.token().digest() != token.digest()) {
            throw new ConflictException(
                    "the matching documents are not those of the preview, so nothing was withdrawn; preview them again");
        }
        return new Plan(selection, countDocuments(), false);
    }

    /** Returns the number of documents and skipped articles. */
    public long countDocuments() {
        LexiconStatus status = LexiconStatus.of(new LexiconView(client.getReplica()));
        return status.documents() + status.skippedArticles();
    }

    /** Returns once Kafka has acknowledged the tombstones. The lists are exact only after the next full refresh. */
    public void withdrawDocuments(Plan plan) {
        for (String recordKey : plan.selection().keys()) {
            client.sendTombstones(Topic.ARTICLES, recordKey);
            client.sendTombstones(Topic.SENTENCES, recordKey);
        }
        // A record that was rejected whole is no document, but its text is on an input topic and on the rejected topic.
        for (String id : plan.selection().unknown()) {
            if (id.getBytes(UTF_8).length <= InputLimits.MAX_NAME_BYTES) {
                client.eraseRejectedRecords(Topic.ARTICLES, id);
                client.eraseRejectedRecords(Topic.SENTENCES, id);
            }
        }
        client.flush();
    }
}
