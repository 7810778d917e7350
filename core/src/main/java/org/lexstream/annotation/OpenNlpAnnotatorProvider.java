package org.lexstream.annotation;

import java.util.List;
import java.util.stream.Stream;
import org.lexstream.language.LanguageProfile;

/** Provides an annotator for every language whose profile names an OpenNLP part-of-speech model. */
public final class OpenNlpAnnotatorProvider implements AnnotatorProvider {
    @Override
    public List<String> getLanguageCodes() {
        return List.of("en", "fr", "de");
    }

    @Override
    public boolean supportsLanguage(LanguageProfile profile) {
        LanguageProfile.AnnotationRules rules = profile.annotationRules();
        Stream.of(rules.posModel(), rules.lemmaModel())
                .filter(location -> !location.isEmpty())
                .forEach(ModelLoader::locate);
        return !rules.posModel().isEmpty();
    }

    @Override
    public Annotator createAnnotator(LanguageProfile profile) {
        LanguageProfile.AnnotationRules rules = profile.annotationRules();
        Morphology morphology = switch (rules.lemmaModel().isEmpty() ? profile.code() : "") {
            case "en" -> new EnglishMorphology();
            case "fr" -> new FrenchMorphology();
            case "de" -> new GermanMorphology();
            default -> new StatisticalMorphology(rules);
        };
        return new OpenNlpAnnotator(profile, morphology);
    }
}
