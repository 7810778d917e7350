package org.lexstream.conceptual.antonymy;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.learning.Headword;
import org.lexstream.conceptual.vectors.ConceptVector;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.io.BadInputException;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Resolves user input, which may be inflected and may have no word class, to the headwords that it can denote. */
record HeadwordResolver(ConceptSpace space, CorpusStatistics corpus) {
    /** The lower bound on a sense's cosine with the context, so that poor matches do not affect the order. */
    private static final double MIN_CONTEXT_COSINE = 0.3;

    /** A word class with no dictionary vector is omitted below this share of the most frequent class's count. */
    private static final double MIN_UNDEFINED_CLASS_SHARE = 0.2;

    /** Returns {@code form}, then its irregular lemmas in English, then the results of the suffix rules. */
    static List<String> generateLemmaCandidates(ConceptSpace space, String form, WordClass pos) {
        List<String> lemmas = new ArrayList<>(space.getGrammar().generateLemmaCandidates(form, pos));
        if (space.getInventory().language().equals("en")) {
            lemmas.addAll(1, WordNetIndex.getInstance().findIrregularLemmas(form, pos));
        }
        return lemmas;
    }

    /**
     * Returns the headwords that {@code text} can denote, most frequent first. It is lemmatized only if it matches no
     * lemma directly.
     */
    List<Headword> findInterpretations(String text, @Nullable WordClass requiredClass) {
        String form = Word.normalize(text);
        List<WordClass> classes = requiredClass == null ? WordClass.ALL : List.of(requiredClass);
        List<Headword> interpretations = new ArrayList<>();
        classes.forEach(pos -> findHeadword(new Word(form, pos)).ifPresent(interpretations::add));
        if (interpretations.isEmpty()) {
            classes.forEach(pos -> generateLemmaCandidates(space, form, pos).stream()
                    .flatMap(lemma -> findHeadword(new Word(lemma, pos)).stream())
                    .max(Comparator.comparingInt(Headword::familiarity))
                    .ifPresent(interpretations::add));
        }
        interpretations.sort(Comparator.comparingLong((Headword word) -> -corpus.getFrequency(word.word()))
                .thenComparingInt(word -> -word.familiarity()));
        return interpretations;
    }

    /**
     * Returns the interpretations of {@code text}, except probable tagging errors and a proper noun or noun that
     * duplicates another's vector.
     */
    List<Headword> findRelevantInterpretations(String text, @Nullable WordClass pos, @Nullable Headword context) {
        List<Headword> relevant = new ArrayList<>();
        for (Headword word : findInterpretations(text, pos)) {
            boolean isTaggingError = !relevant.isEmpty()
                    && !hasDictionaryVector(word.word())
                    && corpus.getFrequency(word.word())
                            < MIN_UNDEFINED_CLASS_SHARE
                                    * corpus.getFrequency(relevant.getFirst().word());
            boolean isDuplicate = relevant.stream()
                    .anyMatch(other -> other.vector().equals(word.vector())
                            && (other.word().pos() == WordClass.PROPN
                                    || word.word().pos() == WordClass.PROPN));
            if (!isTaggingError && !isDuplicate) {
                relevant.add(word);
            }
        }
        return sortByContextFit(relevant, context);
    }

    boolean hasDictionaryVector(Word word) {
        Headword dictionaryEntry = space.findHeadword(word);
        return dictionaryEntry != null && !dictionaryEntry.vector().isNull();
    }

    /**
     * Sorts by the best cosine of any sense with {@code context}, discounted by frequency rank. The discount is ten
     * times as steep for a proper noun.
     */
    private static List<Headword> sortByContextFit(List<Headword> interpretations, @Nullable Headword context) {
        if (context == null) {
            return interpretations;
        }
        return interpretations.stream()
                .sorted(Comparator.comparingDouble(
                        word -> -computeContextFit(word, interpretations.indexOf(word), context)))
                .toList();
    }

    private static double computeContextFit(Headword word, int frequencyRank, Headword context) {
        double maxCosine = word.senses().stream()
                .mapToDouble(
                        sense -> Math.max(MIN_CONTEXT_COSINE, sense.vector().cosine(context.vector())))
                .max()
                .orElse(0);
        int rankPenalty = word.word().pos() == WordClass.PROPN ? 10 : 1;
        return maxCosine / (4 + frequencyRank * rankPenalty);
    }

    /** Returns the dictionary's headword of {@code word}, with the published vector if the dictionary has none. */
    Optional<Headword> findHeadword(Word word) {
        Headword dictionaryEntry = space.findHeadword(word);
        ConceptVector derivedVector = hasDictionaryVector(word) ? ConceptVector.NULL : corpus.getPublishedVector(word);
        return derivedVector.isNull()
                ? Optional.ofNullable(dictionaryEntry)
                : Optional.of(Headword.of(word, derivedVector, dictionaryEntry));
    }

    /**
     * Returns the most frequent interpretation of {@code text} that has a vector, or null if {@code text} is null.
     *
     * @throws BadInputException if there is none; the message names {@code parameterName}
     */
    @Nullable
    Headword resolveOptionalWord(String parameterName, @Nullable String text) {
        if (text == null) {
            return null;
        }
        return findInterpretations(text, null).stream()
                .filter(word -> !word.vector().isNull())
                .findFirst()
                .orElseThrow(() -> new BadInputException("the " + parameterName + " \"" + text + "\" has no vector"));
    }
}
