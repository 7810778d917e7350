package org.lexstream.lexicon.query;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.annotation.AnnotatedToken;
import org.lexstream.annotation.Annotator;
import org.lexstream.annotation.LazyAnnotator;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Form;
import org.lexstream.avro.Sense;
import org.lexstream.codec.EntryMapper;
import org.lexstream.concordance.index.DictionaryEntry;
import org.lexstream.io.InputLimits;
import org.lexstream.lemmas.LemmaRepairer;
import org.lexstream.senses.SenseTagger;
import org.lexstream.senses.SentenceSample;
import org.lexstream.senses.TokenTable;
import org.lexstream.text.TokenType;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/**
 * Tags a word in a raw sentence with one of its published senses. It caches the senses of the words that it has seen,
 * so it serves one request or command. Not thread-safe.
 */
public final class Disambiguator {
    /** Bounds each cache on endless input. */
    private static final int MAX_CACHE_SIZE = 100_000;

    /** The number of tokens into which the tokenizer may have split a word. */
    private static final int MAX_WORD_TOKENS = 7;

    /**
     * The sense of a word in one sentence. The component names are JSON field names.
     *
     * @param sense the id of the sense; null, like {@code label} and {@code confidence}, if there is a {@code reason}
     * @param confidence the estimated probability that the sense is right
     */
    public record Disambiguation(
            String word,
            @Nullable String sense,
            @Nullable String label,
            @Nullable Double confidence,
            @Nullable String reason) {
        public static Disambiguation ofFailure(String word, String reason) {
            return new Disambiguation(word, null, null, null, reason);
        }
    }

    private record Query(String text, @Nullable WordClass pos) {}

    /** An entry with senses. {@code forms} are the normalized texts by which it is found in a sentence. */
    private record Target(Word word, Set<String> forms, SenseFinder.TaggableSenses senses) {}

    /** The targets of a query, most likely first, or else the reason why there is none. */
    private record Resolution(List<Target> targets, String reason) {}

    /** A token as counting sees it. {@code form} is normalized. */
    private record CodedToken(String form, DictionaryEntry entry, int code) {}

    /** The tokens from {@code start} to {@code end}, exclusive, which are the word of {@code target}. */
    private record Match(Target target, int start, int end) {}

    private final LexiconView view;
    private final SenseFinder finder;
    private final Annotator annotator;
    private final LemmaRepairer lemmaRepairer;
    private final Map<Query, Resolution> resolutions = new HashMap<>();
    private final Map<AnnotatedToken, CodedToken> codedTokens = new HashMap<>();
    private TokenTable table = new TokenTable();

    public Disambiguator(LexiconView view) {
        this.view = view;
        finder = new SenseFinder(view);
        annotator = LazyAnnotator.getShared(view.getLanguage().code());
        lemmaRepairer = LemmaRepairer.of(view.getLanguage());
    }

    /**
     * Tags the first use of {@code word} in {@code sentence}.
     *
     * @param pos null to take the class that the word has in the sentence, or else its most likely one
     * @throws BadInputException if the sentence is too long, or its language has no annotator
     */
    public Disambiguation disambiguate(String word, String sentence, @Nullable WordClass pos) {
        InputLimits.checkSize("the word", word.length(), InputLimits.MAX_TOKEN_BYTES, "characters");
        InputLimits.checkSize("the sentence", sentence.length(), InputLimits.MAX_SENTENCE_BYTES, "characters");
        if (resolutions.size() + codedTokens.size() > MAX_CACHE_SIZE) {
            resolutions.clear();
            codedTokens.clear();
            table = new TokenTable();
        }
        Resolution resolution = resolutions.computeIfAbsent(new Query(word, pos), this::resolveQuery);
        if (resolution.targets.isEmpty()) {
            return Disambiguation.ofFailure(word, resolution.reason);
        }
        List<AnnotatedToken> annotated = new ArrayList<>();
        annotator.annotateText(sentence).forEach(part -> annotated.addAll(part.tokens()));
        List<CodedToken> tokens = annotated.stream()
                .map(token -> codedTokens.computeIfAbsent(token, this::encodeToken))
                .toList();
        return findToken(resolution.targets, tokens)
                .or(() -> findSplitWord(resolution.targets, tokens, annotated))
                .map(match -> tagMatch(word, match, tokens))
                .orElseGet(() -> Disambiguation.ofFailure(word, "the sentence has no form of '%s'".formatted(word)));
    }

