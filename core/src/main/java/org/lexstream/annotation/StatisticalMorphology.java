package org.lexstream.annotation;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import opennlp.tools.lemmatizer.LemmatizerME;
import opennlp.tools.lemmatizer.LemmatizerModel;
import org.jspecify.annotations.Nullable;
import org.lexstream.language.LanguageProfile;
import org.lexstream.text.Upos;

/** The morphology of a language that has no dictionary: lemmas from an OpenNLP model, or else the forms. */
final class StatisticalMorphology implements Morphology {
    private final Set<String> elisions;

    /** Not thread-safe; accessed only in {@link #guessLemma}. */
    private final @Nullable LemmatizerME lemmatizer;

    StatisticalMorphology(LanguageProfile.AnnotationRules rules) {
        elisions = rules.elisions();
        lemmatizer = rules.lemmaModel().isEmpty()
                ? null
                : new LemmatizerME(ModelLoader.load(rules.lemmaModel(), LemmatizerModel::new));
    }

    @Override
    public int findFirstTokenLength(String run) {
        if (!Character.isLetterOrDigit(run.codePointAt(0))) {
            return 1;
        }
        int elisionLength = run.indexOf('\'') + 1;
        return elisions.contains(run.substring(0, elisionLength).toLowerCase(Locale.ROOT))
                ? elisionLength
                : run.length();
    }

    @Override
    public boolean hasDictionary() {
        return false;
    }

    @Override
    public List<MorphologicalAnalysis> analyzeWord(String word) {
        return List.of();
    }

    @Override
    public synchronized String guessLemma(String word, Upos upos) {
        if (lemmatizer == null || !Character.isLetter(word.charAt(0))) {
            return word;
        }
        String lemma = lemmatizer.lemmatize(new String[] {word}, new String[] {upos.name()})[0];
        return lemma.isBlank() || lemma.equals("_") ? word : lemma;
    }
}
