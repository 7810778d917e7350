package org.lexstream.annotation;

import java.util.List;
import org.lexstream.language.LanguageProfile;

/**
 * The {@link java.util.ServiceLoader} interface for annotators. The first provider on the class path that supports a
 * language is used. A provider's constructor must not load models.
 */
public interface AnnotatorProvider {
    /** Returns the ISO 639 codes of the languages whose models this provider includes. */
    List<String> getLanguageCodes();

    /** Returns whether {@link #createAnnotator} accepts {@code profile}. Must not load models. */
    default boolean supportsLanguage(LanguageProfile profile) {
        return getLanguageCodes().contains(profile.code());
    }

    Annotator createAnnotator(LanguageProfile profile);
}
