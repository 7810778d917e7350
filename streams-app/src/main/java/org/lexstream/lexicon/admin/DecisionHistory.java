package org.lexstream.lexicon.admin;

import java.util.ArrayList;
import java.util.List;
import org.lexstream.avro.Decision;
import org.lexstream.codec.Decisions;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.protocol.Tables;

/** The decisions that each decision replaced, so that an undo can restore them. Thread-safe. */
final class DecisionHistory {
    private final LexiconClient client;

    DecisionHistory(LexiconClient client) {
        this.client = client;
    }

    List<Decision> findReplaced(Decision decision) {
        List<Decision> replaced = new ArrayList<>();
        client.getReplica()
                .getTable(Tables.REPLACED_DECISIONS)
                .forEachStartingWith(createPrefix(decision), (_, value) -> replaced.add(value));
        return replaced;
    }

    /** Sends the rows of {@code decision}, which the next {@link LexiconClient#flush} completes. */
    void sendReplaced(Decision decision, List<Decision> replaced) {
        replaced.forEach(
                previous -> client.sendSharedRow(Tables.REPLACED_DECISIONS, createKey(decision, previous), previous));
    }

    /** Sends tombstones for the rows of {@code decision}. */
    void deleteReplaced(Decision decision) {
        findReplaced(decision)
                .forEach(previous ->
                        client.sendSharedRow(Tables.REPLACED_DECISIONS, createKey(decision, previous), null));
    }

    private static String createKey(Decision decision, Decision previous) {
        return createPrefix(decision) + Decisions.createKey(previous);
    }

    private static String createPrefix(Decision decision) {
        return decision.getDecidedAt().toEpochMilli() + "|" + Decisions.createKey(decision) + '|';
    }
}
