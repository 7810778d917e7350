package org.lexstream.codec;

import java.util.Collection;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Pos;
import org.lexstream.avro.Relation;
import org.lexstream.curation.CurationDecision;
import org.lexstream.curation.CurationRules;
import org.lexstream.curation.DecisionAction;
import org.lexstream.curation.LexicalRelation;
import org.lexstream.text.WordClass;

/** Converts between the Avro {@link Decision} and {@link CurationDecision}. */
public final class DecisionMapper {
    private DecisionMapper() {}

    public static CurationDecision toCurationDecision(Decision decision) {
        Pos pos = decision.getPos();
        Relation relation = decision.getRelation();
        return new CurationDecision(
                toDecisionAction(decision.getAction()),
                decision.getSubject(),
                pos == null ? null : EntryMapper.toWordClass(pos),
                decision.getTarget(),
                relation == null ? null : EntryMapper.toLexicalRelation(relation),
                decision.getOneWay(),
                decision.getAuthor(),
                decision.getDecidedAt(),
                decision.getNote());
    }

    public static Decision toDecision(CurationDecision decision) {
        WordClass pos = decision.pos();
        LexicalRelation relation = decision.relation();
        return new Decision(
                toAction(decision.action()),
                decision.subject(),
                pos == null ? null : EntryMapper.toPos(pos),
                decision.target(),
                relation == null ? null : EntryMapper.toRelation(relation),
                decision.oneWay(),
                decision.author(),
                decision.decidedAt(),
                decision.note());
    }

    /** Indexes validated {@code decisions}. */
    public static CurationRules toRules(Collection<Decision> decisions) {
        return new CurationRules(
                decisions.stream().map(DecisionMapper::toCurationDecision).toList());
    }

    private static DecisionAction toDecisionAction(Action action) {
        return switch (action) {
            case APPROVE -> DecisionAction.APPROVE;
            case REJECT -> DecisionAction.REJECT;
            case PIN -> DecisionAction.PIN;
            case RELABEL -> DecisionAction.RELABEL;
            case BLOCK -> DecisionAction.BLOCK;
            case BLOCK_PATTERN -> DecisionAction.BLOCK_PATTERN;
            case CORRECT -> DecisionAction.CORRECT;
        };
    }

    private static Action toAction(DecisionAction action) {
        return switch (action) {
            case APPROVE -> Action.APPROVE;
            case REJECT -> Action.REJECT;
            case PIN -> Action.PIN;
            case RELABEL -> Action.RELABEL;
            case BLOCK -> Action.BLOCK;
            case BLOCK_PATTERN -> Action.BLOCK_PATTERN;
            case CORRECT -> Action.CORRECT;
        };
    }
}
