package org.lexstream.aliases;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.lexstream.aliases.ShapedSentence.Shape;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Upos;
import org.lexstream.text.Word;

/** Collects the evidence on the names and noun phrases of one document: short forms, inversions and patterns. */
final class NameScanner {
    private static final int MAX_PHRASE_TOKENS = 8;
    private static final int MAX_FULL_NAME_WORDS = 3;

    private final ShapedSentence sentence;
    private final CuePatterns patterns;
    private final LanguageProfile language;
    private final Set<Observation> evidence;

    private final Set<String> names = new HashSet<>();

    /** Maps "Justice Department" to "Department of Justice", for each name of the second form. */
    private final Set<Map.Entry<String, String>> inversions = new HashSet<>();

    NameScanner(ShapedSentence sentence, CuePatterns patterns, LanguageProfile language, Set<Observation> evidence) {
        this.sentence = sentence;
        this.patterns = patterns;
        this.language = language;
        this.evidence = evidence;
    }

    void scanSentence() {
        for (int start = 0; start < sentence.size(); start++) {
            boolean isName = sentence.isNameWord(start);
            if (isName || sentence.getShape(start) == Shape.NOMINAL) {
                int end = findPhraseEnd(start);
                if (end - start <= MAX_PHRASE_TOKENS) {
                    matchPattern(start, end);
                    if (isName) {
                        addName(start, end);
                    }
                }
                start = end - 1;
            }
        }
    }

    void finishDocument() {
        names.forEach(this::addShortForms);
        for (Map.Entry<String, String> inversion : inversions) {
            if (names.contains(inversion.getKey())) {
                evidence.add(Observation.ofPair(EvidenceType.INVERTED, inversion.getKey(), inversion.getValue()));
            }
        }
    }

    /** Returns the end of the run of name words, or of lower-case nouns and adjectives, that starts at {@code start}. */
    private int findPhraseEnd(int start) {
        boolean isName = sentence.isNameWord(start);
        int end = start + 1;
        while (true) {
            if (sentence.isJoiningHyphen(end)
                    && (isName ? sentence.isNameWord(end + 1) : sentence.isContent(end + 1))) {
                end += 2;
            } else if (isName
                    ? sentence.isNameWord(end)
                    : sentence.getShape(end) == Shape.NOMINAL && !sentence.isNameWord(end)) {
                end++;
            } else {
                return end;
            }
        }
    }

    private void addName(int start, int end) {
        String name = sentence.joinForms(start, end);
        names.add(name);
        if (!sentence.isNameWord(end + 1) || sentence.getShape(end) != Shape.LINK) {
            return;
        }
        int otherEnd = findPhraseEnd(end + 1);
        if (otherEnd - end > MAX_PHRASE_TOKENS) {
            return;
        }
        String other = sentence.joinForms(end + 1, otherEnd);
        if (sentence.getTag(end) == Upos.CCONJ) {
            evidence.add(Observation.ofPair(EvidenceType.COORDINATED, name, other));
        } else if (language.termRules().linkingPrepositions().contains(sentence.getForm(end))) {
            inversions.add(Map.entry(other + ' ' + sentence.getForm(end - 1), sentence.joinForms(end - 1, otherEnd)));
        }
    }

    private void addShortForms(String name) {
        int firstSpace = name.indexOf(' ');
        if (firstSpace < 0) {
            if (!Acronyms.isAcronym(name)) {
                evidence.add(new Observation(Word.normalize(name), EvidenceType.USED, name, ""));
            }
            return;
        }
        if (!names.contains(name.substring(0, firstSpace))
                && !names.contains(name.substring(name.lastIndexOf(' ') + 1))) {
            return;
        }
        List<String> words = List.of(name.split(" ", -1));
        if (words.size() <= MAX_FULL_NAME_WORDS) {
            addFullName(words.getFirst(), words);
        }
        for (int count = 2; count <= Math.min(MAX_FULL_NAME_WORDS, words.size()); count++) {
            addFullName(words.getLast(), words.subList(words.size() - count, words.size()));
        }
    }

    private void addFullName(String shortForm, List<String> words) {
        if (names.contains(shortForm)
                && !Acronyms.isAcronym(shortForm)
                && !language.annotationRules().isTitle(words.getFirst().replace(".", ""))) {
            evidence.add(new Observation(
                    Word.normalize(shortForm), EvidenceType.FULL_NAME, shortForm, String.join(" ", words)));
        }
    }

    /** Returns whether the phrase at {@code start} is only the end of a name, as in "Alcohol, Tobacco and Firearms". */
    private boolean endsLongerName(int start) {
        if (sentence.getForm(start - 1).equals(",")) {
            return sentence.isNameWord(start - 2);
        }
        return sentence.getShape(start - 1) == Shape.LINK
                && sentence.getTag(start - 1) != Upos.DET
                && (sentence.isNameWord(start - 2) || sentence.getTag(start - 1) == Upos.CCONJ);
    }

    private void matchPattern(int start, int end) {
        CuePatterns.Match match = patterns.findMatch(end);
        if (match == null || sentence.getTag(end - 1) == Upos.ADJ || endsLongerName(start)) {
            return;
        }
        int otherStart = match.nameStart();
        if (!sentence.isNameWord(otherStart) && sentence.getShape(otherStart) != Shape.NOMINAL) {
            return;
        }
        int otherEnd = findPhraseEnd(otherStart);
        if (otherEnd - otherStart <= MAX_PHRASE_TOKENS && patterns.isPhraseEnd(otherEnd)) {
            EvidenceType type = match.isNaming() ? EvidenceType.NAMED : EvidenceType.APPOSED;
            evidence.add(
                    Observation.ofPair(type, sentence.joinForms(start, end), sentence.joinForms(otherStart, otherEnd)));
        }
    }
}
