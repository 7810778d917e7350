package org.lexstream.benchmark.trends;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.ToIntFunction;
import org.lexstream.concordance.index.DictionaryEntry;
import org.lexstream.trends.DatedDocument;
import org.lexstream.trends.DocumentArchive;

/** A real archive with other dates, or with known shifts: from {@code startDay} on, {@code replacements} rename lemmas. */
record AlteredArchive(
        DocumentArchive source, List<DatedDocument> documents, long startDay, Map<String, String> replacements)
        implements DocumentArchive {
    /** Permutes the dates among the documents, which removes all real shifts. */
    static DocumentArchive shuffleDates(DocumentArchive archive, Random random) {
        List<Integer> days = new ArrayList<>(
                archive.getDocuments().stream().map(DatedDocument::getDay).toList());
        Collections.shuffle(days, random);
        List<DatedDocument> shuffled = new ArrayList<>();
        for (DatedDocument document : archive.getDocuments()) {
            shuffled.add(new DatedDocument(document.getId(), days.get(shuffled.size()), document.getParts()));
        }
        shuffled.sort(Comparator.comparingInt(DatedDocument::getDay).thenComparing(DatedDocument::getId));
        return new AlteredArchive(archive, shuffled, Long.MAX_VALUE, Map.of());
    }

    static DocumentArchive replaceLemmas(DocumentArchive archive, long startDay, Map<String, String> replacements) {
        return new AlteredArchive(archive, archive.getDocuments(), startDay, replacements);
    }

    @Override
    public List<DatedDocument> getDocuments() {
        return documents;
    }

    @Override
    public SentenceDecoder createDecoder(ToIntFunction<DictionaryEntry> coder) {
        SentenceDecoder original = source.createDecoder(coder);
        SentenceDecoder renaming = source.createDecoder(entry -> coder.applyAsInt(
                new DictionaryEntry(replacements.getOrDefault(entry.lemma(), entry.lemma()), entry.pos())));
        return (document, sentence, codes) ->
                (document.getDay() < startDay ? original : renaming).decodeSentence(document, sentence, codes);
    }

    @Override
    public String readText(DatedDocument document, int sentence) {
        return source.readText(document, sentence);
    }
}
