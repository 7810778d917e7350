package org.lexstream.benchmark.ranking;

import static java.util.Objects.requireNonNull;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.lexstream.benchmark.ranking.NetworkTrainer.Example;
import org.lexstream.conceptual.learning.ConceptSpace;
import org.lexstream.config.Settings;
import org.lexstream.distributional.neighbors.IndexReader;
import org.lexstream.distributional.neighbors.IndexedWord;
import org.lexstream.evaluation.GoldStandard;
import org.lexstream.evaluation.ThesaurusEvaluator;
import org.lexstream.evaluation.WordListFile;
import org.lexstream.lexicon.query.LexiconView;
import org.lexstream.ranking.EntryRanker;
import org.lexstream.ranking.JointScorer;
import org.lexstream.ranking.MethodConfig;
import org.lexstream.ranking.Reranker;
import org.lexstream.ranking.features.CandidateList;
import org.lexstream.ranking.features.DictionaryEvidence;
import org.lexstream.ranking.features.DictionaryInputs;
import org.lexstream.ranking.features.Evidence;
import org.lexstream.ranking.features.RankingModel;
import org.lexstream.ranking.features.ScoringNetwork;
import org.lexstream.replica.ConceptSpaces;
import org.lexstream.replica.ReplicaStore;
import org.lexstream.replica.ReplicaViews;
import org.lexstream.runtime.DataDirectory;
import org.lexstream.text.Word;
import org.lexstream.text.WordClass;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Trains the {@link RankingModel} of the default preset on the tuning half of a lexicon's nouns, verbs and adjectives: first
 * the networks of the corpus features, then that of the dictionary on top of them.
 */
@Command(name = "RankingTrainer", mixinStandardHelpOptions = true, description = "Print a new ranking-model.tsv.")
public final class RankingTrainer implements Callable<Integer> {
    private static final List<WordClass> CLASSES = List.of(WordClass.NOUN, WordClass.VERB, WordClass.ADJ);
    private static final int CORPUS_HIDDEN_UNITS = 10;
    private static final int DICTIONARY_HIDDEN_UNITS = 16;
    /** The logit per unit of log cosine. The corpus explains less once the dictionary is known. */
    private static final double CORPUS_LOGIT_SCALE = 2.5;

    private static final double JOINT_LOGIT_SCALE = 0.8;

    /** The share of the dictionary network's loss that ignores the entry's WordNet synonyms. */
    private static final double SYNONYM_FREE_SHARE = 0.8;

    /** The lemmas that WordNet or Moby relate to an entry, and those among them that are its WordNet synonyms. */
    private record Reference(Set<String> related, Set<String> wordNetSynonyms) {}

    @Parameters(
            index = "0",
            paramLabel = "DATA",
            description = "The data directory of an English lexicon with the default preset.")
    Path dataDirectory = Path.of("");

    @Parameters(index = "1", paramLabel = "MOBY", description = "The Moby thesaurus, uncompressed.")
    Path mobyFile = Path.of("");

    @Option(
            names = "--without",
            split = ",",
            paramLabel = "FEATURE",
            description = "Features to leave out, for an ablation.")
    Set<Evidence> omittedEvidence = EnumSet.noneOf(Evidence.class);

    public static void main(String[] args) {
        System.exit(new CommandLine(new RankingTrainer())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .execute(args));
    }

    @Override
    public Integer call() {
        try (ReplicaStore replica =
                ReplicaStore.openForReading(new DataDirectory(dataDirectory).getReplicaDirectory())) {
            Settings settings = new LexiconView(replica).getSettings();
            try (IndexReader reader =
                    new ReplicaViews(replica, settings).load().getIndex().openReader()) {
                RankingModel model =
                        trainModel(reader, ConceptSpaces.createBaseSpace(settings, null), settings.getMethodConfig());
                System.out.print("# Written by RankingTrainer. RankingModel describes the format.\n" + model.format());
            }
        }
        return 0;
    }

    RankingModel trainModel(IndexReader reader, ConceptSpace space, MethodConfig config) {
        SortedMap<Word, Reference> references = readReferences(reader);
        List<Evidence> features = config.rerank().evidence().stream()
                .filter(evidence -> !omittedEvidence.contains(evidence))
                .sorted()
                .toList();
        EntryRanker untrained = new EntryRanker(config, RankingModel.FIXED_WEIGHTS);
        List<Example> examples = new ArrayList<>();
        references.forEach((word, expected) -> addCorpusExample(
                untrained.createCandidates(reader, requireNonNull(reader.findWord(word.computeId()))),
                features,
                expected,
                examples));
        List<ScoringNetwork> trained =
                new NetworkTrainer(examples, CORPUS_HIDDEN_UNITS, CORPUS_LOGIT_SCALE, 0).trainNetworks();
        Map<String, ScoringNetwork> networks = new HashMap<>();
        for (int i = 0; i < features.size(); i++) {
            networks.put(features.get(i).name(), trained.get(i));
        }

        examples.clear();
        EntryRanker ranker = new EntryRanker(config, new RankingModel(networks));
        Reranker reranker = new Reranker(config.rerank().withEvidence(Set.copyOf(features)));
        references.forEach((word, expected) -> addJointExample(
                ranker.createCandidates(reader, requireNonNull(reader.findWord(word.computeId()))),
                reranker,
                space,
                expected,
                examples));
        networks.put(
                DictionaryEvidence.NAME,
                new NetworkTrainer(examples, DICTIONARY_HIDDEN_UNITS, JOINT_LOGIT_SCALE, SYNONYM_FREE_SHARE)
                        .trainNetworks()
                        .getFirst());
        return new RankingModel(networks);
    }