    private Resolution resolveQuery(Query query) {
        LookupResult lookup = new WordLookup(view).findEntries(query.text, query.pos, 0);
        List<Target> targets = new ArrayList<>();
        for (Entry entry : lookup.entries()) {
            Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
            Set<String> forms = Stream.concat(
                            Stream.of(entry.getLemma(), query.text),
                            entry.getForms().stream().map(Form::getText))
                    .map(Word::normalize)
                    .collect(Collectors.toSet());
            finder.findTaggableSenses(word).ifPresent(senses -> targets.add(new Target(word, forms, senses)));
        }
        return new Resolution(targets, targets.isEmpty() ? finder.explainMissingSenses(lookup) : "");
    }

    private CodedToken encodeToken(AnnotatedToken token) {
        TokenType type = lemmaRepairer.repairToken(TokenType.of(token.form(), token.lemma(), token.upos(), null));
        DictionaryEntry entry = new DictionaryEntry(
                type.lemma(), type.upos().isContent() ? type.upos().toWordClass() : null);
        return new CodedToken(Word.normalize(token.form()), entry, table.internEntry(entry));
    }

    /** Prefers a token that has the class of its target. */
    private static Optional<Match> findToken(List<Target> targets, List<CodedToken> tokens) {
        Match otherClassMatch = null;
        for (int index = 0; index < tokens.size(); index++) {
            CodedToken token = tokens.get(index);
            for (Target target : targets) {
                if (target.forms.contains(token.form) || token.entry.lemma().equals(target.word.lemma())) {
                    Match match = new Match(target, index, index + 1);
                    if (token.entry.pos() == target.word.pos()) {
                        return Optional.of(match);
                    }
                    otherClassMatch = Objects.requireNonNullElse(otherClassMatch, match);
                }
            }
        }
        return Optional.ofNullable(otherClassMatch);
    }

    /** Finds a word that the corpus has as one token and the annotator as several, such as "check-up". */
    private static Optional<Match> findSplitWord(
            List<Target> targets, List<CodedToken> tokens, List<AnnotatedToken> annotated) {
        for (int start = 0; start < tokens.size(); start++) {
            StringBuilder text = new StringBuilder(tokens.get(start).form);
            int limit = Math.min(tokens.size(), start + MAX_WORD_TOKENS);
            for (int last = start + 1; last < limit && !annotated.get(last - 1).spaceAfter(); last++) {
                String form = text.append(tokens.get(last).form).toString();
                for (Target target : targets) {
                    if (target.forms.contains(form)) {
                        return Optional.of(new Match(target, start, last + 1));
                    }
                }
            }
        }
        return Optional.empty();
    }

    private Disambiguation tagMatch(String text, Match match, List<CodedToken> tokens) {
        Word word = match.target.word;
        IntArrayList codes = new IntArrayList(tokens.size());
        tokens.subList(0, match.start).forEach(token -> codes.add(token.code));
        codes.add(table.internEntry(new DictionaryEntry(word.lemma(), word.pos())));
        tokens.subList(match.end, tokens.size()).forEach(token -> codes.add(token.code));
        SentenceSample sample = new SentenceSample(table);
        sample.addSentence(codes, match.start);
        SenseTagger.Tag tag = match.target.senses.tagSentences(sample).getFirst();
        Sense sense = match.target.senses.senses().get(tag.senseIndex());
        return new Disambiguation(
                text, sense.getId(), sense.getLabel(), Math.round(1_000 * tag.confidence()) / 1_000.0, null);
    }
}
