package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongPredicate;
import org.lexstream.distributional.contexts.SymbolMapping;
import org.lexstream.distributional.contexts.TermMatcher;
import org.lexstream.distributional.contexts.Vocabulary;
import org.lexstream.text.SentenceBlock;
import org.lexstream.text.Word;

/**
 * Counts given terms in one pass over the stored documents, with the same contexts and samples as any other word. Its
 * memory grows with the occurrences of those terms. Not thread-safe.
 */
public final class TermScanner {
    private final TermMatcher matcher;
    private final Map<Word, CooccurrenceRow> rows = new HashMap<>();
    private final LongSet countedSentenceIds = new LongOpenHashSet();

    /** The vocabulary of the rows. That of the batch is replaced when it is full. */
    private final Vocabulary rowVocabulary = new Vocabulary();

    private SentenceBatch batch;

    public TermScanner(CountingConfig config, Collection<Word> terms) {
        this.matcher = new TermMatcher(terms);
        this.batch = new SentenceBatch(config);
    }

    /** Counts the sentences of {@code document} that were not counted yet and whose id satisfies {@code isCounted}. */
    public void scanDocument(int pointer, SentenceBlock document, LongPredicate isCounted) {
        batch.add(pointer, document);
        for (int sentence = 0; sentence < document.size(); sentence++) {
            Set<TermMatcher.Match> matches = batch.findMatches(matcher, sentence);
            long sentenceId = document.getSentenceId(sentence);
            if (!matches.isEmpty() && isCounted.test(sentenceId) && countedSentenceIds.add(sentenceId)) {
                countMatches(matches);
            }
        }
        batch = batch.clearOrReplace();
    }

    private void countMatches(Set<TermMatcher.Match> matches) {
        SymbolMapping mapping = batch.getVocabulary().createMappingTo(rowVocabulary);
        Set<Word> sampledTerms = new HashSet<>();
        for (TermMatcher.Match match : matches) {
            CooccurrenceRow row = rows.computeIfAbsent(match.term(), TermScanner::createRow);
            row.addOccurrence(match.form(), 1);
            batch.extractContexts(
                    match.span(),
                    (context, count) -> row.getPairs()
                            .add(
                                    Vocabulary.packContext(
                                            mapping.mapLabel(Vocabulary.getKind(context)),
                                            mapping.mapLemma(Vocabulary.getLemma(context))),
                                    count));
            if (sampledTerms.add(match.term())) {
                long priority = batch.getPriority(match.term().computeId(), match.span());
                row.getReservoir()
                        .add(batch.createSample(priority, match.span()).translate(mapping));
            }
        }
    }

    private static CooccurrenceRow createRow(Word term) {
        CooccurrenceRow row = new CooccurrenceRow();
        row.reset(term, 0, Reservoir.UNBOUNDED);
        return row;
    }

    /** Returns the counts of {@code term} in the indexes of {@link #getVocabulary}; empty if it does not occur. */
    public Optional<CooccurrenceRow> findRow(Word term) {
        return Optional.ofNullable(rows.get(term));
    }

    public Vocabulary getVocabulary() {
        return rowVocabulary;
    }
}
