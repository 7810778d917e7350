package org.lexstream.testing;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.lexstream.concordance.index.RecordFilter;
import org.lexstream.lexicon.query.CollocationFinder;
import org.lexstream.lexicon.query.ConcordanceFinder;
import org.lexstream.lexicon.query.ExampleFinder;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.lexicon.query.ResultJson;
import org.lexstream.lexicon.query.SenseFinder;
import org.lexstream.protocol.Topic;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;

/** The results of every query on the corpus index, as text that two lexicons of the same documents must agree on. */
public final class CorpusQueryResults {
    private CorpusQueryResults() {}

    /** Queries words of {@link SyntheticCorpus}. */
    public static String format(LexiconView lexicon) {
        ConcordanceFinder concordance = new ConcordanceFinder(lexicon, new SenseFinder(lexicon));
        CollocationFinder collocations = new CollocationFinder(lexicon);
        List<Object> results = new ArrayList<>();
        for (String text : List.of("nounaa", "verbba", "with", "adjectiveaa nounaa")) {
            var search = new ConcordanceFinder.Search(text, null, RecordFilter.ALL);
            results.add(concordance.findLines(
                    search, ConcordanceFinder.CollocateFilter.ALL, ConcordanceFinder.Order.NEWEST, 0, 1_000));
            results.add(concordance.computeFrequency(search, null, false));
            results.add(collocations.findCollocations(text, null, null, 10));
        }
        results.add(collocations.compare("nounaa", "nounab", null, 10));
        results.add(new ExampleFinder(lexicon).findExamples(new Word("nounaa", WordClass.NOUN), 10));
        return results.stream().map(ResultJson::toJson).collect(Collectors.joining("\n"));
    }

    /** Returns the results of a lexicon that has received only {@code activeRecords}. */
    public static String formatExpected(
            Map<String, List<SyntheticCorpus.GeneratedSentence>> activeRecords, Path directory, String... settings) {
        try (TopologyTestHarness harness = new TopologyTestHarness(directory, settings)) {
            activeRecords.forEach(
                    (key, sentences) -> harness.send(Topic.SENTENCES, key, SyntheticCorpus.createDocument(sentences)));
            harness.runRefresh();
            return format(harness.getLexicon());
        }
    }
}
