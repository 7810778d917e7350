package org.lexstream.topology.aliases;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.lexstream.aliases.AliasLexicon;
import org.lexstream.aliases.AliasLink;
import org.lexstream.aliases.AliasLinker;
import org.lexstream.aliases.IndexedAliasLexicon;
import org.lexstream.aliases.SubjectEvidence;
import org.lexstream.distributional.counting.FrequencyLog;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.io.StateTable;
import org.lexstream.protocol.FormKey;
import org.lexstream.protocol.LinkSource;
import org.lexstream.protocol.Tables;
import org.lexstream.replica.ReplicaReader;
import org.lexstream.topology.support.StoredCounter;
import org.lexstream.topology.support.TaskContext;

/** The links that each subject and each term gives, as last derived. */
final class AliasLinkStore {
    /** Keeps the links of one source far below the limit on the size of a record. */
    private static final int MAX_LINKS_PER_SOURCE = 100;

    private final TaskContext task;
    private final AliasEvidenceStore evidence;
    private final StateTable<LinkSource, List<AliasLink>> table;
    private final StoredCounter unpublishedChangeCount;

    AliasLinkStore(TaskContext task, AliasEvidenceStore evidence) {
        this.task = task;
        this.evidence = evidence;
        table = task.tables().open(Tables.ALIAS_LINKS);
        unpublishedChangeCount = task.tables().openCounter("unpublished-links");
    }

    boolean hasLinks(String subject) {
        return table.contains(new LinkSource.Subject(subject));
    }

    Set<LinkSource> listSources() {
        Set<LinkSource> sources = new HashSet<>();
        table.forEach((source, _) -> sources.add(source));
        return sources;
    }

    boolean hasUnpublishedChanges() {
        return unpublishedChangeCount.get() > 0;
    }

    /** Returns all links that need no review, and marks them as published. */
    List<AliasLink> takeLinksToPublish() {
        List<AliasLink> links = new ArrayList<>();
        table.forEach((_, sourceLinks) -> sourceLinks.stream()
                .filter(link -> link.safety() != AliasLink.Safety.NEEDS_REVIEW)
                .forEach(links::add));
        unpublishedChangeCount.set(0);
        return links;
    }

    /** With {@code updatesCounts} false, links that differ only in their counts are not written again. */
    Session openSession(boolean updatesCounts) {
        return new Session(updatesCounts);
    }

    /** Derives links from one consistent view of the index, whose read lock it holds until it is closed. */
    final class Session implements AutoCloseable {
        private final IndexReader reader;
        private final IndexedAliasLexicon lexicon;
        private final AliasLinker linker;
        private final boolean updatesCounts;

        private Session(boolean updatesCounts) {
            this.updatesCounts = updatesCounts;
            ReplicaReader replica = task.views().getReader();
            IndexedAliasLexicon.Sources sources = new IndexedAliasLexicon.Sources(
                    task.views().getConcepts().getSpace(),
                    form -> FormKey.findWords(replica.getTable(Tables.FORMS), form),
                    word -> FrequencyLog.readCount(
                            replica.getTable(Tables.WORD_FREQUENCIES), task.partitionCount(), word.computeId()));
            reader = task.views().getIndex().openReader();
            lexicon = new IndexedAliasLexicon(reader, sources);
            linker = new AliasLinker(
                    lexicon, task.getSettings().getMethodConfig().counting().language());
        }

        void updateLinks(LinkSource source) {
            storeLinks(source, deriveLinks(source));
        }

        List<AliasLink> deriveLinks(LinkSource source) {
            return switch (source) {
                case LinkSource.Subject(String subject) -> deriveLinks(evidence.readSubject(subject));
                case LinkSource.Term(long wordId) -> {
                    AliasLexicon.Term term = lexicon.findTerm(wordId);
                    yield term == null ? List.of() : linker.linkTerm(term);
                }
            };
        }

        List<AliasLink> deriveLinks(SubjectEvidence subject) {
            return linker.linkSubject(subject);
        }

        void storeLinks(LinkSource source, List<AliasLink> derived) {
            List<AliasLink> links = derived.stream()
                    .sorted(Comparator.comparing(AliasLink::safety))
                    .limit(MAX_LINKS_PER_SOURCE)
                    .toList();
            List<AliasLink> previous = table.getOrDefault(source, List.of());
            if (updatesCounts ? !links.equals(previous) : !listEffects(links).equals(listEffects(previous))) {
                table.put(source, links.isEmpty() ? null : links);
                unpublishedChangeCount.add(1);
            }
        }

        private static Set<List<Object>> listEffects(List<AliasLink> links) {
            return links.stream()
                    .map(link -> List.<Object>of(link.getNameKey(), link.getOtherKey(), link.safety()))
                    .collect(Collectors.toSet());
        }

        @Override
        public void close() {
            reader.close();
        }
    }
}
