package org.lexstream.distributional.counting;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongPredicate;
import org.lexstream.io.Hashes;
import org.lexstream.text.Word;

/** Keeps the table of attested inflections equal to the forms that the rows of one task count. Not thread-safe. */
final class InflectionWriter {
    private static final int MAX_CACHED_FORMS = 1 << 15;

    private final CountTables.FormWriter table;

    /** Hashes of pairs of word and form that the table is known to hold. */
    private final LongOpenHashSet writtenForms = new LongOpenHashSet();

    InflectionWriter(CountTables.FormWriter table) {
        this.table = table;
    }

    /** Writes the forms that {@code delta} adds. */
    void addForms(long wordId, CooccurrenceRow delta) {
        for (String form : findInflections(delta, count -> count > 0)) {
            if (writtenForms.size() == MAX_CACHED_FORMS) {
                writtenForms.clear();
            }
            if (writtenForms.add(Hashes.mix(wordId, Hashes.of(form)))) {
                table.writeForm(form, delta.getWord(), /* isAttested= */ true);
            }
        }
    }

    /** Deletes the forms that have no occurrence left in {@code row}, the sum of all deltas of a word. */
    void deleteUnusedForms(long wordId, CooccurrenceRow row) {
        Set<String> unusedForms = findInflections(row, count -> count == 0);
        if (!unusedForms.isEmpty()) {
            unusedForms.removeAll(findInflections(row, count -> count > 0));
        }
        for (String form : unusedForms) {
            writtenForms.remove(Hashes.mix(wordId, Hashes.of(form)));
            table.writeForm(form, row.getWord(), /* isAttested= */ false);
        }
    }

    void clearCache() {
        writtenForms.clear();
        writtenForms.trim();
    }

    /** Returns the normalized forms that differ from the lemma.  Those of a multiword term are not stored. */
    private static Set<String> findInflections(CooccurrenceRow row, LongPredicate countFilter) {
        String lemma = row.getWord().lemma();
        Set<String> inflections = new HashSet<>();
        if (!lemma.contains(" ")) {
            row.getFormCounts().forEach((form, count) -> {
                if (countFilter.test(count) && !form.equals(lemma)) {
                    inflections.add(Word.normalize(form));
                }
            });
            inflections.remove(lemma);
        }
        return inflections;
    }
}
