package org.lexstream.benchmark.ranking;

import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import org.lexstream.conceptual.learning.BaseLexicon;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.conceptual.vectors.ConceptInventory;
import org.lexstream.config.Settings;
import org.lexstream.dictionary.Synset;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.io.Hashes;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.Reranker;
import org.lexstream.ranking.features.CandidateList;
import org.lexstream.ranking.features.DictionaryEvidence;
import org.lexstream.replica.ConceptSpaces;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.replica.ReplicaViews;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Measures how far the dictionary moves the lists from the corpus, and how it treats the words that it lacks. */
@Command(name = "JointRankingBenchmark", mixinStandardHelpOptions = true)
public final class JointRankingBenchmark implements Callable<Integer> {
    private static final int HEAD_SIZE = 10;
    /** One lemma in this many is hidden from the dictionary. */
    private static final int HIDDEN_DIVISOR = 5;

    @Parameters(paramLabel = "DATA", description = "The data directory of an English lexicon with the default preset.")
    Path dataDirectory = Path.of("");

    private final Map<String, DoubleSummaryStatistics> statistics = new TreeMap<>();

    public static void main(String[] args) {
        System.exit(new CommandLine(new JointRankingBenchmark()).execute(args));
    }

    @Override
    public Integer call() {
        try (ReplicaStore replica =
                ReplicaStore.openForReading(new DataDirectory(dataDirectory).getReplicaDirectory())) {
            Settings settings = new LexiconView(replica).getSettings();
            try (IndexReader reader =
                    new ReplicaViews(replica, settings).load().getIndex().openReader()) {
                measureLists(reader, ConceptSpaces.createBaseSpace(settings, null), settings.getMethodConfig());
            }
        }
        return 0;
    }

    void measureLists(IndexReader reader, ConceptSpace space, MethodConfig config) {
        EntryRanker ranker = new EntryRanker(config);
        Reranker reranker = new Reranker(config.rerank());
        Map<Word, CandidateList> lists = new TreeMap<>();
        for (IndexedWord entry : reader.getWords()) {
            if (entry.getWord().pos() != WordClass.PROPN && space.findHeadword(entry.getWord()) != null) {
                lists.put(entry.getWord(), ranker.createCandidates(reader, entry));
            }
        }
        lists.forEach((word, candidates) -> addHeadShare(
                "first ten in the corpus's list, " + word.pos(),
                reranker.rerank(candidates, new DictionaryEvidence(candidates, space))
                        .getNeighborLemmas(),
                reranker.rerank(candidates, null).getNeighborLemmas()::contains));
        // A word keeps its weighted senses for one space at a time, so each space has its own pass.
        ConceptSpace reducedSpace = hideWords(space.getInventory());
        for (CandidateList candidates : lists.values()) {
            Word word = candidates.getEntry().getWord();
            List<String> corpusList = reranker.rerank(candidates, null).getNeighborLemmas();
            List<String> reducedList = reranker.rerank(candidates, new DictionaryEvidence(candidates, reducedSpace))
                    .getNeighborLemmas();
            if (isHidden(word.lemma())) {
                addValue("hidden entries whose list equals the corpus's", reducedList.equals(corpusList) ? 1 : 0);
            } else {
                Predicate<String> wasDefined = lemma -> space.findHeadword(new Word(lemma, word.pos())) != null;
                addHeadShare(
                        "hidden words among the first ten, corpus alone",
                        corpusList,
                        wasDefined.and(JointRankingBenchmark::isHidden));
                addHeadShare(
                        "hidden words among the first ten, with the dictionary",
                        reducedList,
                        wasDefined.and(JointRankingBenchmark::isHidden));
            }
        }
        statistics.forEach((name, values) ->
                System.out.printf("%s: %.1f%% over %d entries%n", name, 100 * values.getAverage(), values.getCount()));
    }

    private void addHeadShare(String name, List<String> lemmas, Predicate<String> predicate) {
        addValue(
                name,
                lemmas.stream()
                        .limit(HEAD_SIZE)
                        .mapToInt(lemma -> predicate.test(lemma) ? 1 : 0)
                        .average()
                        .orElse(0));
    }

    private void addValue(String name, double value) {
        statistics.computeIfAbsent(name, _ -> new DoubleSummaryStatistics()).accept(value);
    }

    private static boolean isHidden(String lemma) {
        return Math.floorMod(Hashes.of(Word.normalize(lemma)), HIDDEN_DIVISOR) == 0;
    }

    /** Removes the hidden words from the kernel, and renames them in WordNet, whose pointers refer to members by index. */
    private static ConceptSpace hideWords(ConceptInventory inventory) {
        Map<Word, ConceptInventory.KernelEntry> kernel = new HashMap<>(inventory.kernel());
        kernel.keySet().removeIf(word -> isHidden(word.lemma()));
        List<Synset> synsets = BaseLexicon.loadSynsets().stream()
                .map(synset -> new Synset(
                        synset.pos(),
                        synset.offset(),
                        synset.members().stream()
                                .map(member -> isHidden(member) ? "_" + member : member)
                                .toList(),
                        synset.pointers(),
                        synset.gloss()))
                .toList();
        return ConceptSpace.ofSynsets(
                new ConceptInventory(
                        inventory.language(),
                        inventory.hierarchy(),
                        kernel,
                        inventory.antonymListsByType(),
                        inventory.combinedAntonymList(),
                        inventory.version()),
                true,
                synsets);
    }
}
