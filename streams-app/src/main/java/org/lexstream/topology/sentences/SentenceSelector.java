package org.lexstream.topology.sentences;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;
import org.lexstream.distributional.counting.SentenceDelta.Operation;
import org.lexstream.io.StateTable;
import org.lexstream.io.TableWriter;
import org.lexstream.protocol.SentenceReferences;
import org.lexstream.protocol.SentenceReferences.SentenceId;
import org.lexstream.protocol.Tables;
import org.lexstream.protocol.TemplateGroup;
import org.lexstream.protocol.TemplateGroup.CopyKey;
import org.lexstream.protocol.TemplateGroup.Member;
import org.lexstream.text.SentenceTemplates.Template;
import org.lexstream.topology.support.TaskTables;

/**
 * Selects the sentences that are counted: each distinct one, except that a template counts only as its sentence with
 * the lowest id. The choice depends only on the sentences in force. Each sentence has one row, with its slot values
 * and no text, since each change brings the rest of the sentence with it.
 */
final class SentenceSelector {
    /**
     * The effect on the counts of one reference to a sentence.
     *
     * @param references those of the sentence afterwards
     * @param counterpart the sentence of the same template that it replaces in the counts, or that replaces it
     */
    record Outcome(
            Operation operation,
            @Nullable SentenceReferences references,
            @Nullable Member counterpart) {
        static final Outcome NONE = new Outcome(Operation.SKIP, null, null);
    }

    private final ReferenceCounter counter;
    private final StateTable<SentenceId, SentenceReferences> plainSentences;
    private final StateTable<SentenceId, TemplateGroup> groups;
    private final StateTable<CopyKey, Member> copies;
    private final TableWriter<Long, Boolean> replicatedCopies;

    SentenceSelector(TaskTables tables) {
        counter = new ReferenceCounter(tables);
        plainSentences = tables.open(Tables.SENTENCE_REFERENCES);
        groups = tables.open(Tables.TEMPLATE_GROUPS);
        copies = tables.open(Tables.TEMPLATE_MEMBERS);
        replicatedCopies = tables.openReplicaWriter(Tables.TEMPLATE_COPIES);
    }

    /** Adds or removes the reference {@code pointer} to the sentence {@code id}, whose {@code template} may be null. */
    Outcome applyReference(SentenceId id, @Nullable Template template, int pointer, boolean isAdded) {
        if (template == null) {
            ReferenceCounter.Update update = counter.updateReferences(id, plainSentences.get(id), pointer, isAdded);
            plainSentences.put(id, update.references());
            return new Outcome(update.operation(), update.references(), null);
        }
        SentenceId templateId = new SentenceId(template.hashHigh(), template.hashLow());
        TemplateGroup group = groups.get(templateId);
        Member previous = group == null ? null : findMember(templateId, group, id);
        ReferenceCounter.Update update =
                counter.updateReferences(id, previous == null ? null : previous.references(), pointer, isAdded);
        SentenceReferences references = update.references();
        if (references == null) {
            return removeMember(templateId, requireNonNull(group), id);
        }
        Member member = new Member(id, references, template.slotValues());
        if (group == null || group.counted().id().equals(id)) {
            groups.put(templateId, new TemplateGroup(member, group == null ? 0 : group.copyCount()));
            return new Outcome(update.operation(), references, null);
        }
        if (previous == null) {
            return addMember(templateId, group, member);
        }
        copies.put(new CopyKey(templateId, id), member);
        return Outcome.NONE;
    }

    private @Nullable Member findMember(SentenceId templateId, TemplateGroup group, SentenceId id) {
        return group.counted().id().equals(id) ? group.counted() : copies.get(new CopyKey(templateId, id));
    }

    private Outcome addMember(SentenceId templateId, TemplateGroup group, Member added) {
        boolean isLowest = added.id().compareTo(group.counted().id()) < 0;
        Member copy = isLowest ? group.counted() : added;
        groups.put(templateId, new TemplateGroup(isLowest ? added : group.counted(), group.copyCount() + 1));
        copies.put(new CopyKey(templateId, copy.id()), copy);
        replicatedCopies.put(copy.id().high(), true);
        return isLowest ? new Outcome(Operation.ADD, added.references(), copy) : Outcome.NONE;
    }

    private Outcome removeMember(SentenceId templateId, TemplateGroup group, SentenceId id) {
        if (group.copyCount() == 0) {
            groups.delete(templateId);
            return new Outcome(Operation.REMOVE, null, null);
        }
        CopyKey own = new CopyKey(templateId, id);
        boolean isCounted = group.counted().id().equals(id);
        CopyKey deleted = isCounted
                ? copies.findNextKey(CopyKey.prefixOf(templateId), own).orElseThrow()
                : own;
        Member counted = isCounted ? requireNonNull(copies.get(deleted)) : group.counted();
        copies.delete(deleted);
        replicatedCopies.delete(deleted.sentence().high());
        groups.put(templateId, new TemplateGroup(counted, group.copyCount() - 1));
        return isCounted ? new Outcome(Operation.REMOVE, null, counted) : Outcome.NONE;
    }
}
