package org.lexstream.lexicon.query;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Action;
import org.lexstream.avro.Decision;
import org.lexstream.avro.Definition;
import org.lexstream.avro.Pos;
import org.lexstream.codec.DecisionMapper;
import org.lexstream.codec.Decisions;
import org.lexstream.codec.EntryMapper;
import org.lexstream.protocol.Tables;
import org.lexstream.text.Word;

/** Lists the current decisions and the definitions that maintainers have added. Thread-safe. */
public final class DecisionFinder {
    /** Prefix of the ids of maintainers' definitions, which have the form {@code curated:lemma|POS|number}. */
    public static final String DEFINITION_ID_PREFIX = "curated:";

    private final LexiconView view;

    public DecisionFinder(LexiconView view) {
        this.view = view;
    }

    /**
     * Returns the decisions whose subject or target matches each of {@code words}, oldest first. If none matches the
     * words literally, they are matched by their lemmas.
     *
     * @param words empty for all decisions; one word or pattern; or a pair in either order
     * @param pos null for the decisions of all word classes
     */
    public List<Decision> findDecisions(List<String> words, @Nullable Pos pos) {
        List<Decision> decisions = view.findDecisions("").stream()
                .filter(decision -> pos == null || decision.getPos() == pos)
                .toList();
        List<Decision> literalMatches = filterByWords(decisions, words, word -> List.of(word, Word.normalize(word)));
        return literalMatches.isEmpty() ? filterByWords(decisions, words, this::findLemmas) : literalMatches;
    }

    /** Returns the decisions of {@link #findDecisions} and, for one word, the patterns that block it, oldest first. */
    public List<Decision> findDecisionsAndPatterns(List<String> words, @Nullable Pos pos) {
        List<Word> candidates = words.size() == 1
                ? new WordLookup(view)
                        .findCandidateWords(words.getFirst(), pos == null ? null : EntryMapper.toWordClass(pos))
                : List.of();
        Stream<Decision> patterns = view.findDecisions(Decisions.WORD_KEY_PREFIX).stream()
                .filter(decision -> decision.getAction() == Action.BLOCK_PATTERN && !candidates.isEmpty())
                .filter(pattern -> candidates.stream().anyMatch(DecisionMapper.toRules(List.of(pattern))::isBlocked));
        return Stream.concat(findDecisions(words, pos).stream(), patterns)
                .distinct()
                .sorted(Decisions.OLDEST_FIRST)
                .toList();
    }

    /** Returns a mutable map of maintainers' definitions by id: those of {@code lemma}, or all if it is empty. */
    public Map<String, Definition> findDefinitions(String lemma) {
        String idPrefix = DEFINITION_ID_PREFIX + (lemma.isEmpty() ? "" : Word.normalize(lemma) + '|');
        Map<String, Definition> definitions = new LinkedHashMap<>();
        view.getReplica().getTable(Tables.DEFINITIONS).forEachStartingWith(idPrefix, definitions::put);
        return definitions;
    }

    private List<String> findLemmas(String text) {
        return new WordLookup(view)
                .findCandidateWords(text, null).stream().map(Word::lemma).toList();
    }

    private static List<Decision> filterByWords(
            List<Decision> decisions, List<String> words, Function<String, List<String>> toVariants) {
        List<List<String>> variantsByWord = words.stream().map(toVariants).toList();
        return decisions.stream()
                .filter(decision -> variantsByWord.stream().allMatch(variants -> mentionsAny(decision, variants)))
                .toList();
    }

    private static boolean mentionsAny(Decision decision, List<String> lemmas) {
        return lemmas.stream()
                .anyMatch(lemma -> lemma.equals(decision.getSubject()) || lemma.equals(decision.getTarget()));
    }
}
