package org.lexstream.codec;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Pos;
import org.lexstream.curation.CurationDecision;
import org.lexstream.text.WordClass;

/** The operations of {@link CurationDecision} on Avro records, for code that reads or writes the curation topic. */
public final class Decisions {
    public static final Comparator<Decision> OLDEST_FIRST =
            Comparator.comparing(DecisionMapper::toCurationDecision, CurationDecision.OLDEST_FIRST);
    public static final String WORD_KEY_PREFIX = CurationDecision.WORD_KEY_PREFIX;

    /** What users may type for {@code relabel} with the relation {@code related}. */
    public static final String NOT_SYNONYM = "not-synonym";

    private Decisions() {}

    /** Creates a decision with an empty author and the epoch as its time, which both mean "not set". */
    public static Decision of(Action action, String subject, @Nullable String target, @Nullable Pos pos) {
        return new Decision(action, subject, pos, target, null, false, "", Instant.EPOCH, null);
    }

    public static boolean isPairDecision(Decision decision) {
        return DecisionMapper.toCurationDecision(decision).isPairDecision();
    }

    public static List<WordClass> listClasses(Decision decision) {
        return DecisionMapper.toCurationDecision(decision).listClasses();
    }

    /** Returns a normalized copy; see {@link CurationDecision#validate}. */
    public static Decision validate(Decision decision) {
        return DecisionMapper.toDecision(
                DecisionMapper.toCurationDecision(decision).validate());
    }

    public static String createKey(Decision decision) {
        return DecisionMapper.toCurationDecision(decision).createKey();
    }

    /** Returns the key of the decision that corrects {@code lemma}. */
    public static String createCorrectionKey(String lemma, @Nullable Pos pos) {
        return createKey(of(Action.CORRECT, lemma, null, pos));
    }

    public static String describe(Decision decision) {
        return DecisionMapper.toCurationDecision(decision).describe();
    }
}
