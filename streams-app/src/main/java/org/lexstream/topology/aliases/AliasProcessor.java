package org.lexstream.topology.aliases;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lexstream.aliases.Observation;
import org.lexstream.io.ByteSource;
import org.lexstream.protocol.ControlMessage;
import org.lexstream.protocol.LinkSource;
import org.lexstream.protocol.Messages;
import org.lexstream.protocol.ProcessorId;
import org.lexstream.protocol.RefreshPhase;
import org.lexstream.protocol.TypedTopic;
import org.lexstream.protocol.Watermark;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.InputRecord;
import org.lexstream.topology.support.LoadMode;
import org.lexstream.topology.support.PhaseRunner;
import org.lexstream.topology.support.SchedulingPolicy;
import org.lexstream.topology.support.StoredCounter;
import org.lexstream.topology.support.TaskContext;
import org.lexstream.topology.support.TaskProcessor;
import org.lexstream.topology.support.TaskScheduler;

/**
 * The single task that sums alias evidence and publishes the groups. Live, it derives the links of the subjects and
 * entries that changed; a full refresh derives all of them again.
 */
public final class AliasProcessor implements TaskProcessor {
    /** Batches the changes that arrive within this time, and lets their entries reach the replica. */
    private static final int LINK_DELAY_MILLIS = 1_000;

    /** Estimates the size of the input from that of its evidence, to recognize a bulk load. */
    private static final int TOKENS_PER_OBSERVATION = 15;

    private final TaskContext task;
    private final AliasEvidenceStore evidence;
    private final AliasLinkStore links;
    private final PendingSourceQueue pendingSources;
    private final AliasGroupPublisher publisher;
    private final PhaseRunner phaseRunner;
    private final StoredCounter awaitedReferenceSequence;
    private long nextLinkMillis;

    public AliasProcessor(TaskContext task) {
        this.task = task;
        evidence = new AliasEvidenceStore(task.tables());
        links = new AliasLinkStore(task, evidence);
        pendingSources = new PendingSourceQueue(task.tables());
        publisher = new AliasGroupPublisher(task, links);
        phaseRunner = new PhaseRunner(
                task,
                ProcessorId.ALIASES,
                Map.of(RefreshPhase.ALIASES, new AliasesPhase(task, evidence, links, publisher)));
        awaitedReferenceSequence = task.tables().openCounter("references-read");
        task.scheduler().scheduleWork();
    }

    @Override
    public List<Subscription<?>> getSubscriptions() {
        return List.of(new Subscription<>(TypedTopic.BY_ALIAS, this::onMessage));
    }

    private void onMessage(InputRecord<Messages.ForAliases> record) {
        switch (record.message()) {
            case Messages.EvidenceBatch(byte[] deltas) -> addEvidence(new ByteSource(deltas));
            case ControlMessage.EntryAddedOrRemoved(long wordId) -> queueSource(new LinkSource.Term(wordId));
            case ControlMessage.ReferencesChanged change -> awaitedReferenceSequence.set(change.sequence());
            case ControlMessage.StartRefresh start -> {
                pendingSources.clear();
                phaseRunner.start(start);
            }
        }
        task.scheduler().scheduleWork();
    }

    private void addEvidence(ByteSource in) {
        Set<String> subjects = new LinkedHashSet<>();
        Set<String> linkableSubjects = new HashSet<>();
        int observationCount = 0;
        for (; in.hasRemaining(); observationCount++) {
            Observation observation = Observation.read(in);
            long delta = in.readZigZag();
            evidence.addDocuments(observation, delta);
            subjects.add(observation.subject());
            if (delta < 0 || observation.type().supportsLink()) {
                linkableSubjects.add(observation.subject());
            }
        }
        task.scheduler().recordTokens((long) observationCount * TOKENS_PER_OBSERVATION);
        // A full refresh follows a bulk load.
        if (task.scheduler().getMode() != LoadMode.BULK) {
            subjects.stream()
                    .filter(subject -> linkableSubjects.contains(subject) || links.hasLinks(subject))
                    .map(LinkSource.Subject::new)
                    .forEach(this::queueSource);
        }
    }

    private void queueSource(LinkSource source) {
        if (pendingSources.isEmpty()) {
            nextLinkMillis = task.scheduler().getCurrentMillis() + LINK_DELAY_MILLIS;
        }
        pendingSources.add(source);
    }

    @Override
    public void runScheduledWork() {
        if (!pendingSources.isEmpty()) {
            linkPendingSources();
        }
        applyDecisions();
        phaseRunner.runSlice();
    }

    private void linkPendingSources() {
        TaskScheduler scheduler = task.scheduler();
        long delayMillis = nextLinkMillis - scheduler.getCurrentMillis();
        // After a move, the replica may lack decisions that the published groups already reflect.
        long appliedSequence = task.tables().getWatermark(Watermark.APPLIED_ALIAS_REFERENCES);
        boolean isReady = phaseRunner.isReplicaCurrent()
                && task.views().hasReached(Watermark.LIVE_REFERENCES, appliedSequence)
                && task.views().getConcepts().hasApplied(0)
                && !task.views().isUpgrading()
                && scheduler.getMode() != LoadMode.BULK;
        if (delayMillis > 0 || !isReady) {
            scheduler.scheduleWork(delayMillis > 0 ? delayMillis : LINK_DELAY_MILLIS);
            return;
        }
        Deadline deadline = scheduler.startBackgroundSlice();
        try (AliasLinkStore.Session session = links.openSession(/* updatesCounts= */ false)) {
            do {
                session.updateLinks(pendingSources.remove());
            } while (!pendingSources.isEmpty() && deadline.hasTimeLeft());
        }
        if (links.hasUnpublishedChanges()) {
            publisher.publishGroups();
        }
        scheduler.requestCommit();
        if (!pendingSources.isEmpty()) {
            scheduler.scheduleWork();
        }
    }

    private void applyDecisions() {
        long sequence = awaitedReferenceSequence.get();
        if (sequence <= task.tables().getWatermark(Watermark.APPLIED_ALIAS_REFERENCES)) {
            return;
        }
        if (task.views().hasReached(Watermark.LIVE_REFERENCES, sequence)) {
            publisher.publishGroups();
            task.tables().storeWatermark(Watermark.APPLIED_ALIAS_REFERENCES, sequence);
        } else {
            task.scheduler().scheduleWork(SchedulingPolicy.RECHECK_MILLIS);
        }
    }

    @Override
    public void beforeCommit() {
        pendingSources.save();
    }
}
