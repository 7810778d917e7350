package org.lexstream.lexicon.query;

import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.avro.Form;
import org.lexstream.avro.Pos;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.EntryMapper;
import org.lexstream.dictionary.WordNetIndex;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Resolves a query text to words and their entries. It may be a lemma, an attested form, or either as people type it. Thread-safe. */
public final class WordLookup {
    private static final int MAX_SUGGESTIONS = 5;

    /** A longer text is looked up only as it is. */
    private static final int MAX_VARIED_LENGTH = 200;

    /** A text of up to this length may be an abbreviation without its periods. */
    private static final int MAX_ABBREVIATION_LENGTH = 2;

    private static final int MAX_TERM_WORDS = 4;
    private static final int MAX_LEMMAS_PER_TOKEN = 4;

    /** Splits a term around spaces and hyphens, and keeps them as tokens. */
    private static final Pattern TOKEN_BOUNDARY = Pattern.compile("(?<=[ -])|(?=[ -])");

    private final LexiconView view;

    public WordLookup(LexiconView view) {
        this.view = view;
    }

    /**
     * Returns the entries for {@code text}. If it has none as typed, its punctuation, possessive, article and accents are disregarded.
     *
     * @param pos null for all word classes
     */
    public LookupResult findEntries(String text, @Nullable WordClass pos) {
        List<Entry> entries = resolveEntries(text, pos);
        return entries.isEmpty()
                ? explainFailure(Word.cleanText(text), pos)
                : new LookupResult(entries, null, List.of());
    }

    /** Returns the entries of {@link #findEntries}, without the cost of explaining why there are none. */
    List<Entry> resolveEntries(String text, @Nullable WordClass pos) {
        List<Entry> entries = findExactEntries(Word.cleanText(text), pos);
        if (!entries.isEmpty()) {
            return entries;
        }
        Set<String> variants = generateVariants(text);
        boolean isEstablished = false;
        for (String variant : variants) {
            List<Word> words = findCandidateWords(variant, pos);
            entries = findExactEntries(variant, pos);
            // A word with a profile and no entry is blocked or has no neighbors, which the caller must report.
            if (!entries.isEmpty()
                    || words.stream().anyMatch(word -> view.findProfile(word).isPresent())) {
                return entries;
            }
            isEstablished |= isListed(Word.normalize(variant));
        }
        return isEstablished ? List.of() : findUnaccentedEntries(variants, pos);
    }

    /** Returns the texts to try for {@code text} in order, starting with itself. */
    Set<String> generateVariants(String text) {
        String cleanText = Word.cleanText(text);
        Set<String> variants = new LinkedHashSet<>(List.of(cleanText));
        if (cleanText.length() <= MAX_VARIED_LENGTH) {
            variants.addAll(QueryVariants.generateVariants(cleanText, view.getLanguage()));
        }
        return variants;
    }

    /**
     * Returns the entries of which {@code text} is the lemma, and then those of which it is a form, each by the frequency of that form. A name has no precedence for a text in lower case, so "workers" is not the name "Workers".
     */
    List<Entry> findExactEntries(String text, @Nullable WordClass pos) {
        String form = Word.normalize(text);
        boolean hasUpperCase = !text.equals(text.toLowerCase(Locale.ROOT));
        List<Entry> entries = applyCorrections(findCandidateWords(text, pos)).stream()
                .flatMap(word -> view.findEntry(word).stream())
                .sorted(Comparator.comparingLong((Entry entry) ->
                                countFormOccurrences(entry, other -> hasUpperCase && other.equals(text)))
                        .thenComparingLong(entry -> countFormOccurrences(
                                entry, other -> Word.normalize(other).equals(form)))
                        .thenComparingLong(Entry::getFrequency)
                        .reversed())
                .toList();
        return entries.stream()
                .sorted(Comparator.comparing((Entry entry) -> !entry.getLemma().equals(form)
                        || (entry.getPos() == Pos.PROPN && !entry.equals(entries.getFirst()))))
                .toList();
    }

    /** Returns whether the dictionary has a single word as it is spelled, so that "resume" does not become "résumé". */
    private boolean isListed(String lemma) {
        return lemma.length() > MAX_ABBREVIATION_LENGTH
                && !lemma.contains(" ")
                && view.getLanguage().usesWordNet()
                && WordNetIndex.getInstance().containsLemma(lemma);
    }