    /** The references know few terms and hyphenated words, so training on those would only teach to avoid them. */
    private static boolean isSimpleWord(Word word) {
        return word.lemma().chars().allMatch(Character::isLetter);
    }

    /** Returns the reference of each entry in the tuning half. */
    private SortedMap<Word, Reference> readReferences(IndexReader reader) {
        WordListFile moby = new WordListFile(mobyFile.toString(), () -> Files.newBufferedReader(mobyFile));
        SortedMap<Word, Reference> references = new TreeMap<>();
        for (WordClass pos : CLASSES) {
            Set<String> vocabulary = reader.getWords().stream()
                    .map(IndexedWord::getWord)
                    .filter(word -> word.pos() == pos && isSimpleWord(word))
                    .map(Word::lemma)
                    .collect(Collectors.toSet());
            GoldStandard wordNet = GoldStandard.fromWordNet(pos, vocabulary, false);
            GoldStandard union = GoldStandard.union(List.of(wordNet, GoldStandard.fromMoby(moby, pos, vocabulary)));
            union.related().forEach((lemma, related) -> {
                if (ThesaurusEvaluator.isTuningEntry(lemma)) {
                    references.put(
                            new Word(lemma, pos),
                            new Reference(related, wordNet.related().getOrDefault(lemma, Set.of())));
                }
            });
        }
        return references;
    }

    private static void addCorpusExample(
            CandidateList list, List<Evidence> features, Reference expected, List<Example> examples) {
        int[] indexes = IntStream.range(0, list.size())
                .filter(i -> isSimpleWord(list.getWord(i).getWord()))
                .toArray();
        float[][][] inputs = features.stream()
                .map(evidence -> selectInputs(list.getEntryInputs(), list.computeInputs(evidence), indexes))
                .toArray(float[][][]::new);
        addExample(
                selectValues(list.getLogCosines(), indexes),
                Arrays.stream(indexes).mapToObj(list::getWord).toList(),
                inputs,
                expected,
                examples);
    }

    private static void addJointExample(
            CandidateList list, Reranker reranker, ConceptSpace space, Reference expected, List<Example> examples) {
        List<DictionaryInputs> received = new ArrayList<>();
        List<DictionaryEvidence.Candidate> candidates =
                new DictionaryEvidence(list, space, received::add).getCandidates();
        int[] indexes = IntStream.range(0, candidates.size())
                .filter(i -> candidates.get(i).relevance() > 0
                        && isSimpleWord(candidates.get(i).word().getWord()))
                .toArray();
        for (DictionaryInputs inputs : received) {
            double[] scores = JointScorer.extendCorpusScores(reranker.computeCorpusScores(list), candidates.size());
            addExample(
                    selectValues(scores, indexes),
                    Arrays.stream(indexes)
                            .mapToObj(i -> candidates.get(i).word())
                            .toList(),
                    new float[][][] {selectInputs(inputs.getEntryInputs(), inputs.getCandidateInputs(), indexes)},
                    expected,
                    examples);
        }
    }

    /** Adds an example unless it has no correct candidate or no alternative to it. */
    private static void addExample(
            float[] baseScores,
            List<IndexedWord> words,
            float[][][] inputs,
            Reference expected,
            List<Example> examples) {
        boolean[] isCorrect = new boolean[words.size()];
        boolean[] isWordNetSynonym = new boolean[words.size()];
        boolean hasCorrect = false;
        for (int i = 0; i < isCorrect.length; i++) {
            String lemma = words.get(i).getWord().lemma();
            isCorrect[i] = expected.related().contains(lemma);
            isWordNetSynonym[i] = expected.wordNetSynonyms().contains(lemma);
            hasCorrect |= isCorrect[i];
        }
        if (hasCorrect && words.size() > 1) {
            examples.add(new Example(baseScores, isCorrect, isWordNetSynonym, inputs));
        }
    }

    private static float[][] selectInputs(double[] entryInputs, List<double[]> candidateInputs, int[] indexes) {
        return Stream.concat(
                        Arrays.stream(entryInputs).mapToObj(value -> new float[] {(float) value}),
                        candidateInputs.stream().map(values -> selectValues(values, indexes)))
                .toArray(float[][]::new);
    }

    private static float[] selectValues(double[] values, int[] indexes) {
        float[] selected = new float[indexes.length];
        for (int i = 0; i < indexes.length; i++) {
            selected[i] = (float) values[Math.min(indexes[i], values.length - 1)];
        }
        return selected;
    }
}
