package org.lexstream.curation;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.io.InputLimits;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * One decision of a maintainer. The constructor accepts any input; {@link #validate} checks and normalizes it.
 *
 * @param subject the entry's lemma, or the pattern of {@link DecisionAction#BLOCK_PATTERN}
 * @param pos the word class, or null for every class
 * @param target the neighbor of a pair, or the correct lemma of {@link DecisionAction#CORRECT}
 * @param relation the new relation of {@link DecisionAction#RELABEL}
 * @param oneWay whether a pair decision applies only to the subject's list
 * @param decidedAt orders conflicting decisions: the later one wins
 */
public record CurationDecision(
        DecisionAction action,
        String subject,
        @Nullable WordClass pos,
        @Nullable String target,
        @Nullable LexicalRelation relation,
        boolean oneWay,
        String author,
        Instant decidedAt,
        @Nullable String note) {
    /** The order in which decisions take effect. It depends on their content, not on their order of arrival. */
    public static final Comparator<CurationDecision> OLDEST_FIRST =
            Comparator.comparing(CurationDecision::decidedAt).thenComparing(CurationDecision::createKey);
    /** The prefix of the keys of blocks and corrections. */
    public static final String WORD_KEY_PREFIX = "word-";

    private static final int MAX_LEMMA_CHARS = 200;
    private static final int MAX_AUTHOR_CHARS = 200;
    private static final int MAX_NOTE_CHARS = 2_000;

    public boolean isPairDecision() {
        return target != null && action.isPairAction();
    }

    /**
     * Returns this decision with normalized text.
     *
     * @throws BadInputException if a field is missing, superfluous, malformed or too long
     */
    public CurationDecision validate() {
        String validSubject = validateSubject();
        String validTarget = validateTarget(validSubject);
        if (action == DecisionAction.RELABEL && relation == null) {
            throw new BadInputException("relabel needs a relation: synonym, antonym or related");
        }
        if (action != DecisionAction.RELABEL && relation != null) {
            throw new BadInputException(action.getExternalName() + " takes no relation; only relabel does");
        }
        String cleanAuthor = Word.cleanText(author);
        String cleanNote = Word.cleanText(Objects.toString(note, ""));
        InputLimits.checkSize("the author", cleanAuthor.length(), MAX_AUTHOR_CHARS, "characters");
        InputLimits.checkSize("the note", cleanNote.length(), MAX_NOTE_CHARS, "characters");
        boolean isOneWay = action == DecisionAction.PIN || (action.isPairAction() && oneWay);
        return new CurationDecision(
                action,
                validSubject,
                pos,
                validTarget,
                relation,
                isOneWay,
                cleanAuthor,
                decidedAt,
                cleanNote.isEmpty() ? null : cleanNote);
    }

    private String validateSubject() {
        if (action == DecisionAction.BLOCK_PATTERN) {
            String regex = Word.cleanText(subject);
            LemmaPatterns.compile(regex);
            return regex;
        }
        return validateLemma(subject, action.requiresTarget());
    }

    private @Nullable String validateTarget(String validSubject) {
        String lemma = Word.normalize(Objects.toString(target, ""));
        if (!action.requiresTarget()) {
            if (!lemma.isEmpty()) {
                throw new BadInputException(action.getExternalName() + " takes no second word");
            }
            return null;
        }
        if (lemma.isEmpty()) {
            throw new BadInputException(action.getExternalName() + " needs a second word");
        }
        if (lemma.equals(validSubject)) {
            throw new BadInputException(
                    action.getExternalName() + " needs two different words, and both are '" + lemma + "'");
        }
        return validateLemma(lemma, true);
    }

    private String validateLemma(String text, boolean canBecomeNeighbor) {
        String lemma = Word.normalize(text);
        InputLimits.checkSize("the word", lemma.length(), MAX_LEMMA_CHARS, "characters");
        if (lemma.isEmpty()) {
            throw new BadInputException("the word is empty");
        }
        // An approval gives a search rule even if no list can hold the pair.
        boolean isApprovedNumber = action == DecisionAction.APPROVE && Character.isDigit(lemma.codePointAt(0));
        if (canBecomeNeighbor && !Character.isLetter(lemma.codePointAt(0)) && !isApprovedNumber) {
            throw new BadInputException("'" + lemma + "' cannot be in a list: an entry must start with a letter");
        }
        return lemma;
    }

    /**
     * Returns the key of a validated decision on the curation topic: {@code aspect|class|subject[|target]}. An approval
     * and a rejection of the same pair have the same key, so that one replaces the other.
     */
    public String createKey() {
        String aspect = switch (action) {
            case APPROVE, REJECT -> "verdict";
            case PIN, RELABEL -> action.getExternalName();
            case BLOCK, BLOCK_PATTERN, CORRECT -> WORD_KEY_PREFIX + action.getExternalName();
        };
        if (oneWay && action != DecisionAction.PIN) {
            aspect += "-one-way";
        }
        List<String> lemmas = new ArrayList<>(List.of(subject));
        if (isPairDecision()) {
            lemmas.add(requireNonNull(target));
        }
        if (!oneWay) {
            Collections.sort(lemmas);
        }
        String escapedLemmas =
                lemmas.stream().map(CurationDecision::escapeKeyPart).collect(Collectors.joining("|"));
        return String.join("|", aspect, Objects.toString(pos, "*"), escapedLemmas);
    }

    /** Returns a value that two validated decisions share if they may {@linkplain #overlaps overlap}. */
    public List<String> getScope() {
        return isPairDecision()
                ? Stream.of(subject, requireNonNull(target)).sorted().toList()
                : List.of(WORD_KEY_PREFIX, action.getExternalName(), subject);
    }

    /** Returns whether the two decisions differ at most in their author, time and note. */
    public boolean hasSameEffect(CurationDecision other) {
        return action == other.action
                && relation == other.relation
                && createKey().equals(other.createKey())
                && (isPairDecision() || Objects.equals(target, other.target));
    }

    /**
     * Returns whether both decisions determine the same property of some entry. Approval, rejection and label are one
     * property. A pin is another, which only a rejection also determines.
     */
    public boolean overlaps(CurationDecision other) {
        boolean isPinAndVerdict = (action == DecisionAction.PIN) != (other.action == DecisionAction.PIN);
        return getScope().equals(other.getScope())
                && (pos == null || other.pos == null || pos == other.pos)
                && (!oneWay || !other.oneWay || subject.equals(other.subject))
                && (!isPinAndVerdict || action == DecisionAction.REJECT || other.action == DecisionAction.REJECT);
    }

    /** Returns whether {@code earlier} must be deleted for this decision to take its whole effect, or would have none. */
    public boolean supersedes(CurationDecision earlier) {
        // A search rule has no word class, so an approval that stayed in other classes would keep it.
        boolean coversClass = pos == null || earlier.pos != null || earlier.action == DecisionAction.APPROVE;
        boolean coversDirection = !oneWay || earlier.oneWay || action == earlier.action;
        return overlaps(earlier) && coversClass && coversDirection;
    }

    /** Returns the word classes that the decision applies to. */
    public List<WordClass> listClasses() {
        return pos == null ? WordClass.ALL : List.of(pos);
    }

    /** Escapes the separator of a key's parts. */
    public static String escapeKeyPart(String text) {
        return text.replace("%", "%25").replace("|", "%7C");
    }

    /** Returns a one-line summary, such as {@code relabel hot <-> cold as antonym (ADJ)}. */
    public String describe() {
        StringBuilder summary =
                new StringBuilder(action.getExternalName()).append(' ').append(subject);
        if (target != null) {
            summary.append(oneWay || action == DecisionAction.CORRECT ? " -> " : " <-> ")
                    .append(target);
        }
        if (relation != null) {
            summary.append(" as ").append(relation.getExternalName());
        }
        if (pos != null) {
            summary.append(" (").append(pos).append(')');
        }
        return summary.toString();
    }

    /** Returns the subject in each word class that the decision applies to. */
    List<Word> expandSubject() {
        return listClasses().stream()
                .map(wordClass -> new Word(subject, wordClass))
                .toList();
    }

    /** Returns the target, which must be present, as a word of {@code wordClass}. */
    Word getTargetWord(WordClass wordClass) {
        return new Word(requireNonNull(target), wordClass);
    }
}
