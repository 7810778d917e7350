package org.lexstream.lexicon.query;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.codec.EntryMapper;
import org.lexstream.concordance.index.IndexKeys;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.TokenPattern;
import org.lexstream.io.BadInputException;
import org.lexstream.io.Hashes;
import org.lexstream.io.InputLimits;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Converts a word or a query text to the tokens that the corpus index is searched for. Thread-safe. */
final class PatternResolver {
    /** Bounds the combinations of the ways in which the words of a phrase may have been tokenized. */
    private static final int MAX_TOKENIZATIONS = 256;

    private static final Pattern HYPHEN_BOUNDARY = Pattern.compile("(?<=-)|(?=-)");

    /**
     * One interpretation of a query text.
     *
     * @param pos null for a phrase or function word, or for all word classes
     */
    record Reading(String lemma, @Nullable WordClass pos, TokenPattern pattern) {}

    private final LexiconView view;
    private final WordLookup words;

    PatternResolver(LexiconView view) {
        this.view = view;
        this.words = new WordLookup(view);
    }

    /** Returns the words that {@code text} may denote, the most likely first, or else the text itself. Never empty. */
    List<Reading> findReadings(String text, @Nullable WordClass pos, IndexSnapshot snapshot) {
        String form = Word.normalize(text);
        if (form.isEmpty()) {
            throw new BadInputException("the word must not be blank");
        }
        // Rejects a phrase over the limit before it is looked up.
        Reading literal = createReading(form, pos);
        List<Word> found = toWords(words.findExactEntries(Word.cleanText(text), pos));
        if (found.isEmpty() && !form.contains(" ")) {
            found = words.findCandidateWords(text, pos).stream()
                    .filter(word -> snapshot.countTokens(word.computeId()) > 0)
                    .sorted(Comparator.comparingLong((Word word) -> -snapshot.countTokens(word.computeId()))
                            .thenComparing(Comparator.naturalOrder()))
                    .toList();
            if (found.isEmpty() && !occurs(literal, snapshot)) {
                // Disregards punctuation and accents.
                found = toWords(words.findEntries(text, pos).entries());
            }
        }
        return found.isEmpty()
                ? List.of(literal)
                : found.stream()
                        .map(word -> createReading(word.lemma(), word.pos()))
                        .toList();
    }

    /**
     * Returns the lemma of {@code reading} in its commonest casing. Without a class, that is the casing of its most
     * frequent entry, unless it is more frequent as a function word: "who" is not shown as "WHO".
     */
    String findDisplayForm(Reading reading, IndexSnapshot snapshot) {
        if (reading.pos != null) {
            return view.findDisplayForm(reading.lemma, reading.pos);
        }
        long functionWordCount = snapshot.countTokens(IndexKeys.ofFunctionWord(reading.lemma));
        return WordClass.ALL.stream()
                .map(pos -> new Word(reading.lemma, pos))
                .flatMap(word -> view.findEntryHeader(word).map(header -> header.toSuggestion(word)).stream())
                .filter(entry -> entry.frequency() > functionWordCount)
                .max(Comparator.comparingLong(Suggestion::frequency))
                .map(Suggestion::display)
                .orElse(reading.lemma);
    }

    private static List<Word> toWords(List<Entry> entries) {
        return entries.stream()
                .map(entry -> EntryMapper.toWord(entry.getLemma(), entry.getPos()))
                .toList();
    }

    private static boolean occurs(Reading reading, IndexSnapshot snapshot) {
        return snapshot.countTokens(IndexKeys.ofFunctionWord(reading.lemma)) > 0
                || snapshot.findOccurrences(reading.pattern, RecordFilter.ALL).size() > 0;
    }

    /** Returns the reading of {@code lemma} in the class {@code pos}, or in any class and as a function word for null. */
    Reading createReading(String lemma, @Nullable WordClass pos) {
        LongSet ownKeys = new LongOpenHashSet();
        for (WordClass wordClass : pos == null ? WordClass.ALL : List.of(pos)) {
            ownKeys.add(new Word(lemma, wordClass).computeId());
        }
        if (pos == null) {
            ownKeys.add(IndexKeys.ofFunctionWord(lemma));
        }
        List<List<LongSet>> sequences = new ArrayList<>(List.of(List.of(ownKeys)));
        for (List<String> tokens : listTokenizations(lemma)) {
            if (tokens.size() > 1) {
                sequences.add(toSequence(tokens, pos));
            }
        }
        long id = pos == null ? Hashes.of(lemma) : new Word(lemma, pos).computeId();
        return new Reading(lemma, pos, new TokenPattern(id, sequences));
    }

    /** Returns the keys of the tokens that have {@code form} as their lemma, or that share a lemma with it. */
    LongSet findKeys(String form, Predicate<WordClass> classFilter) {
        LongSet keys = new LongOpenHashSet(LongSet.of(IndexKeys.ofFunctionWord(form)));
        words.findCandidateWords(form, null).stream()
                .filter(word -> classFilter.test(word.pos()))
                .forEach(word -> keys.add(word.computeId()));
        return keys;
    }

    /** The class of a phrase tells a name from a common noun by its last token, and a verb by its first. */
    private List<LongSet> toSequence(List<String> tokens, @Nullable WordClass pos) {
        List<LongSet> sequence = new ArrayList<>();
        for (String token : tokens) {
            Predicate<WordClass> classFilter = _ -> true;
            if (pos == WordClass.VERB && sequence.isEmpty() && !tokens.contains("-")) {
                classFilter = wordClass -> wordClass == WordClass.VERB;
            } else if ((pos == WordClass.PROPN || pos == WordClass.NOUN) && sequence.size() == tokens.size() - 1) {
                classFilter = wordClass -> (wordClass == WordClass.PROPN) == (pos == WordClass.PROPN);
            }
            sequence.add(findKeys(token, classFilter));
        }
        return sequence;
    }

    static List<List<String>> listTokenizations(String phrase) {
        String[] chunks = phrase.split(" ", -1);
        InputLimits.checkSize("the phrase", chunks.length, TokenPattern.MAX_TOKENS, "tokens");
        List<List<String>> tokenizations = List.of(List.of());
        for (String chunk : chunks) {
            tokenizations = tokenizations.stream()
                    .flatMap(prefix -> splitChunk(chunk)
                            .map(tokens -> Stream.concat(prefix.stream(), tokens.stream())
                                    .toList()))
                    .filter(tokens -> tokens.size() <= TokenPattern.MAX_TOKENS)
                    .toList();
            InputLimits.checkSize(
                    "the phrase", tokenizations.size(), MAX_TOKENIZATIONS, "ways to split its hyphens and apostrophes");
        }
        return tokenizations;
    }

    /** Tokenizers differ on hyphens, and split near an apostrophe: {@code do n't}, {@code it 's}, {@code d' achat}. */
    private static Stream<List<String>> splitChunk(String chunk) {
        int apostrophe = chunk.indexOf('\'');
        Stream<List<String>> clitics = IntStream.of(apostrophe - 1, apostrophe, apostrophe + 1)
                .filter(index -> apostrophe >= 0 && index > 0 && index < chunk.length())
                .mapToObj(index -> List.of(chunk.substring(0, index), chunk.substring(index)));
        return Stream.concat(Stream.of(List.of(chunk), List.of(HYPHEN_BOUNDARY.split(chunk))), clitics)
                .distinct();
    }

    /** Returns why a query for {@code text} has no result. */
    static String describeAbsence(String text, @Nullable WordClass pos) {
        return "'%s' does not occur%s in any document".formatted(Word.cleanText(text), pos == null ? "" : " as " + pos);
    }
}
