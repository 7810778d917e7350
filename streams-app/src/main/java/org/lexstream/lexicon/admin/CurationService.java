package org.lexstream.lexicon.admin;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Decision;
import org.lexstream.codec.DecisionMapper;
import org.lexstream.codec.Decisions;
import org.lexstream.curation.CurationDecision;
import org.lexstream.io.BadInputException;
import org.lexstream.kafka.LexiconClient;
import org.lexstream.lexicon.admin.DecisionOutcome.Status;
import org.lexstream.lexicon.admin.DecisionPlanner.Step;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.Topic;

/**
 * Records and undoes maintainers' decisions. Every decision takes one path: it is planned against those in force, written,
 * awaited until the lists reflect it, and checked. Thread-safe.
 */
public final class CurationService {
    /**
     * The result of an undo. The component names are JSON field names.
     *
     * @param restored the decisions that the undone one had replaced, and that are in force again
     */
    public record UndoResult(String key, String summary, List<KeyedDecision> restored) {}

    private final LexiconView view;
    private final ReferenceDataWriter<Decision> writer;
    private final DecisionHistory history;

    /** Held from reading the decisions until the replica has the write, so that each request sees those before it. */
    private final Lock lock = new ReentrantLock();

    public CurationService(LexiconClient client) {
        view = new LexiconView(client.getReplica());
        writer = new ReferenceDataWriter<>(client, Topic.CURATION, Tables.DECISIONS);
        history = new DecisionHistory(client);
    }

    /**
     * Records a decision that a user entered.
     *
     * @throws BadInputException if it is refused
     * @throws ConflictException if it differs from a decision in force, unless {@code mayReplace}
     */
    public DecisionOutcome recordDecision(Decision decision, String author, boolean mayReplace)
            throws InterruptedException {
        DecisionOutcome outcome = recordRequests(List.of(DecisionRequest.of(decision)), author, mayReplace)
                .getFirst();
        if (outcome.status() == Status.REFUSED) {
            throw new BadInputException(outcome.listNotices().getFirst());
        }
        return outcome;
    }

    /** Records the rows of a table, and returns one outcome for each. {@code defaultAuthor} is for rows with none. */
    public List<DecisionOutcome> importDecisions(List<DecisionRequest> rows, String defaultAuthor)
            throws InterruptedException {
        return recordRequests(rows, defaultAuthor, true);
    }

    private List<DecisionOutcome> recordRequests(
            List<DecisionRequest> requests, String defaultAuthor, boolean mayReplace) throws InterruptedException {
        List<Step> steps;
        List<DecisionChecker.Baseline> baselines;
        lock.lockInterruptibly();
        try {
            steps = new DecisionPlanner(view, defaultAuthor, mayReplace, Instant.now()).planRequests(requests);
            baselines =
                    steps.stream().map(new DecisionChecker(view)::readBaseline).toList();
            writeSteps(steps);
        } finally {
            lock.unlock();
        }
        writer.awaitApplied();
        DecisionChecker checker = new DecisionChecker(view);
        return IntStream.range(0, steps.size())
                .mapToObj(index -> checker.checkEffect(steps.get(index), baselines.get(index)))
                .toList();
    }

    private void writeSteps(List<Step> steps) throws InterruptedException {
        Map<String, @Nullable Decision> values = new LinkedHashMap<>();
        for (Step step : steps) {
            if (step.status() == Status.APPLIED) {
                Decision decision = requireNonNull(step.decision());
                history.sendReplaced(decision, step.replaced());
                values.put(Decisions.createKey(decision), decision);
                step.replaced().forEach(previous -> values.putIfAbsent(Decisions.createKey(previous), null));
            }
        }
        writer.writeAll(values);
    }

    /**
     * Deletes a decision, and restores those that it replaced.
     *
     * @param version that of the {@link KeyedDecision} which the user saw; null for any
     * @throws ConflictException if the decision of that version is no longer in force
     * @throws BadInputException if no version is given and {@code key} is unknown
     */
    public UndoResult undoDecision(String key, @Nullable String version) throws InterruptedException {
        UndoResult result;
        lock.lockInterruptibly();
        try {
            KeyedDecision undone = findDecisionToUndo(key, version);
            List<Decision> restored = selectDecisionsToRestore(undone.decision());
            Map<String, @Nullable Decision> values = new LinkedHashMap<>();
            restored.forEach(decision -> values.put(Decisions.createKey(decision), decision));
            values.putIfAbsent(key, null);
            writer.writeAll(values);
            history.deleteReplaced(undone.decision());
            result = new UndoResult(
                    key,
                    undone.summary(),
                    restored.stream().map(KeyedDecision::of).toList());
        } finally {
            lock.unlock();
        }
        writer.awaitApplied();
        return result;
    }

    private KeyedDecision findDecisionToUndo(String key, @Nullable String version) {
        KeyedDecision current = view.findDecision(key).map(KeyedDecision::of).orElse(null);
        if (current == null) {
            String message = "there is nothing to undo: the decision '%.200s' is not in force".formatted(key);
            throw version == null ? new BadInputException(message) : new ConflictException(message + " any more");
        }
        if (version != null && !version.equals(current.version())) {
            throw new ConflictException(
                    "nothing was undone: %s has replaced that decision".formatted(current.describeWithAuthor()));
        }
        return current;
    }

    /** Leaves out a replaced decision that another one in force supersedes as well. */
    private List<Decision> selectDecisionsToRestore(Decision undone) {
        List<Decision> replaced = history.findReplaced(undone);
        if (replaced.isEmpty()) {
            return replaced;
        }
        List<CurationDecision> later = view.findDecisions("").stream()
                .filter(other -> other.getDecidedAt().isAfter(undone.getDecidedAt()))
                .map(DecisionMapper::toCurationDecision)
                .toList();
        return replaced.stream()
                .filter(previous -> later.stream()
                        .noneMatch(other -> other.supersedes(DecisionMapper.toCurationDecision(previous))))
                .toList();
    }
}
