package org.lexstream.language;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.lexstream.io.BadInputException;

/**
 * All language-specific data, loaded from the class path directory {@code languages/<code>/}. The files in
 * {@code languages/default/} document the formats and supply every value that a language omits. Immutable.
 *
 * @param code the ISO 639 code, as in the {@code language} setting
 * @param stopWords the function words, in lower case
 * @param usesWordNet whether Princeton WordNet describes this language
 */
public record LanguageProfile(
        String code,
        Set<String> stopWords,
        TermRules termRules,
        SpellingRules spellingRules,
        GlossGrammar glossGrammar,
        AnnotationRules annotationRules,
        AliasCues aliasCues,
        boolean usesWordNet) {
    /**
     * The parameters of the part-of-speech patterns for multiword terms.
     *
     * @param hasPostnominalAdjectives whether an adjective after a noun forms a term with it
     * @param hasAgreeingAdjectives whether an adjective before a noun inflects with it, and is lemmatized in a term
     * @param hasOpenCompounds whether two adjacent nouns form a term
     * @param linkingPrepositions the lemmas of the prepositions that join two nouns into a term
     * @param participleTags the XPOS tags of participles
     * @param verbParticles the particles of phrasal verbs that the dictionary can identify without a tree
     * @param verbPrepositions the other particles
     * @param articles the words that a query may have before a word
     * @param basePrepositions the preposition in each contraction, such as "de" for "du"
     * @param nameRoles the role of each word that has one, without its final period
     */
    public record TermRules(
            boolean hasPostnominalAdjectives,
            boolean hasAgreeingAdjectives,
            boolean hasOpenCompounds,
            Set<String> linkingPrepositions,
            Set<String> participleTags,
            Set<String> verbParticles,
            Set<String> verbPrepositions,
            Set<String> articles,
            Map<String, String> basePrepositions,
            Map<String, NameRole> nameRoles) {
        public String getBasePreposition(String lemma) {
            return basePrepositions.getOrDefault(lemma, lemma);
        }

        public NameRole getNameRole(String normalizedForm) {
            String key = normalizedForm.endsWith(".")
                    ? normalizedForm.substring(0, normalizedForm.length() - 1)
                    : normalizedForm;
            return nameRoles.getOrDefault(key, NameRole.NONE);
        }
    }

    /**
     * The data for annotating raw text. Abbreviations are given without their period.
     *
     * @param posModel the class path resource or file of the OpenNLP part-of-speech model; empty if there is none
     * @param lemmaModel the same for the OpenNLP lemmatizer model
     * @param elisions the lower-case words that end in an apostrophe and are tokens of their own
     * @param titles abbreviations that precede a name, and therefore never end a sentence
     * @param initials matches the initials and ordinal numbers, which a period follows
     */
    public record AnnotationRules(
            String posModel,
            String lemmaModel,
            Set<String> elisions,
            Set<String> titles,
            Set<String> abbreviations,
            Pattern initials) {
        public boolean isTitle(String word) {
            return titles.contains(word);
        }

        /** Returns whether a period directly after {@code word} is part of its token. */
        public boolean isAbbreviation(String word) {
            return isTitle(word)
                    || abbreviations.contains(word)
                    || (word.length() <= 3 && initials.matcher(word).matches());
        }
    }

    /** Loads the profile for {@code code}. Each call reads the resources again, so callers keep the result. */
    public static LanguageProfile load(String code) {
        ProfileResources resources = new ProfileResources(code);
        ProfileResources.Values values = resources.readProperties("profile.properties");
        return new LanguageProfile(
                code,
                Set.copyOf(values.getList("stop.words")),
                new TermRules(
                        values.getBoolean("terms.postnominal.adjectives"),
                        values.getBoolean("terms.agreeing.adjectives"),
                        values.getBoolean("terms.open.compounds"),
                        Set.copyOf(values.getList("terms.linking.prepositions")),
                        Set.copyOf(values.getList("terms.participle.tags")),
                        Set.copyOf(values.getList("terms.verb.particles")),
                        Set.copyOf(values.getList("terms.verb.prepositions")),
                        Set.copyOf(values.getList("terms.articles")),
                        readBasePrepositions(values),
                        readNameRoles(values)),
                SpellingRules.parse(resources.readText(SpellingRules.FILE_NAME)),
                new GlossGrammar(resources.readProperties("gloss-grammar.properties")),
                new AnnotationRules(
                        values.getString("annotation.pos.model"),
                        values.getString("annotation.lemma.model"),
                        Set.copyOf(values.getList("annotation.elisions")),
                        Set.copyOf(values.getList("annotation.titles")),
                        Set.copyOf(values.getList("annotation.abbreviations")),
                        Pattern.compile(values.getString("annotation.initials"))),
                new AliasCues(
                        Set.copyOf(values.getList("aliases.naming.cues")),
                        Set.copyOf(values.getList("aliases.alternative.cues"))),
                values.getBoolean("wordnet"));
    }

    private static Map<String, String> readBasePrepositions(ProfileResources.Values values) {
        Map<String, String> bases = new HashMap<>();
        for (String pair : values.getList("prepositions.contracted")) {
            String[] fields = pair.split(":", -1);
            if (fields.length != 2) {
                throw new BadInputException(
                        "prepositions.contracted must list pairs such as du:de, not '%s'".formatted(pair));
            }
            bases.put(fields[0], fields[1]);
        }
        return Map.copyOf(bases);
    }

    private static Map<String, NameRole> readNameRoles(ProfileResources.Values values) {
        Map<String, NameRole> roles = new HashMap<>();
        BiConsumer<String, NameRole> reader = (key, role) -> values.getList(key).forEach(word -> roles.put(word, role));
        reader.accept("names.titles", NameRole.TITLE);
        reader.accept("names.ambiguous.titles", NameRole.AMBIGUOUS_TITLE);
        reader.accept("names.prepositions", NameRole.PREPOSITION);
        reader.accept("names.conjunctions", NameRole.CONJUNCTION);
        reader.accept("names.joiners", NameRole.JOINER);
        return Map.copyOf(roles);
    }
}
