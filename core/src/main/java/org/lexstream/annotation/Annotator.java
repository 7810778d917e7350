package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;
import org.lexstream.io.BadInputException;
import org.lexstream.language.LanguageProfile;

/**
 * Converts raw text in one language into sentences with Universal Dependencies tags and lemmas, without dependency
 * trees. Implementations are thread-safe, and their output depends only on the arguments.
 */
public interface Annotator {
    /** Splits {@code text} into sentences, and tags and lemmatizes their tokens. */
    List<AnnotatedSentence> annotateText(String text);

    /**
     * Returns whether {@code text} is in this annotator's language.
     *
     * @param label the language that the producer declared, such as {@code en} or {@code en-GB}; it may be wrong
     */
    boolean isInLanguage(String text, @Nullable String label);

    /**
     * Loads the annotator for {@code languageCode}. Each call loads the models again, so callers share the result.
     *
     * @throws BadInputException if no {@link AnnotatorProvider} supports the language
     */
    static Annotator of(String languageCode) {
        LanguageProfile profile = LanguageProfile.load(languageCode);
        return findProvider(profile).createAnnotator(profile);
    }

    /** Throws the exception that {@link #of} would throw for an unsupported language, without loading a model. */
    static void requireModels(String languageCode) {
        findProvider(LanguageProfile.load(languageCode));
    }

    private static AnnotatorProvider findProvider(LanguageProfile profile) {
        List<String> supportedCodes = new ArrayList<>();
        for (AnnotatorProvider provider :
                ServiceLoader.load(AnnotatorProvider.class, Annotator.class.getClassLoader())) {
            if (provider.supportsLanguage(profile)) {
                return provider;
            }
            supportedCodes.addAll(provider.getLanguageCodes());
        }
        throw new BadInputException(
                "raw text can be annotated in %s, not in '%s': send parsed sentences instead, or add a language profile that names OpenNLP's models"
                        .formatted(String.join(", ", supportedCodes), profile.code()));
    }
}
