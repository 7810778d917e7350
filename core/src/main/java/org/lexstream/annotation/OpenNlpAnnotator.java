package org.lexstream.annotation;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.lexstream.annotation.PosTagger.WordOdds;
import org.lexstream.language.LanguageProfile;
import org.lexstream.language.LanguageProfile.AnnotationRules;
import org.lexstream.text.Upos;

/**
 * The annotation pipeline: rule-based tokenization and sentence splitting, then an OpenNLP part-of-speech model whose
 * probabilities are weighted by a dictionary. Only the {@link LanguageProfile} and the {@link Morphology} are specific
 * to a language.
 */
final class OpenNlpAnnotator implements Annotator {
    private static final Pattern BLANK_LINE = Pattern.compile("(?>\\R)\\h*+\\R|\\u2029");
    private static final Pattern LINE_END = Pattern.compile("\\R");
    private static final Set<String> FUNCTION_TAGS = Set.of("DET", "PRON", "ADP", "CCONJ", "SCONJ", "ADV", "AUX");

    /** Text with a longer line is not hard-wrapped, so each of its lines is a paragraph. */
    private static final int MAX_WRAPPED_LINE_LENGTH = 140;

    private final Morphology morphology;
    private final PosTagger tagger;
    private final TagDictionary dictionary;
    private final Tokenizer tokenizer;
    private final SentenceSplitter splitter;
    private final LineJoiner lineJoiner;
    private final List<Upos> uposByTag;
    private final LanguageDetector languageDetector;

    OpenNlpAnnotator(LanguageProfile profile, Morphology morphology) {
        AnnotationRules rules = profile.annotationRules();
        this.morphology = morphology;
        tagger = new PosTagger(rules.posModel());
        dictionary = new TagDictionary(morphology, tagger);
        tokenizer = new Tokenizer(rules, morphology);
        splitter = new SentenceSplitter(rules, this::isFunctionWord);
        uposByTag = tagger.getTags().stream().map(OpenNlpAnnotator::toUpos).toList();
        lineJoiner = new LineJoiner(word -> dictionary.getEntry(word).isKnown(), profile.stopWords());
        languageDetector = new LanguageDetector(profile, tagger.findScript(), tokenizer, dictionary);
    }

    @Override
    public List<AnnotatedSentence> annotateText(String rawText) {
        String text = lineJoiner.joinBrokenWords(rawText);
        boolean isWrapped = text.lines().allMatch(line -> line.length() <= MAX_WRAPPED_LINE_LENGTH);
        List<List<RawToken>> sentences = new ArrayList<>();
        for (String paragraph : (isWrapped ? BLANK_LINE : LINE_END).split(text, -1)) {
            sentences.addAll(splitter.split(tokenizer.tokenize(paragraph)));
        }
        CapitalizationModel capitalization = new CapitalizationModel(sentences);
        List<AnnotatedSentence> annotated = new ArrayList<>(sentences.size());
        for (List<RawToken> sentence : sentences) {
            annotated.add(annotateSentence(sentence, capitalization));
        }
        return annotated;
    }

    @Override
    public boolean isInLanguage(String text, @Nullable String label) {
        return languageDetector.isInLanguage(text, label);
    }

    /** Returns whether the model knows {@code token} and, out of context, gives it one of {@link #FUNCTION_TAGS}. */
    private boolean isFunctionWord(RawToken token) {
        TagDictionary.Entry entry = token.getEntry(dictionary);
        if (!tagger.isInModel(entry.lowerCase())) {
            return false;
        }
        WordOdds[] wordOdds = {
            dictionary
                    .getEntry(morphology.capitalizesNouns() ? entry.word() : entry.lowerCase())
                    .modelOdds()
        };
        double[][] tagWeights = {entry.getWeights(CapitalizationModel.CapitalCue.NONE)};
        return FUNCTION_TAGS.contains(tagger.getTags().get(tagger.tagSentence(wordOdds, tagWeights)[0]));
    }

    private AnnotatedSentence annotateSentence(List<RawToken> sentence, CapitalizationModel capitalization) {
        boolean isHeadline = !morphology.capitalizesNouns() && capitalization.isHeadline(sentence);
        RawToken[] tokens = sentence.toArray(new RawToken[0]);
        TagDictionary.Entry[] entries = findEntries(tokens);
        if (isHeadline) {
            lowerCaseCommonWords(tokens, entries, capitalization);
        }
        WordOdds[] wordOdds = new WordOdds[tokens.length];
        double[][] tagWeights = new double[tokens.length][];
        for (int i = 0; i < tokens.length; i++) {
            wordOdds[i] = entries[i].modelOdds();
            tagWeights[i] = entries[i].getWeights(capitalization.getCue(sentence, i, isHeadline));
        }
        return createSentence(tokens, entries, tagger.tagSentence(wordOdds, tagWeights));
    }

    private TagDictionary.Entry[] findEntries(RawToken[] tokens) {
        TagDictionary.Entry[] entries = new TagDictionary.Entry[tokens.length];
        for (int i = 0; i < tokens.length; i++) {
            String form = tokens[i].getNormalizedForm();
            String word = morphology.expandContraction(
                    i == 0 ? "" : tokens[i - 1].getNormalizedForm(),
                    form,
                    i + 1 == tokens.length ? "" : tokens[i + 1].getNormalizedForm());
            entries[i] = word.equals(form) ? tokens[i].getEntry(dictionary) : dictionary.getEntry(word);
        }
        return entries;
    }

    /** The capitals of a headline do not indicate names. */
    private void lowerCaseCommonWords(
            RawToken[] tokens, TagDictionary.Entry[] entries, CapitalizationModel capitalization) {
        for (int i = 0; i < tokens.length; i++) {
            if (entries[i].isKnown() && !capitalization.isProperName(tokens[i])) {
                entries[i] = dictionary.getEntry(entries[i].lowerCase());
            }
        }
    }

    private AnnotatedSentence createSentence(RawToken[] tokens, TagDictionary.Entry[] entries, int[] tags) {
        List<AnnotatedToken> annotated = new ArrayList<>(tokens.length);
        for (int i = 0; i < tokens.length; i++) {
            Upos upos = uposByTag.get(tags[i]);
            annotated.add(new AnnotatedToken(
                    tokens[i].getForm(), dictionary.getLemma(entries[i], upos), upos, tokens[i].hasSpaceAfter()));
        }
        return new AnnotatedSentence(annotated);
    }

    /** Reduces a contraction's tag to one part: PART for the possessive, and otherwise the first, as for "du" or "dárselo". */
    private static Upos toUpos(String modelTag) {
        if (modelTag.endsWith("+PART")) {
            return Upos.PART;
        }
        return Objects.requireNonNullElse(Upos.of(modelTag.replaceFirst("(?<=.)\\+.*", "")), Upos.X);
    }
}
