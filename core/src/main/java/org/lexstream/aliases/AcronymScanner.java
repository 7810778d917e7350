package org.lexstream.aliases;

import static java.util.Objects.requireNonNull;

import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import org.lexstream.aliases.ShapedSentence.Shape;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;

/** Collects the evidence on the acronyms of one document: their uses, their definitions and phrases with their initials. */
final class AcronymScanner {
    private static final int MAX_LONG_FORM_TOKENS = 14;
    private static final int MAX_LOOSE_COST = 2;

    /** Phrases in lower case match fewer letters than this by chance. */
    private static final int MIN_LOWER_CASE_LETTERS = 3;

    /** Bounds the work for each token in a document that is a list of acronyms. */
    private static final int MAX_ACRONYMS_PER_INITIAL = 32;

    private record Acronym(String subject, String initials) {}

    private final ShapedSentence sentence;
    private final CuePatterns patterns;
    private final Set<Observation> evidence;
    private final Int2ObjectMap<List<Acronym>> acronymsByInitial = new Int2ObjectOpenHashMap<>();
    private final Set<String> usedSubjects = new HashSet<>();

    AcronymScanner(ShapedSentence sentence, CuePatterns patterns, Set<Observation> evidence) {
        this.sentence = sentence;
        this.patterns = patterns;
        this.evidence = evidence;
        SortedSet<String> subjects = new TreeSet<>();
        for (ShapedType type : sentence.getTypes()) {
            if (type.acronymSubject() != null) {
                subjects.add(type.acronymSubject());
            }
        }
        subjects.forEach(this::addAcronym);
    }

    private void addAcronym(String subject) {
        String initials = Acronyms.toInitials(subject);
        List<Acronym> acronyms = acronymsByInitial.computeIfAbsent(initials.charAt(0), _ -> new ArrayList<>());
        if (acronyms.size() < MAX_ACRONYMS_PER_INITIAL) {
            acronyms.add(new Acronym(subject, initials));
        }
    }

    void scanSentence() {
        for (int index = 0; index < sentence.size(); index++) {
            if (!sentence.isContent(index)) {
                continue;
            }
            if (sentence.getShape(index) == Shape.ACRONYM) {
                String subject = requireNonNull(sentence.getType(index).acronymSubject());
                usedSubjects.add(subject);
                evidence.add(new Observation(subject, EvidenceType.USED, sentence.getForm(index), ""));
            }
            List<Acronym> acronyms = acronymsByInitial.get(sentence.getInitial(index));
            if (acronyms != null && !sentence.isJoiningHyphen(index - 1)) {
                for (Acronym acronym : acronyms) {
                    matchInitials(acronym, index);
                }
            }
            CuePatterns.Match match = sentence.isContent(index + 1) ? null : patterns.findMatch(index + 1);
            if (match != null) {
                matchDefinition(index, match);
            }
        }
    }

    void finishDocument() {
        Map<String, String> subjectsByLowerCase = new HashMap<>();
        usedSubjects.stream().sorted().forEach(subject -> subjectsByLowerCase.put(Word.normalize(subject), subject));
        for (ShapedType type : sentence.getTypes()) {
            String subject = type.tag() == Upos.PROPN ? null : subjectsByLowerCase.get(type.form());
            if (subject != null) {
                evidence.add(new Observation(subject, EvidenceType.LOWER_CASE, "", ""));
            }
        }
    }

    /** Records the phrase at {@code start} if it is a name or a noun phrase with the initials of {@code acronym}. */
    private void matchInitials(Acronym acronym, int start) {
        String initials = acronym.initials();
        boolean isName = sentence.isCapitalized(start);
        if (sentence.getShape(start) == Shape.ACRONYM || (!isName && initials.length() < MIN_LOWER_CASE_LETTERS)) {
            return;
        }
        int letterCount = 0;
        int end = start;
        for (; letterCount < initials.length() && end < start + MAX_LONG_FORM_TOKENS; end++) {
            Shape shape = sentence.getShape(end);
            boolean isLink = sentence.isJoiningHyphen(end) || (isName && shape == Shape.LINK);
            if (shape == (isName ? Shape.CAPITALIZED : Shape.NOMINAL)
                    && sentence.getInitial(end) == initials.charAt(letterCount)) {
                letterCount++;
            } else if (!isLink) {
                return;
            } else if (letterCount + 1 < initials.length()
                    && sentence.getInitial(end) == initials.charAt(letterCount)
                    && sentence.isContent(end + 1)
                    && sentence.getInitial(end + 1) != initials.charAt(letterCount)) {
                letterCount++;
            }
        }
        // Part of a longer name has the initials by chance, as "Political Action Conference" has those of PAC.
        boolean isPartOfName =
                isName && sentence.getShape(start - 1) == Shape.CAPITALIZED && sentence.isNameWord(start - 1);
        if (letterCount == initials.length() && !sentence.isJoiningHyphen(end) && !isPartOfName) {
            addExpansion(acronym.subject(), EvidenceType.INITIALS, start, end);
        }
    }

