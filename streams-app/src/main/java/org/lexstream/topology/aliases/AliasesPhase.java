package org.lexstream.topology.aliases;

import it.unimi.dsi.fastutil.longs.LongIterator;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.lexstream.aliases.AliasLink;
import org.lexstream.aliases.Observation;
import org.lexstream.aliases.SubjectEvidence;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.protocol.LinkSource;
import org.lexstream.protocol.PhaseProgress;
import org.lexstream.topology.support.Deadline;
import org.lexstream.topology.support.PhaseHandler;
import org.lexstream.topology.support.TaskContext;

/**
 * Derives the links of every subject and every term, and publishes the groups. Its position is on the heap, so after a
 * restart it starts again, which changes no result.
 */
final class AliasesPhase implements PhaseHandler {
    /** The position of one run. */
    private static final class Run {
        /** The sources that had links at the start and are not visited yet. */
        final Set<LinkSource> storedSources;

        final LongIterator wordIds;

        @Nullable
        Observation lastKey;

        boolean hasReadAllSubjects;

        Run(Set<LinkSource> storedSources, LongIterator wordIds) {
            this.storedSources = storedSources;
            this.wordIds = wordIds;
        }
    }

    private final TaskContext task;
    private final AliasEvidenceStore evidence;
    private final AliasLinkStore links;
    private final AliasGroupPublisher publisher;
    private @Nullable Run run;

    AliasesPhase(TaskContext task, AliasEvidenceStore evidence, AliasLinkStore links, AliasGroupPublisher publisher) {
        this.task = task;
        this.evidence = evidence;
        this.links = links;
        this.publisher = publisher;
    }

    @Override
    public boolean isReady(PhaseProgress progress) {
        return task.views().getConcepts().coversLastRefresh();
    }

    @Override
    public OptionalLong runSlice(PhaseProgress progress, Deadline deadline) {
        if (run == null) {
            try (IndexReader reader = task.views().getIndex().openReader()) {
                run = new Run(links.listSources(), reader.getIds().iterator());
            }
        }
        try (AliasLinkStore.Session session = links.openSession(/* updatesCounts= */ true)) {
            while (visitNextSources(run, session)) {
                if (!deadline.hasTimeLeft()) {
                    return OptionalLong.of(PhaseProgress.START);
                }
            }
            run.storedSources.forEach(session::updateLinks);
        }
        publisher.publishGroups();
        run = null;
        return OptionalLong.empty();
    }

    /** Visits a page of subjects or one term. Returns false if none is left. */
    private boolean visitNextSources(Run current, AliasLinkStore.Session session) {
        if (!current.hasReadAllSubjects) {
            AliasEvidenceStore.Page page = evidence.readPage(current.lastKey);
            for (SubjectEvidence subject : page.subjects()) {
                storeLinks(current, session, new LinkSource.Subject(subject.subject()), session.deriveLinks(subject));
            }
            current.lastKey = page.lastKey();
            current.hasReadAllSubjects = page.lastKey() == null;
            return true;
        }
        if (!current.wordIds.hasNext()) {
            return false;
        }
        LinkSource source = new LinkSource.Term(current.wordIds.nextLong());
        storeLinks(current, session, source, session.deriveLinks(source));
        return true;
    }

    /** Makes no store call for the many sources that neither had nor have links. */
    private static void storeLinks(
            Run current, AliasLinkStore.Session session, LinkSource source, List<AliasLink> derived) {
        if (current.storedSources.remove(source) || !derived.isEmpty()) {
            session.storeLinks(source, derived);
        }
    }
}
