package org.lexstream.trends;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;
import org.lexstream.concordance.index.Citation;
import org.lexstream.concordance.index.DictionaryEntry;
import org.lexstream.concordance.index.IndexSnapshot;
import org.lexstream.concordance.index.IndexedRecord;
import org.lexstream.concordance.index.LiveRecord;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.concordance.index.SentenceReader;
import org.lexstream.concordance.index.TokenReader;

/** The dated documents of one snapshot of the corpus index. Not thread-safe. */
public final class IndexedArchive implements DocumentArchive {
    /** The keys of a document's parts differ in a trailing number, which this sorts numerically. */
    private static final Comparator<LiveRecord> PART_ORDER = Comparator.comparing(
            part -> part.getRecord().key(),
            Comparator.comparingInt(String::length).thenComparing(String::compareTo));

    private record DocumentKey(int day, String id) {}

    private final List<DatedDocument> documents = new ArrayList<>();
    private final SentenceReader sentences;

    /** {@code documentIds} maps a record key to its document id. */
    public IndexedArchive(IndexSnapshot snapshot, UnaryOperator<String> documentIds) {
        sentences = snapshot.createSentenceReader();
        Map<DocumentKey, List<LiveRecord>> partsByDocument =
                new TreeMap<>(Comparator.comparingInt(DocumentKey::day).thenComparing(DocumentKey::id));
        for (LiveRecord part : snapshot.listRecords(RecordFilter.ALL)) {
            IndexedRecord record = part.getRecord();
            if (record.hasDate()) {
                partsByDocument
                        .computeIfAbsent(
                                new DocumentKey(record.day(), documentIds.apply(record.key())), _ -> new ArrayList<>(1))
                        .add(part);
            }
        }
        partsByDocument.forEach((key, parts) -> {
            parts.sort(PART_ORDER);
            documents.add(new DatedDocument(key.id, key.day, parts));
        });
    }

    @Override
    public List<DatedDocument> getDocuments() {
        return documents;
    }

    @Override
    public SentenceDecoder createDecoder(ToIntFunction<DictionaryEntry> coder) {
        TokenReader reader = new TokenReader(coder);
        return (document, sentence, codes) -> {
            codes.clear();
            reader.readSentence(document.findPart(sentence), document.findIndexInPart(sentence), codes);
        };
    }

    @Override
    public String readText(DatedDocument document, int sentence) {
        Citation citation = document.createCitation(sentence, 0, 0);
        return sentences
                .findDocument(citation)
                .map(part -> part.getSentenceText(citation.sentenceIndex()))
                .orElse("");
    }
}
