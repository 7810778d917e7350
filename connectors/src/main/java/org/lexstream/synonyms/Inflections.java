package org.lexstream.synonyms;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.lexstream.avro.Pos;

/**
 * Finds the form of one entry that is inflected like a form of another. Entries carry no morphological tags, so it
 * compares endings: what remains of a form after its common prefix with the lemma.
 */
final class Inflections {
    private static final int COMPARED_SUFFIX_LENGTH = 2;

    private Inflections() {}

    /** Returns the most frequent such form of {@code target}; empty if none is attested. */
    static Optional<String> findMatchingForm(SynonymEntry entry, String form, SynonymEntry target) {
        if (form.equals(entry.lemma())) {
            return Optional.of(target.lemma());
        }
        if (!isInflected(entry, form)) {
            return Optional.empty();
        }
        return target.formCounts().keySet().stream()
                .filter(targetForm -> isInflected(target, targetForm) && areAlike(entry, form, target, targetForm))
                .max(Comparator.comparingLong(target::getFormCount));
    }

    /** Excludes the lemma, its other spellings, and abbreviations and contractions such as "gov." and "'ve". */
    private static boolean isInflected(SynonymEntry entry, String form) {
        return !form.replace("-", "").equals(entry.lemma().replace("-", ""))
                && Character.isLetter(form.charAt(0))
                && Character.isLetter(form.charAt(form.length() - 1));
    }

    private static boolean areAlike(SynonymEntry entry, String form, SynonymEntry target, String targetForm) {
        if (entry.pos() == Pos.NOUN && countInflections(entry) == 1 && countInflections(target) == 1) {
            return true;
        }
        int length = Math.clamp(
                Math.min(measureEnding(entry, form), measureEnding(target, targetForm)), 1, COMPARED_SUFFIX_LENGTH);
        return form.regionMatches(form.length() - length, targetForm, targetForm.length() - length, length)
                || (isIrregularPast(entry, form) && isRegularPast(target, targetForm))
                || (isRegularPast(entry, form) && isIrregularPast(target, targetForm));
    }

    private static long countInflections(SynonymEntry entry) {
        return entry.formCounts().keySet().stream()
                .filter(form -> isInflected(entry, form))
                .count();
    }

    private static int measureEnding(SynonymEntry entry, String form) {
        return form.length()
                - Math.max(0, Arrays.mismatch(form.toCharArray(), entry.lemma().toCharArray()));
    }

    /** An English "-ed" form is both the past tense and the participle, so it matches either irregular one. */
    private static boolean isRegularPast(SynonymEntry entry, String form) {
        return entry.pos() == Pos.VERB && form.endsWith("ed");
    }

    private static boolean isIrregularPast(SynonymEntry entry, String form) {
        return entry.pos() == Pos.VERB
                && !form.contains(" ")
                && Stream.of("s", "ing", "ed").noneMatch(form::endsWith);
    }
}