    private List<Entry> findUnaccentedEntries(Set<String> variants, @Nullable WordClass pos) {
        return variants.stream()
                .filter(variant -> variant.length() <= MAX_VARIED_LENGTH)
                .map(variant -> view.getSpellingIndex().findVariants(variant, pos).stream()
                        .flatMap(entry -> view.findEntry(entry.toWord()).stream())
                        .toList())
                .filter(entries -> !entries.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private LookupResult explainFailure(String text, @Nullable WordClass pos) {
        Set<String> variants = generateVariants(text);
        List<Word> candidates = variants.stream()
                .flatMap(variant -> findCandidateWords(variant, pos).stream())
                .toList();
        String reason = new MissingEntryExplainer(view)
                .explainMissingEntry(
                        text, applyCorrections(candidates).stream().distinct().toList());
        Stream<Suggestion> otherClasses =
                pos == null ? Stream.empty() : view.getSpellingIndex().findVariants(text, null).stream();
        String shortestVariant = Collections.min(variants, Comparator.comparingInt(String::length));
        Set<String> lemmas = new HashSet<>();
        List<Suggestion> suggestions = Stream.concat(
                        otherClasses, view.getSpellingIndex().findCorrections(shortestVariant, pos).stream())
                .filter(entry -> view.findEntry(entry.toWord()).isPresent() && lemmas.add(entry.lemma()))
                .limit(MAX_SUGGESTIONS)
                .toList();
        String names = suggestions.stream()
                .map(entry -> pos == null || entry.pos() == pos
                        ? entry.display()
                        : entry.display() + " (" + entry.pos() + ")")
                .collect(Collectors.joining(", "));
        return new LookupResult(
                List.of(), suggestions.isEmpty() ? reason : reason + ". Did you mean: " + names + "?", suggestions);
    }

    /** Like {@link #findEntries(String, WordClass)}, with each list truncated to {@code maxNeighbors}. */
    public LookupResult findEntries(String text, @Nullable WordClass pos, int maxNeighbors) {
        LookupResult result = findEntries(text, pos);
        for (Entry entry : result.entries()) {
            if (entry.getNeighbors().size() > maxNeighbors) {
                entry.setNeighbors(entry.getNeighbors().subList(0, maxNeighbors));
            }
        }
        return result;
    }

    /** Returns the words that {@code text} may denote, whether or not they have an entry. Ignores corrections. */
    public List<Word> findCandidateWords(String text, @Nullable WordClass pos) {
        String form = Word.normalize(text);
        Set<Word> words = new LinkedHashSet<>();
        for (String lemma : findTermLemmas(form)) {
            for (WordClass wordClass : WordClass.ALL) {
                words.add(new Word(lemma, wordClass));
            }
        }
        words.addAll(view.findWordsByForm(form));
        return words.stream().filter(word -> pos == null || word.pos() == pos).toList();
    }

    /** Returns {@code form} and, for a multiword term, each combination of the lemmas of its tokens. */
    private List<String> findTermLemmas(String form) {
        String[] tokens = TOKEN_BOUNDARY.split(form, -1);
        if (tokens.length == 1 || tokens.length >= 2 * MAX_TERM_WORDS) {
            return List.of(form);
        }
        List<String> prefixes = List.of("");
        for (String token : tokens) {
            List<String> tokenLemmas = Stream.concat(
                            Stream.of(token),
                            view.findWordsByForm(token).stream().map(Word::lemma))
                    .distinct()
                    .limit(MAX_LEMMAS_PER_TOKEN)
                    .toList();
            prefixes = prefixes.stream()
                    .flatMap(prefix -> tokenLemmas.stream().map(lemma -> prefix + lemma))
                    .toList();
        }
        return prefixes;
    }

    /** Replaces each word that has a correction by its target. Loads the decisions only if one applies. */
    private List<Word> applyCorrections(List<Word> words) {
        boolean hasCorrection = words.stream()
                .flatMap(word -> Stream.of(
                        Decisions.createCorrectionKey(word.lemma(), null),
                        Decisions.createCorrectionKey(word.lemma(), EntryMapper.toPos(word.pos()))))
                .distinct()
                .anyMatch(key -> view.findDecision(key).isPresent());
        if (!hasCorrection) {
            return words;
        }
        return words.stream()
                .map(view.loadWordRules()::getCorrectedWord)
                .distinct()
                .toList();
    }

    private static long countFormOccurrences(Entry entry, Predicate<String> formFilter) {
        return entry.getForms().stream()
                .filter(form -> formFilter.test(form.getText()))
                .mapToLong(Form::getCount)
                .sum();
    }
}
