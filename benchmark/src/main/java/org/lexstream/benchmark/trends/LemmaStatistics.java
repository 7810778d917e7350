package org.lexstream.benchmark.trends;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.lexstream.concordance.index.DictionaryEntry;
import org.lexstream.text.WordClass;
import org.lexstream.trends.DatedDocument;
import org.lexstream.trends.DocumentArchive;

/** The document frequency and the token counts by class of every lemma of an archive. */
final class LemmaStatistics {
    private static final class LemmaCounts {
        final int[] tokensByClass = new int[WordClass.ALL.size() + 1];
        int documentCount;
        int lastDocument = -1;
    }

    /** {@code classIndex} is the code of a word class, or else the last index. */
    private record Counter(LemmaCounts counts, int classIndex) {}

    private final Map<String, LemmaCounts> countsByLemma = new HashMap<>();
    private final List<Counter> counters = new ArrayList<>();

    /** Counts the documents up to {@code lastDay}. */
    LemmaStatistics(DocumentArchive archive, long lastDay) {
        DocumentArchive.SentenceDecoder decoder = archive.createDecoder(this::addCounter);
        IntArrayList codes = new IntArrayList();
        List<DatedDocument> documents = archive.getDocuments();
        for (int index = 0; index < documents.size() && documents.get(index).getDay() <= lastDay; index++) {
            for (int sentence = 0; sentence < documents.get(index).getSentenceCount(); sentence++) {
                decoder.decodeSentence(documents.get(index), sentence, codes);
                for (int token = 0; token < codes.size(); token++) {
                    Counter counter = counters.get(codes.getInt(token));
                    counter.counts.tokensByClass[counter.classIndex]++;
                    counter.counts.documentCount += counter.counts.lastDocument == index ? 0 : 1;
                    counter.counts.lastDocument = index;
                }
            }
        }
    }

    private int addCounter(DictionaryEntry entry) {
        WordClass pos = entry.pos();
        LemmaCounts counts = countsByLemma.computeIfAbsent(entry.lemma(), _ -> new LemmaCounts());
        counters.add(new Counter(counts, pos == null ? WordClass.ALL.size() : pos.getCode()));
        return counters.size() - 1;
    }

    /** Returns the sorted lemmas whose most frequent class is {@code pos}, in a range of document frequencies. */
    List<String> findLemmas(WordClass pos, int minDocumentCount, int endDocumentCount) {
        return countsByLemma.entrySet().stream()
                .filter(entry -> {
                    LemmaCounts counts = entry.getValue();
                    return counts.documentCount >= minDocumentCount
                            && counts.documentCount < endDocumentCount
                            && Character.isLetter(entry.getKey().codePointAt(0))
                            && Arrays.stream(counts.tokensByClass)
                                    .allMatch(count -> count <= counts.tokensByClass[pos.getCode()]);
                })
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }
}
