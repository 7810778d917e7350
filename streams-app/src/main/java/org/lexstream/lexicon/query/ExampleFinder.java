package org.lexstream.lexicon.query;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.lexstream.avro.Entry;
import org.lexstream.codec.EntryMapper;
import org.lexstream.concordance.ExampleSelector;
import org.lexstream.concordance.WordSketch;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.concordance.index.TokenPattern;
import org.lexstream.serde.Keys;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** Finds good example sentences for a word among all of its uses. See {@link ExampleSelector}. Thread-safe. */
public final class ExampleFinder {
    private static final Comparator<Example> NEWEST_FIRST =
            Comparator.comparing(Example::date, Comparator.nullsLast(Comparator.reverseOrder()));

    /**
     * The examples of each entry that matches a query text.
     *
     * @param reason why there is no entry; null if {@code entries} is not empty
     */
    public record ExamplesResult(
            List<EntryExamples> entries, @Nullable String reason) {}

    private final LexiconView view;

    public ExampleFinder(LexiconView view) {
        this.view = view;
    }

    /** Returns up to {@code limit} examples for each entry that {@code text} resolves to. */
    public ExamplesResult findExamples(String text, @Nullable WordClass pos, int limit) {
        LookupResult lookup = new WordLookup(view).findEntries(text, pos);
        return new ExamplesResult(
                lookup.entries().stream()
                        .map(entry -> findExamples(entry, limit))
                        .toList(),
                lookup.reason());
    }

    public EntryExamples findExamples(Entry entry, int limit) {
        Word word = EntryMapper.toWord(entry.getLemma(), entry.getPos());
        return new EntryExamples(entry.getLemma(), entry.getPos(), findExamples(word, limit));
    }

    /** Returns the {@code limit} best examples, newest first. */
    public List<Example> findExamples(Word word, int limit) {
        TokenPattern pattern = new PatternResolver(view)
                .createReading(word.lemma(), word.pos())
                .pattern();
        return view.getReplica().getCorpusIndex().runQuery(snapshot -> {
            WordSketch sketch = WordSketch.of(snapshot, pattern);
            SentenceReader reader = snapshot.createSentenceReader();
            return ExampleSelector.selectExamples(sketch, sketch.getOccurrences(), Keys::document, limit).stream()
                    .flatMap(occurrence -> Example.read(reader, occurrence).stream())
                    .sorted(NEWEST_FIRST)
                    .toList();
        });
    }
}