    /** Records "Long Form (LF)" or "LF (Long Form)", where {@code last} is the last token before the pattern. */
    private void matchDefinition(int last, CuePatterns.Match match) {
        int second = match.nameStart();
        if (sentence.getShape(second) == Shape.ACRONYM && (match.isNaming() || patterns.isPhraseEnd(second + 1))) {
            if (!sentence.isJoiningHyphen(second + 1) && !sentence.isCapitalized(second + 1)) {
                matchPrecedingLongForm(Acronyms.toSubject(sentence.getForm(second)), last + 1);
            }
        } else if (sentence.getShape(last) == Shape.ACRONYM && sentence.isContent(second)) {
            int end = second;
            while (end < second + MAX_LONG_FORM_TOKENS && isInLongForm(end) && !patterns.isPhraseEnd(end)) {
                end++;
            }
            String subject = Acronyms.toSubject(sentence.getForm(last));
            if (patterns.isPhraseEnd(end) && sentence.isContent(end - 1) && computeCost(subject, second, end) == 0) {
                addExpansion(subject, EvidenceType.DEFINED, second, end);
            }
        }
    }

    /** Records the phrase before {@code end} that aligns best with {@code subject}; the shortest among equals. */
    private void matchPrecedingLongForm(String subject, int end) {
        char initial = Acronyms.toInitials(subject).charAt(0);
        int bestStart = -1;
        int bestCost = MAX_LOOSE_COST + 1;
        for (int start = end - 1; start >= end - MAX_LONG_FORM_TOKENS && isInLongForm(start); start--) {
            if (sentence.isContent(start)
                    && sentence.getInitial(start) == initial
                    && !sentence.isJoiningHyphen(start - 1)) {
                int cost = computeCost(subject, start, end);
                if (cost < bestCost) {
                    bestCost = cost;
                    bestStart = start;
                }
            }
        }
        if (bestStart < 0) {
            return;
        }
        addExpansion(subject, bestCost == 0 ? EvidenceType.DEFINED : EvidenceType.DEFINED_LOOSELY, bestStart, end);
        // As in "Department of Housing and Urban Development (HUD)".
        if (sentence.isCapitalized(bestStart)
                && sentence.getTag(bestStart - 1) == Upos.ADP
                && sentence.getShape(bestStart - 2) == Shape.CAPITALIZED
                && sentence.getShape(bestStart - 3) != Shape.CAPITALIZED) {
            addExpansion(subject, EvidenceType.DEFINED_LOOSELY, bestStart - 2, end);
        }
    }

    private boolean isInLongForm(int index) {
        return sentence.isContent(index)
                || sentence.getShape(index) == Shape.LINK
                || sentence.isJoiningHyphen(index)
                || (sentence.getForm(index).equals(",") && sentence.isContent(index - 1));
    }

    private int computeCost(String subject, int start, int end) {
        for (int index = start; index < end; index++) {
            if (sentence.getShape(index) == Shape.ACRONYM
                    && (end - start == 1
                            || Acronyms.toSubject(sentence.getForm(index)).equals(subject))) {
                return Acronyms.NO_ALIGNMENT;
            }
        }
        return Acronyms.computeAlignmentCost(Acronyms.toInitials(subject), sentence.toPhraseWords(start, end));
    }

    private void addExpansion(String subject, EvidenceType type, int start, int end) {
        evidence.add(new Observation(subject, type, "", sentence.joinForms(start, end)));
    }
}
