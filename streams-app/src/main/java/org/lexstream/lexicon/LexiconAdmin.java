package org.lexstream.lexicon;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.admin.ChangeSubscription;
import org.lexstream.lexicon.admin.CurationService;
import org.lexstream.lexicon.admin.DefinitionService;
import org.lexstream.lexicon.admin.IngestionService;
import org.lexstream.lexicon.admin.RefreshService;
import org.lexstream.lexicon.admin.TrendMonitor;
import org.lexstream.lexicon.admin.WithdrawalService;
import org.lexstream.lexicon.query.DecisionFinder;

/**
 * Entry point for all writes to a lexicon. Each capability is a class of its own, reached through one accessor. Writes
 * go to Kafka, and take effect only while an instance runs the topology. Thread-safe.
 */
public final class LexiconAdmin {
    private final LexiconClient client;
    private final LexiconReader reader;
    private final CurationService curation;
    private final DefinitionService definitions;

    /** {@code reader} must read the replica of {@code client}. The caller remains the owner of {@code client}. */
    public LexiconAdmin(LexiconClient client, LexiconReader reader) {
        this.client = client;
        this.reader = reader;
        curation = new CurationService(client);
        definitions = new DefinitionService(client);
    }

    public IngestionService getIngestion() {
        return new IngestionService(client, reader.getView());
    }

    public CurationService getCuration() {
        return curation;
    }

    public DefinitionService getDefinitions() {
        return definitions;
    }

    /** Undoes the decision or deletes the definition of {@code key}. See {@link CurationService#undoDecision}. */
    public CurationService.UndoResult undoByKey(String key, @Nullable String version) throws InterruptedException {
        return key.startsWith(DecisionFinder.DEFINITION_ID_PREFIX)
                ? new CurationService.UndoResult(
                        key, definitions.deleteDefinition(key).summary(), List.of())
                : curation.undoDecision(key, version);
    }

    public WithdrawalService getWithdrawals() {
        return new WithdrawalService(client, reader.getDocuments());
    }

    public RefreshService getRefreshes() {
        return new RefreshService(client, reader.getView());
    }

    /** Subscribes to the changes topic. The caller must close the result. */
    public ChangeSubscription subscribeToChanges(boolean fromBeginning) {
        return ChangeSubscription.open(client, fromBeginning);
    }

    /** Starts publishing trend events in the background. The caller must close the result. */
    public TrendMonitor startTrendMonitor() {
        return TrendMonitor.start(client, reader.getTrends());
    }
}
